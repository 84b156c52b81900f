/* Entering and leaving rooms, and what persists. */
#include "spy.h"

static void go_on(ps_world *world, ps_instance *self) {
    (void)self;
    ps_room_goto(world, "second");
}

/* The first room has a and the persistent p; the second has b. */
static void furnish(void) {
    place_spy('a', 0, false);
    place_spy('p', 20, true);
    ps_terrain *terrain =
        ps_assets_add_room(stage.assets, "second", (ps_rect){-10, -20, 300, 50}, NULL);
    ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(0, 10, 5, 5), NULL);
    place_spy('b', 40, false);
}

static void visit(const char *room) {
    ps_room_goto(stage.world, room);
    steps(1);
}

TEST(the_game_starts_once_between_create_and_room_start) {
    furnish();
    ps_world *world = start();
    assert_notes("create:a create:p game:a game:p enter:a enter:p");
    assert_int_equal(ps_frame(world), 0);
    assert_string_equal(ps_room_name(world), "first");
    visit("first");
    assert_notes("leave:a leave:p clean:a create:a enter:p enter:a");
}

TEST(a_change_waits_for_the_phase_and_skips_the_rest_of_the_frame) {
    furnish();
    ps_world *world = start();
    when("step:a", go_on);
    listen_to(NULL);
    steps(1);
    assert_notes("begin:a begin:p step:a step:p leave:a leave:p clean:a create:b enter:p enter:b");
    assert_string_equal(ps_room_name(world), "second");
    assert_rect(ps_room_bounds(world), (ps_rect){-10, -20, 300, 50});
    assert_true(ps_terrain_has(ps_world_terrain(world), PS_SOLID, 0, 10));
    assert_null(ps_find(world, "a"));
}

TEST(a_change_in_end_step_happens_in_the_same_frame) {
    furnish();
    start();
    when("end:a", go_on);
    steps(1);
    assert_string_equal(ps_room_name(stage.world), "second");
}

TEST(a_change_from_room_start_takes_the_next_frame) {
    furnish();
    when("enter:a", go_on);
    ps_world *world = start();
    assert_string_equal(ps_room_name(world), "first");
    listen_to("step create");
    steps(1);
    assert_notes("create:b");
}

TEST(the_last_request_wins_even_from_room_end) {
    furnish();
    ps_world *world = start();
    ps_room_goto(world, "second");
    visit("first");
    assert_string_equal(ps_room_name(world), "first");
    when("leave:a", go_on);
    visit("first");
    assert_string_equal(ps_room_name(world), "second");
}

TEST(a_persistent_instance_keeps_everything_and_is_not_made_twice) {
    furnish();
    ps_world *world = start();
    const ps_id id = spy('p')->id, left_behind = spy('a')->id;
    spy('p')->x = 77;
    ps_set_alarm(world, spy('p'), 0, 50);
    visit("second");
    visit("first");
    assert_int_equal(ps_count(world, NULL), 2);
    assert_int_equal(ps_find(world, "p")->id, id);
    assert_int_equal(spy('p')->x, 77);
    assert_int_equal(ps_alarm(spy('p'), 0), 50);
    assert_null(ps_get(world, left_behind));
    assert_ptr_equal(ps_collision(world, ps_area_point(80, 2), ps_target_type(NULL)), spy('p'));

    ps_destroy(world, spy('p'));
    visit("first");
    assert_int_equal(ps_find(world, "p")->x, 20);
}

TEST(many_persistent_instances_are_each_kept_once) {
    for (int32_t i = 0; i < 3000; i++)
        ps_assets_place(stage.assets, &ps_ladder_type, NULL, i, 0,
                        SETTINGS({"persistent", i % 3 != 0}), NULL);
    ps_world *world = start();
    ps_destroy(world, ps_instance_nearest(world, 1000, 0, ps_target_type(NULL)));
    int32_t seen[3000] = {0};
    visit("first");
    visit("first");
    PS_WITH (world, NULL, each) {
        seen[each->x]++;
    }
    for (size_t i = 0; i < PSI_COUNT(seen); i++) assert_int_equal(seen[i], 1);
}

TEST(a_restart_brings_the_terrain_back_but_not_the_clock_or_chance) {
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 50, 200, 50), NULL);
    ps_world *world = start();
    const double first = ps_random(world);
    assert_true(ps_terrain_carve(ps_world_terrain(world), ps_shape_rect(0, 50, 9, 9), NULL));
    assert_true(ps_terrain_has(stage.first_room, PS_SOLID, 0, 50));
    steps(4);
    assert_false(ps_terrain_has(ps_world_terrain(world), PS_SOLID, 0, 50));
    ps_room_restart(world);
    steps(1);
    assert_true(ps_terrain_has(ps_world_terrain(world), PS_SOLID, 0, 50));
    assert_int_equal(ps_frame(world), 5);
    assert_true(ps_random(world) != first);
}

TEST(what_clean_up_makes_does_not_reach_the_next_room) {
    furnish();
    start();
    when("clean:a", spawn_z_once);
    visit("second");
    assert_null(spy('z'));
}

TEST(a_world_can_start_in_any_room) {
    furnish();
    ps_world_options options = ps_default_world_options();
    options.room = "secnod";
    assert_null(ps_world_create(stage.assets, &options, &stage.error));
    assert_error(PS_ERROR_INPUT, "did you mean 'second'?");
    options.room = "second";
    stage.world = ps_world_create(stage.assets, &options, NULL);
    assert_notes("create:b game:b enter:b");
}

TEST(an_unknown_room_is_an_error) {
    ps_room_goto(start(), "frist");
    assert_step_fails(PS_ERROR_INPUT, "unknown room 'frist'");
    ps_room_goto(stage.world, NULL);
    assert_step_fails(PS_ERROR_INPUT, "unknown room ''");
}

int test_rooms(void) {
    const struct CMUnitTest tests[] = {
        STAGED(the_game_starts_once_between_create_and_room_start),
        STAGED(a_change_waits_for_the_phase_and_skips_the_rest_of_the_frame),
        STAGED(a_change_in_end_step_happens_in_the_same_frame),
        STAGED(a_change_from_room_start_takes_the_next_frame),
        STAGED(the_last_request_wins_even_from_room_end),
        STAGED(a_persistent_instance_keeps_everything_and_is_not_made_twice),
        STAGED(many_persistent_instances_are_each_kept_once),
        STAGED(a_restart_brings_the_terrain_back_but_not_the_clock_or_chance),
        STAGED(what_clean_up_makes_does_not_reach_the_next_room),
        STAGED(a_world_can_start_in_any_room),
        STAGED(an_unknown_room_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
