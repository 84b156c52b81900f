/* What the watcher hears of a game's own code. */
#include "pixelstep/pixelstep.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 400 };

static const ps_field box[] = {PS_DEFAULT("w", 4), PS_DEFAULT("h", 4), PS_END_FIELDS};
static const ps_type coin_type = {.name = "coin", .fields = box};
static const ps_type crate_type = {.name = "crate", .fields = box, .solid = true};

/* A letter for the kind, in capitals when blocked, and the place. The engine's probes are dots. */
static void hear(void *context, const ps_probe *probe) {
    char *log = context;
    const size_t used = strlen(log);
    if (probe->stage != PS_STAGE_OWN) {
        if (!used || log[used - 1] != '.') snprintf(log + used, LOG_SIZE - used, ".");
        return;
    }
    snprintf(log + used, LOG_SIZE - used, " %c%d,%d",
             (probe->blocked ? "GQOSX" : "gqosx")[probe->kind], probe->x, probe->y);
}

/* One frame of two instances at (0, 0), with a wall from x = 6. The second is watched. */
static void expect_log(const ps_type *type, const char *expected) {
    char log[LOG_SIZE] = "";
    const ps_setting small[] = {{"w", 4}, {"h", 4}, {NULL, 0}},
                     oneway[] = {{"oneway", 1}, {NULL, 0}};
    ps_assets *assets = ps_assets_create(NULL);
    assert_true(ps_assets_add_builtins(assets, NULL));
    ps_terrain *room = ps_assets_add_room(assets, "room", (ps_rect){0, 0, 40, 40}, NULL);
    assert_true(ps_terrain_fill(room, PS_SOLID, ps_shape_rect(6, 0, 4, 40), NULL) &&
                ps_assets_place(assets, &coin_type, NULL, 0, 0, NULL, NULL) &&
                ps_assets_place(assets, &crate_type, NULL, 0, 20, oneway, NULL) &&
                ps_assets_place(assets, type, "other", 0, 0, small, NULL) &&
                ps_assets_place(assets, type, "watched", 0, 0, small, NULL));
    ps_world *world = ps_world_create(assets, NULL, NULL);
    ps_world *unwatched = ps_world_create(assets, NULL, NULL);
    ps_world_watch(world, ps_find(world, "watched")->id, hear, log);
    ps_world_set_input(world, (ps_input){.held = ps_action(world, "right")});
    ps_world_set_input(unwatched, (ps_input){.held = ps_action(world, "right")});
    uint8_t pixel[4] = {0};
    assert_true(ps_world_step(world, NULL) && ps_world_step(unwatched, NULL) &&
                ps_world_draw(world, (ps_rect){0, 0, 1, 1}, pixel, NULL));
    ps_place_free(world, ps_find(world, "watched"), 9, 9); /* between frames, nobody moves */
    assert_string_equal(log, expected);
    assert_int_equal(ps_world_hash(world), ps_world_hash(unwatched));
    ps_world_destroy(world);
    ps_world_destroy(unwatched);
    ps_assets_destroy(assets);
}

static void expect_of_step(ps_event_fn *step, const char *expected) {
    expect_log(&(ps_type){.name = "own", .step = step}, expected);
}

static void walk(ps_world *world, ps_instance *self) {
    while (ps_place_free(world, self, self->x + 1, self->y)) self->x++;
}

static void step_around_a_question(ps_world *world, ps_instance *self) {
    self->y += 2;
    if (!ps_place_meeting(world, self, self->x + 1, self->y, ps_target_terrain())) self->x++;
}

TEST(a_loop_is_heard_with_its_steps) {
    expect_of_step(walk, " q1,0 s1,0 q2,0 s2,0 Q3,0");
    expect_of_step(step_around_a_question, " s0,2 q1,2 s1,2");
}

static void walk_and_report(ps_world *world, ps_instance *self) {
    for (bool blocked = false; !blocked; self->x += !blocked) {
        blocked = !ps_place_free(world, self, self->x + 1, self->y);
        ps_report_probe(world, self, PS_PROBE_SOLID, self->x + 1, self->y, blocked);
        ps_report_probe(world, self, blocked ? PS_PROBE_STOP : PS_PROBE_STEP, self->x + 1, self->y,
                        blocked);
    }
}

TEST(code_that_reports_is_not_heard_twice) {
    expect_of_step(walk_and_report, " q1,0 s1,0 q2,0 s2,0 Q3,0 X3,0");
}

static void look_for_things(ps_world *world, ps_instance *self) {
    ps_place_meeting(world, self, 0, 0, ps_target_type(&coin_type));
    ps_place_meeting(world, self, 0, 0, ps_target_type(NULL));
    ps_place_free(world, ps_first(world, &coin_type), 5, 5);
    ps_place_meeting(world, self, 0, 19, ps_target_type(&crate_type));
}

static void jump_without_asking(ps_world *world, ps_instance *self) {
    (void)world;
    self->y += 3;
}

static void draw_and_ask(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)canvas;
    ps_place_free(world, self, 1, 1);
}

TEST(only_questions_about_solids_are_probes) {
    expect_of_step(look_for_things, " O0,19");
    expect_of_step(jump_without_asking, "");
    expect_log(&(ps_type){.name = "own", .draw = draw_and_ask}, "");
}

static void ask_around_the_engine(ps_world *world, ps_instance *self) {
    if (ps_place_free(world, self, 0, 1)) self->y++;
    self->vx = 2;
    ps_move(world, self);
    ps_place_free(world, self, self->x + 1, self->y);
}

static void inherit(ps_world *world, ps_instance *self) {
    (void)self;
    ps_event_inherited(world);
}

TEST(the_engines_code_is_not_taken_for_the_games) {
    expect_of_step(ask_around_the_engine, " q0,1 s0,1. Q3,1");
    expect_log(
        &(ps_type){.name = "own", .parent = &ps_runner_type, .step = inherit, .end_step = inherit},
        ".");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_is_heard_with_its_steps),
        cmocka_unit_test(code_that_reports_is_not_heard_twice),
        cmocka_unit_test(only_questions_about_solids_are_probes),
        cmocka_unit_test(the_engines_code_is_not_taken_for_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
