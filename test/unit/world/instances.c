/* Ids, loops, and calls made where they should not be. */
#include "spy.h"

TEST(a_stale_id_stays_stale_when_its_place_is_reused) {
    ps_world *world = start();
    ps_id old[200];
    for (size_t i = 0; i < PSI_COUNT(old); i++) {
        ps_instance *made = spawn_spy('a', 0, 0);
        old[i] = made->id;
        assert_ptr_equal(ps_get(world, old[i]), made);
        for (size_t j = 0; j < i; j++) {
            assert_null(ps_get(world, old[j]));
            assert_false(ps_area_meeting(world, ps_area_point(0, 0), ps_target_id(old[j])));
        }
        ps_destroy(world, made);
        steps(i % 2 != 0);
    }
}

TEST(an_id_that_never_was_names_nothing) {
    ps_world *world = start();
    const ps_id id = spawn_spy('a', 0, 0)->id;
    const ps_id wrong[] = {0, 1, id + 1, id - 1, UINT64_MAX};
    for (size_t i = 0; i < PSI_COUNT(wrong); i++) {
        assert_null(ps_get(world, wrong[i]));
        assert_null(ps_instance_nearest(world, 0, 0, ps_target_id(wrong[i])));
        ps_destroy(world, ps_get(world, wrong[i]));
    }
    assert_int_equal(ps_count(world, NULL), 1);
}

static void meddle_in_a_loop(ps_world *world, ps_instance *self) {
    (void)self;
    PS_WITH (world, &spy_type, each) {
        note((char[]){tag_of(each), 0});
        ps_destroy(world, spy('c'));
        if (tag_of(each) != 'a') ps_destroy(world, each);
        for (int32_t i = 0; i < 300; i++) spawn_spy('n', 1000, 20 * i);
    }
}

TEST(a_loop_skips_what_it_destroys_and_makes) {
    for (int32_t in_event = 0; in_event < 2; in_event++) {
        start();
        for (const char *tag = "abcd"; *tag; tag++) spawn_spy(*tag, 0, 0);
        listen_to("");
        if (in_event) when("end:a", meddle_in_a_loop);
        in_event ? steps(1) : meddle_in_a_loop(stage.world, NULL);
        assert_notes("a b d");
        assert_int_equal(ps_count(stage.world, &spy_type), 901);
    }
}

TEST(loops_nest_break_and_continue) {
    ps_world *world = start();
    PS_WITH (world, NULL, each) {
        fail();
    }
    for (const char *tag = "abc"; *tag; tag++) spawn_spy(*tag, 0, 0);
    listen_to("");
    PS_WITH (world, NULL, outer) {
        PS_WITH (world, &spy_type, inner) {
            if (inner == outer) continue;
            note((char[]){tag_of(outer), tag_of(inner), 0});
            break;
        }
    }
    assert_notes("ab ba ca");
}

static void note_settings(ps_world *world, ps_instance *self) {
    (void)world;
    if (self->depth == -3 && self->move.mover == PS_CLASSIC && self->vx == 0.25) note("set");
}

TEST(settings_come_before_the_create_event) {
    when("create:a", note_settings);
    ps_spawn_with(start(), &spy_type, 0, 0,
                  SETTINGS({"tag", 'a'}, {"depth", -3}, {"mover", PS_CLASSIC}, {"vx", 0.25}));
    assert_notes("create:a set");
}

TEST(a_bad_setting_makes_no_instance) {
    static const struct {
        ps_setting setting;
        ps_status status;
        const char *words;
    } cases[] = {
        {{"dpeth", 1}, PS_ERROR_INPUT, "did you mean 'depth'?"},
        {{"depth", 0.5}, PS_ERROR_INPUT, "whole number"},
        {{"grounded", 1}, PS_ERROR_INPUT, "read only"},
        {{"vx", __builtin_nan("")}, PS_ERROR_LIMIT, "vx is nan"},
        {{"mover", 2}, PS_ERROR_LIMIT, "past the limit of 1"},
        {{"sprite", 1}, PS_ERROR_LIMIT, "past the limit of 0"},
    };
    start();
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        assert_null(ps_spawn_with(stage.world, &spy_type, 0, 0, SETTINGS(cases[i].setting)));
        assert_int_equal(ps_count(stage.world, NULL), 0);
        assert_notes("");
        assert_step_fails(cases[i].status, cases[i].words);
    }
}

TEST(a_type_must_be_in_the_assets_before_the_world_is_made) {
    static const ps_type stranger = {.name = "stranger"};
    ps_world *world = start();
    assert_int_equal(ps_count(world, &stranger), 0);
    assert_null(ps_first(world, &stranger));
    assert_null(ps_spawn(world, &stranger, 0, 0));
    assert_step_fails(PS_ERROR_USAGE, "'stranger' is not among");
    add_type(&stranger);
    assert_null(ps_spawn(stage.world, &stranger, 0, 0));
    assert_step_fails(PS_ERROR_USAGE, "added after");
}

