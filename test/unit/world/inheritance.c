/* A line of four types: elder, parent, child and grandchild. */
#include "spy.h"

static const ps_type elder_type, parent_type, child_type, grandchild_type;

typedef struct {
    double speed;
} elder_vars;

typedef struct {
    elder_vars elder;
    int32_t lives;
} child_vars;

#define SAYS(name, ...)                                                                            \
    static void name(ps_world *world, __VA_ARGS__) {                                               \
        note(#name);                                                                               \
        ps_event_inherited(world);                                                                 \
    }
#define UNUSED __attribute__((unused))

SAYS(elder_step, ps_instance *self UNUSED)
SAYS(child_step, ps_instance *self UNUSED)
SAYS(elder_create, ps_instance *self UNUSED)
SAYS(parent_draw, const ps_instance *self UNUSED, ps_canvas *canvas UNUSED)
SAYS(child_draw, const ps_instance *self UNUSED, ps_canvas *canvas UNUSED)
SAYS(elder_hits_spy, ps_instance *self UNUSED, ps_instance *other UNUSED)
SAYS(child_hits_spy, ps_instance *self UNUSED, ps_instance *other UNUSED)
SAYS(child_alarm, ps_instance *self UNUSED, int32_t alarm UNUSED)

static void elder_alarm(ps_world *world UNUSED, ps_instance *self UNUSED, int32_t alarm) {
    note(alarm == 4 ? "elder_alarm4" : "elder_alarm");
}

static void elder_hits_agent(ps_world *world UNUSED, ps_instance *self UNUSED, ps_instance *other) {
    note((char[]){'@', tag_of(other), 0});
}

static void elder_end(ps_world *world UNUSED, ps_instance *self UNUSED) { note("elder_end"); }
static void parent_end(ps_world *world UNUSED, ps_instance *self UNUSED) { note("parent_end"); }

static const ps_type agent_type = {.name = "agent", .parent = &spy_type};

static const ps_type elder_type = {
    .name = "elder",
    .vars_size = sizeof(elder_vars),
    .fields = (const ps_field[]){PS_NUMBER(elder_vars, speed, 1.5), PS_DEFAULT("w", 4),
                                 PS_DEFAULT("h", 4), PS_END_FIELDS},
    .create = elder_create,
    .alarm = elder_alarm,
    .step = elder_step,
    .collisions = (const ps_collision_event[]){{&spy_type, elder_hits_spy},
                                               {&agent_type, elder_hits_agent},
                                               {NULL, NULL}},
    .end_step = elder_end,
};

static const ps_type parent_type = {
    .name = "parent",
    .parent = &elder_type,
    .solid = true,
    .end_step = parent_end,
    .draw = parent_draw,
};

static const ps_type child_type = {
    .name = "child",
    .parent = &parent_type,
    .vars_size = sizeof(child_vars),
    .fields =
        (const ps_field[]){PS_INT(child_vars, lives, 3), PS_DEFAULT("speed", 2.5), PS_END_FIELDS},
    .alarm = child_alarm,
    .step = child_step,
    .collisions = (const ps_collision_event[]){{&spy_type, child_hits_spy}, {NULL, NULL}},
    .draw = child_draw,
};

static const ps_type grandchild_type = {.name = "grandchild", .parent = &child_type};

static ps_instance *only(const ps_type *type) {
    add_type(&grandchild_type);
    add_type(&agent_type);
    ps_instance *made = ps_spawn(start(), type, 0, 0);
    assert_notes("elder_create");
    listen_to("");
    return made;
}

TEST(a_handler_replaces_its_parents_and_inherited_goes_on_from_its_owner) {
    only(&grandchild_type);
    steps(1);
    assert_notes("child_step elder_step parent_end");
    only(&elder_type);
    steps(1);
    assert_notes("elder_step elder_end");
}

TEST(inherited_alarms_and_draws_get_the_same_arguments) {
    ps_instance *self = only(&grandchild_type);
    ps_set_alarm(stage.world, self, 4, 1);
    steps(1);
    assert_notes("child_alarm elder_alarm4 child_step elder_step parent_end");
    uint8_t pixel[4] = {0};
    assert_true(ps_world_draw(stage.world, (ps_rect){0, 0, 1, 1}, pixel, NULL));
    assert_notes("child_draw parent_draw");
}

TEST(one_collision_handler_runs_for_a_pair_the_most_specific) {
    only(&grandchild_type);
    spawn_spy('s', 0, 0);
    ps_spawn_with(stage.world, &agent_type, 0, 0, SETTINGS({"tag", 'a'}));
    steps(1);
    assert_notes("child_step elder_step child_hits_spy elder_hits_spy @a parent_end");
}

static void inherit_twice_around_a_spawn(ps_world *world, ps_instance *self UNUSED) {
    ps_event_inherited(world);
    ps_spawn(world, &elder_type, 100, 0);
    ps_event_inherited(world);
}

TEST(inherited_keeps_its_place_across_a_nested_event) {
    static const ps_type twice = {
        .name = "twice", .parent = &parent_type, .end_step = inherit_twice_around_a_spawn};
    add_type(&twice);
    only(&twice);
    steps(1);
    assert_notes("elder_step parent_end elder_create parent_end");
    ps_event_inherited(stage.world);
    assert_notes("");
}

TEST(fields_and_solidity_are_inherited) {
    const ps_instance *self = only(&grandchild_type);
    const child_vars *me = ps_vars(self);
    assert_exactly(me->elder.speed, 2.5);
    assert_int_equal(me->lives, 3);
    assert_int_equal(self->w, 4);
    assert_true(ps_is_solid(self));
    self = only(&elder_type);
    assert_exactly(((const elder_vars *)ps_vars(self))->speed, 1.5);
    assert_false(ps_is_solid(self));
}

TEST(a_type_stands_for_all_its_descendants) {
    const ps_instance *elder = only(&elder_type);
    ps_world *world = stage.world;
    const ps_instance *young = ps_spawn(world, &grandchild_type, 0, 0);
    assert_ptr_equal(ps_type_of(young), &grandchild_type);
    assert_true(ps_is(young, &parent_type) && ps_is(young, NULL));
    assert_false(ps_is(elder, &parent_type) || ps_is(young, &spy_type) || ps_is(NULL, NULL));
    assert_int_equal(ps_count(world, &elder_type), 2);
    assert_int_equal(ps_count(world, &parent_type), 1);
    assert_ptr_equal(ps_first(world, &child_type), young);
    assert_ptr_equal(ps_instance_place(world, elder, 0, 0, ps_target_type(&parent_type)), young);
    assert_null(ps_instance_place(world, young, 0, 0, ps_target_type(&parent_type)));
}

int test_inheritance(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_handler_replaces_its_parents_and_inherited_goes_on_from_its_owner),
        STAGED(inherited_alarms_and_draws_get_the_same_arguments),
        STAGED(one_collision_handler_runs_for_a_pair_the_most_specific),
        STAGED(inherited_keeps_its_place_across_a_nested_event),
        STAGED(fields_and_solidity_are_inherited),
        STAGED(a_type_stands_for_all_its_descendants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
