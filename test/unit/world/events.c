/* The order of a frame, and instances that come and go in the middle of one. */
#include "spy.h"

TEST(a_frame_runs_each_phase_for_all_before_the_next) {
    const ps_sprite_id blink = add_sprite((ps_sprite){.name = "blink", .speed = 1}, "#\n");
    ps_world *world = start();
    for (const char *tag = "ab"; *tag; tag++) {
        ps_instance *made = spawn_spy(*tag, -50, 0);
        made->sprite = blink;
        ps_set_alarm(world, made, 0, 1);
    }
    assert_notes("create:a create:b");
    steps(1);
    assert_notes("looped:a looped:b begin:a begin:b alarm:a0 alarm:b0 step:a step:b motion:a "
                 "motion:b outside:a outside:b hit:ab hit:ba end:a end:b");
    assert_int_equal(ps_frame(world), 1);
}

TEST(order_is_by_age_even_when_memory_is_reused) {
    static const ps_type child = {.name = "child", .parent = &spy_type};
    add_type(&child);
    ps_world *world = start();
    ps_instance *first = spawn_spy('a', 0, 0);
    ps_spawn_with(world, &child, 20, 0, SETTINGS({"tag", 'b'}));
    ps_destroy(world, first);
    steps(1);
    spawn_spy('c', 40, 0);
    listen_to("step");
    steps(1);
    assert_notes("step:b step:c");
}

TEST(a_new_instance_skips_the_phase_under_way) {
    static const char *const cases[][2] = {
        {"begin:a", "begin:a create:z step:a step:z motion:a motion:z end:a end:z"},
        {"step:a", "begin:a step:a create:z motion:a motion:z end:a end:z"},
        {"motion:a", "begin:a step:a motion:a create:z end:a end:z"},
        {"end:a", "begin:a step:a motion:a end:a create:z"},
    };
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        reset_spies();
        start();
        spawn_spy('a', 0, 0);
        when(cases[i][0], spawn_z_once);
        listen_to("create begin step motion end");
        steps(1);
        assert_notes(cases[i][1]);
    }
}

TEST(a_destroyed_instance_misses_its_later_events) {
    start();
    spawn_spy('a', 0, 0);
    spawn_spy('b', 0, 0);
    when("step:a", destroy_b);
    listen_to(NULL);
    steps(1);
    assert_notes("begin:a begin:b step:a destroy:b clean:b motion:a end:a");
}

static void note_still_running(ps_world *world, ps_instance *self) {
    assert_null(ps_get(world, self->id));
    assert_int_equal(ps_count(world, NULL), 0);
    assert_int_equal(self->x, 7);
    note("after");
}

TEST(the_event_that_destroys_its_own_instance_finishes) {
    start();
    spawn_spy('a', 7, 0);
    when("step:a", destroy_self);
    when("step:a", note_still_running);
    when("destroy:a", destroy_self);
    when("clean:a", destroy_self);
    listen_to(NULL);
    steps(2);
    assert_notes("begin:a step:a destroy:a clean:a after");
}

TEST(a_create_event_may_destroy_and_a_destroy_event_create) {
    ps_world *world = start();
    when("create:a", destroy_self);
    when("destroy:a", spawn_z_once);
    const ps_id id = spawn_spy('a', 3, 4)->id;
    assert_notes("create:a destroy:a create:z clean:a");
    assert_null(ps_get(world, id));
    assert_ptr_equal(ps_collision(world, ps_area_point(3, 4), ps_target_type(NULL)), spy('z'));
}

static void go_right(ps_world *world, ps_instance *self) {
    (void)world;
    self->x += 5;
}

TEST(previous_is_where_the_frame_began) {
    start();
    const ps_id id = spawn_spy('a', 10, 20)->id;
    assert_int_equal(spy('a')->xprevious, 10);
    when("begin:a", go_right);
    when("end:a", go_right);
    steps(2);
    const ps_instance *self = ps_get(stage.world, id);
    assert_int_equal(self->x, 30);
    assert_int_equal(self->xprevious, 20);
    assert_int_equal(self->yprevious, 20);
}

TEST(velocity_alone_moves_nothing) {
    start();
    spawn_spy('a', 10, 20)->vx = 3;
    steps(2);
    assert_int_equal(spy('a')->x, 10);
}

TEST(outside_room_fires_each_frame_once_the_whole_box_has_left) {
    start();
    static const int32_t places[][2] = {{-7, 0},  {-8, 0},  {199, 20}, {200, 20},
                                        {50, -7}, {70, -8}, {50, 99},  {70, 100}};
    for (size_t i = 0; i < PSI_COUNT(places); i++)
        spawn_spy((char)('a' + i), places[i][0], places[i][1]);
    spawn_spy('i', 0, 50)->w = 0;
    spawn_spy('j', -1, 50)->w = 0;
    listen_to("outside");
    for (int32_t frame = 0; frame < 2; frame++) {
        steps(1);
        assert_notes("outside:b outside:d outside:f outside:h outside:j");
    }
}

TEST(animation_wraps_both_ways_and_reports_its_end) {
    const ps_sprite_id walk =
        add_sprite((ps_sprite){.name = "walk", .frame_w = 1, .speed = 0.5}, "###\n");
    start();
    const double speeds[] = {1, -1, 0, 7};
    for (int32_t i = 0; i < 4; i++) {
        ps_instance *made = spawn_spy((char)('a' + i), 20 * i, 0);
        made->sprite = walk;
        made->image_speed = speeds[i];
    }
    listen_to("looped");
    steps(1);
    assert_notes("looped:b looped:d");
    assert_exactly(spy('a')->image_index, 0.5);
    assert_exactly(spy('b')->image_index, 2.5);
    assert_exactly(spy('d')->image_index, 0.5);
    ps_destroy(stage.world, spy('d'));
    steps(4);
    assert_notes("");
    steps(1);
    assert_notes("looped:a");
    assert_exactly(spy('a')->image_index, 0);
    assert_exactly(spy('c')->image_index, 0);
}

TEST(crush_runs_once_for_a_body_with_nowhere_to_go) {
    static const ps_type victim = {.name = "victim", .parent = &spy_type, .moves = true};
    add_type(&victim);
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 50, 200, 50), NULL);
    ps_world *world = start();
    spawn_box(&victim, (ps_rect){10, 42, 8, 8});
    spawn_box(&ps_block_type, (ps_rect){0, 30, 40, 10})->vy = 1;
    listen_to("crush");
    steps(2);
    assert_notes("");
    steps(3);
    assert_notes("crush:?");
    assert_true(ps_first(world, &victim)->crushed);
}

int test_events(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_frame_runs_each_phase_for_all_before_the_next),
        STAGED(order_is_by_age_even_when_memory_is_reused),
        STAGED(a_new_instance_skips_the_phase_under_way),
        STAGED(a_destroyed_instance_misses_its_later_events),
        STAGED(the_event_that_destroys_its_own_instance_finishes),
        STAGED(a_create_event_may_destroy_and_a_destroy_event_create),
        STAGED(previous_is_where_the_frame_began),
        STAGED(velocity_alone_moves_nothing),
        STAGED(outside_room_fires_each_frame_once_the_whole_box_has_left),
        STAGED(animation_wraps_both_ways_and_reports_its_end),
        STAGED(crush_runs_once_for_a_body_with_nowhere_to_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