TEST(a_world_keeps_its_first_error_and_stands_still) {
    ps_world *world = start();
    spawn_spy('a', 0, 0);
    assert_true(ps_world_ok(world, NULL));
    assert_null(ps_find(world, NULL));
    assert_int_equal(ps_mask_named(world, "dics"), 0);
    assert_int_equal(ps_sprite_named(world, NULL), 0);
    assert_false(ps_world_ok(world, &stage.error));
    assert_error(PS_ERROR_INPUT, "unknown mask 'dics'");
    listen_to(NULL);
    assert_false(ps_world_step(world, NULL));
    assert_int_equal(ps_frame(world), 0);
    assert_notes("");
    assert_step_fails(PS_ERROR_INPUT, "unknown mask 'dics'");
}

static void misspell_and_spawn(ps_world *world, ps_instance *self) {
    ps_room_restart(world);
    ps_held(world, "jmup");
    spawn_z_once(world, self);
}

TEST(no_phase_follows_a_failure) {
    start();
    spawn_spy('a', 0, 0);
    when("begin:a", misspell_and_spawn);
    listen_to(NULL);
    assert_false(ps_world_step(stage.world, NULL));
    assert_notes("begin:a");
    assert_non_null(spy('a'));
}

static void step_within(ps_world *world, ps_instance *self) {
    (void)self;
    uint8_t pixel[4] = {0};
    assert_false(ps_world_draw(world, (ps_rect){0, 0, 1, 1}, pixel, &stage.error));
    assert_error(PS_ERROR_USAGE, "in an event");
    assert_false(ps_world_step(world, NULL));
}

TEST(an_event_cannot_step_or_draw_the_world) {
    start();
    spawn_spy('a', 0, 0);
    when("step:a", step_within);
    assert_step_fails(PS_ERROR_USAGE, "ps_world_step was called in an event");
}

static void spawn_two_more(ps_world *world, ps_instance *self) {
    (void)world, (void)self;
    spawn_spy('a', 0, 0);
    spawn_spy('a', 0, 0);
}

TEST(events_that_set_each_other_off_for_ever_are_stopped) {
    start();
    when("create:a", spawn_two_more);
    spawn_spy('a', 0, 0);
    assert_step_fails(PS_ERROR_LIMIT, "200 deep");
}

TEST(a_world_stops_at_its_limit_of_instances) {
    static const ps_type mote = {.name = "mote"};
    add_type(&mote);
    ps_world *world = start();
    while (ps_spawn(world, &mote, 0, 0)) continue;
    assert_int_equal(ps_count(world, NULL), PS_MAX_INSTANCES);
    assert_step_fails(PS_ERROR_LIMIT, "limited to 1000000 instances");
}

TEST(wild_values_in_an_instance_harm_nothing) {
    const ps_sprite_id sprite = add_sprite(
        (ps_sprite){.name = "s", .frame_w = 1, .speed = 1, .mask = PS_MASK_PRECISE_PER_FRAME},
        "##\n");
    static const int32_t wholes[] = {INT32_MIN, -PS_MAX_COORD, -1, 0, 3, PS_MAX_COORD, INT32_MAX};
    static const double numbers[] = {__builtin_nan(""), __builtin_inf(), -1e300, 1e-300, 0, -1, 2};
    int32_t survived = 0;
    for (int32_t round = 0; round < 700; round++) {
        ps_world *world = start();
        spawn_spy('b', 0, 0);
        ps_instance *self = ps_spawn(world, &ps_body_type, 0, 0);
        self->sprite = sprite;
        int32_t *const ints[] = {&self->x,    &self->y,      &self->w,    &self->h,
                                 &self->mask, &self->sprite, &self->depth};
        double *const doubles[] = {&self->cx,    &self->xscale,      &self->yscale,
                                   &self->angle, &self->image_index, &self->image_speed};
        for (int32_t i = 0; i < 2; i++) *ints[pick(0, 6)] = wholes[pick(0, 6)];
        *doubles[pick(0, 5)] = numbers[pick(0, 6)];
        uint8_t pixels[8 * 8 * 4] = {0};
        ps_instance_place(world, self, self->x, self->y, ps_target_type(NULL));
        ps_instance_nearest(world, self->y, self->x, ps_target_type(NULL));
        ps_world_draw(world, (ps_rect){self->x, self->y, 8, 8}, pixels, NULL);
        if (ps_world_step(world, &stage.error))
            survived++;
        else
            assert_in_range(stage.error.status, PS_ERROR_LIMIT, PS_ERROR_INPUT);
    }
    assert_in_range(survived, 150, 650);
}

int test_instances(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_stale_id_stays_stale_when_its_place_is_reused),
        STAGED(an_id_that_never_was_names_nothing),
        STAGED(a_loop_skips_what_it_destroys_and_makes),
        STAGED(loops_nest_break_and_continue),
        STAGED(settings_come_before_the_create_event),
        STAGED(a_bad_setting_makes_no_instance),
        STAGED(a_type_must_be_in_the_assets_before_the_world_is_made),
        STAGED(a_world_keeps_its_first_error_and_stands_still),
        STAGED(no_phase_follows_a_failure),
        STAGED(an_event_cannot_step_or_draw_the_world),
        STAGED(events_that_set_each_other_off_for_ever_are_stopped),
        STAGED(a_world_stops_at_its_limit_of_instances),
        STAGED(wild_values_in_an_instance_harm_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
