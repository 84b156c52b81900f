#include "spy.h"

static ps_instance *lone_spy(void) {
    start();
    listen_to("alarm");
    return spawn_spy('a', 0, 0);
}

TEST(an_alarm_fires_on_reaching_0_and_then_idles) {
    ps_instance *self = lone_spy();
    assert_int_equal(ps_alarm(self, 3), -1);
    ps_set_alarm(stage.world, self, 3, 3);
    static const int32_t left[] = {2, 1, 0, -1, -1};
    for (size_t i = 0; i < PSI_COUNT(left); i++) {
        steps(1);
        assert_int_equal(ps_alarm(spy('a'), 3), left[i]);
        assert_notes(left[i] ? "" : "alarm:a3");
    }
}

TEST(zero_never_fires_and_a_negative_cancels) {
    ps_instance *self = lone_spy();
    ps_set_alarm(stage.world, self, 0, 0);
    ps_set_alarm(stage.world, self, 1, 2);
    ps_set_alarm(stage.world, self, 1, INT32_MIN);
    assert_int_equal(ps_alarm(self, 1), -1);
    steps(4);
    assert_notes("");
}

TEST(all_twelve_fire_in_their_order) {
    ps_instance *self = lone_spy();
    for (int32_t i = PS_ALARMS - 1; i >= 0; i--) ps_set_alarm(stage.world, self, i, 1);
    steps(1);
    assert_notes("alarm:a0 alarm:a1 alarm:a2 alarm:a3 alarm:a4 alarm:a5 alarm:a6 alarm:a7 "
                 "alarm:a8 alarm:a9 alarm:aA alarm:aB");
}

static void ring_next(ps_world *world, ps_instance *self) { ps_set_alarm(world, self, 0, 1); }

TEST(one_set_in_begin_step_counts_that_frame) {
    lone_spy();
    when("begin:a", ring_next);
    steps(1);
    assert_notes("alarm:a0");
}

TEST(one_set_in_step_waits_for_the_next_frame) {
    lone_spy();
    when("step:a", ring_next);
    steps(1);
    assert_notes("");
    steps(1);
    assert_notes("alarm:a0");
}

TEST(an_alarm_can_set_itself_again) {
    ps_instance *self = lone_spy();
    ring_next(stage.world, self);
    when("alarm:a0", ring_next);
    steps(3);
    assert_notes("alarm:a0 alarm:a0 alarm:a0");
}

TEST(destroying_in_one_alarm_stops_the_rest) {
    ps_instance *self = lone_spy();
    for (int32_t i = 0; i < 3; i++) ps_set_alarm(stage.world, self, i, 1);
    when("alarm:a1", destroy_self);
    steps(1);
    assert_notes("alarm:a0 alarm:a1");
}

TEST(an_alarm_is_a_field) {
    static const ps_field fields[] = {PS_DEFAULT("alarm5", 2), PS_END_FIELDS};
    static const ps_type timed = {.name = "timed", .parent = &spy_type, .fields = fields};
    add_type(&timed);
    lone_spy();
    steps(3);
    ps_spawn_with(stage.world, &timed, 50, 0, SETTINGS({"tag", 't'}, {"alarm7", 1}));
    steps(2);
    assert_notes("alarm:t7 alarm:t5");
}

TEST(an_alarm_with_no_handler_counts_down_too) {
    ps_world *world = start();
    ps_set_alarm(world, ps_spawn(world, &ps_body_type, 0, 0), 0, 2);
    steps(2);
    assert_int_equal(ps_alarm(ps_first(world, NULL), 0), 0);
}

TEST(each_of_many_instances_keeps_its_own) {
    ps_world *world = start();
    for (int32_t round = 0; round < 2; round++) {
        for (int32_t x = 0; x < 600; x++) {
            ps_instance *made = ps_spawn(world, &ps_body_type, x, 0);
            assert_int_equal(ps_alarm(made, x % PS_ALARMS), -1);
            ps_set_alarm(world, made, x % PS_ALARMS, 1000 + x - (int32_t)ps_frame(world));
            if (x % 3 == 0) ps_destroy(world, made);
        }
        steps(1);
    }
    ps_snapshot *snapshot = ps_world_save(world, NULL);
    for (int32_t round = 0; round < 2; round++) {
        assert_int_equal(ps_count(world, NULL), 800);
        PS_WITH (world, NULL, it) {
            for (int32_t alarm = 0; alarm < PS_ALARMS; alarm++)
                assert_int_equal(ps_alarm(it, alarm),
                                 alarm == it->x % PS_ALARMS ? 998 + it->x : -1);
        }
        assert_true(ps_world_restore(world, snapshot, NULL));
    }
    ps_snapshot_destroy(snapshot);
}

TEST(there_are_only_twelve) {
    for (int32_t alarm = -1; alarm <= PS_ALARMS; alarm += PS_ALARMS + 1) {
        ps_instance *self = lone_spy();
        assert_int_equal(ps_alarm(self, alarm), -1);
        ps_set_alarm(stage.world, self, alarm, 1);
        assert_step_fails(PS_ERROR_USAGE, "no alarm");
    }
}

int test_alarms(void) {
    const struct CMUnitTest tests[] = {
        STAGED(an_alarm_fires_on_reaching_0_and_then_idles),
        STAGED(zero_never_fires_and_a_negative_cancels),
        STAGED(all_twelve_fire_in_their_order),
        STAGED(one_set_in_begin_step_counts_that_frame),
        STAGED(one_set_in_step_waits_for_the_next_frame),
        STAGED(an_alarm_can_set_itself_again),
        STAGED(destroying_in_one_alarm_stops_the_rest),
        STAGED(an_alarm_is_a_field),
        STAGED(an_alarm_with_no_handler_counts_down_too),
        STAGED(each_of_many_instances_keeps_its_own),
        STAGED(there_are_only_twelve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
