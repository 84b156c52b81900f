/* Collision events, and handlers that change things while the phase runs. */
#include "spy.h"

static void stack_spies(const char *tags) {
    start();
    for (; *tags; tags++) spawn_spy(*tags, 50, 50);
    listen_to("hit end leave enter");
}

TEST(each_pair_collides_both_ways_oldest_first_in_every_frame) {
    stack_spies("abc");
    listen_to("hit");
    for (int32_t frame = 0; frame < 2; frame++) {
        steps(1);
        assert_notes("hit:ab hit:ac hit:ba hit:bc hit:ca hit:cb");
    }
}

TEST(edges_that_only_touch_do_not_collide) {
    start();
    spawn_spy('a', 0, 0);
    spawn_spy('b', 8, 0);
    spawn_spy('c', 0, 8);
    spawn_spy('d', -7, -7);
    listen_to("hit");
    steps(1);
    assert_notes("hit:ad hit:da");
}

TEST(collisions_go_by_masks_and_not_by_boxes) {
    stack_spies("ab");
    spy('a')->mask = spy('b')->mask = ps_mask_named(stage.world, "disc");
    spy('b')->x = spy('b')->y = 64;
    steps(1);
    assert_notes("end:a end:b");
    spy('b')->y = 50;
    steps(1);
    assert_notes("hit:ab hit:ba end:a end:b");
}

TEST(destroying_the_other_ends_its_collisions) {
    stack_spies("abc");
    when("hit:ab", destroy_b);
    steps(1);
    assert_notes("hit:ab hit:ac hit:ca end:a end:c");
}

TEST(destroying_oneself_ends_them_too) {
    stack_spies("abc");
    when("hit:ab", destroy_self);
    steps(1);
    assert_notes("hit:ab hit:bc hit:cb end:b end:c");
}

static void send_c_away(ps_world *world, ps_instance *self) {
    (void)world, (void)self;
    spy('c')->x = 150;
}

TEST(a_later_pair_is_tested_where_an_earlier_handler_left_it) {
    stack_spies("abc");
    spawn_spy('d', 150, 50);
    listen_to("hit");
    when("hit:ab", send_c_away);
    steps(1);
    assert_notes("hit:ab hit:ba hit:cd hit:dc");
}

static void go_out_and_back(ps_world *world, ps_instance *self) {
    (void)world;
    self->x = self->x == 50 ? 56 : 50;
}

TEST(one_that_a_later_handler_puts_back_is_found_there) {
    stack_spies("abc");
    spawn_spy('d', 43, 50);
    listen_to("hit");
    when("hit:ab", go_out_and_back);
    when("hit:ac", go_out_and_back);
    steps(1);
    assert_notes(
        "hit:ab hit:ac hit:ad hit:ba hit:bc hit:bd hit:ca hit:cb hit:cd hit:da hit:db hit:dc");
}

TEST(what_a_collision_makes_collides_from_the_next_frame) {
    stack_spies("ab");
    when("hit:ab", spawn_z_once);
    steps(1);
    assert_notes("hit:ab hit:ba end:a end:b end:z");
    listen_to("hit");
    steps(1);
    assert_notes("hit:ab hit:az hit:ba hit:bz hit:za hit:zb");
}

static void restart(ps_world *world, ps_instance *self) {
    (void)self;
    ps_room_restart(world);
}

TEST(a_room_change_in_a_collision_waits_for_the_other_collisions) {
    stack_spies("ab");
    spy('b')->persistent = true;
    when("hit:ab", restart);
    steps(1);
    assert_notes("hit:ab hit:ba leave:a leave:b enter:b");
    steps(1);
    assert_notes("end:b");
}

static void spawn_a_crowd(ps_world *world, ps_instance *self) {
    for (int32_t i = 0; i < 2000; i++) ps_spawn(world, &ps_body_type, self->x, self->y);
    assert_int_equal(
        ps_instance_place_list(world, self, self->x, self->y, ps_target_type(NULL), NULL, 0), 2002);
}

TEST(a_handler_may_grow_every_table) {
    stack_spies("abc");
    listen_to("hit");
    when("hit:ab", spawn_a_crowd);
    steps(1);
    assert_notes("hit:ab hit:ac hit:ba hit:bc hit:ca hit:cb");
}

int test_collisions(void) {
    const struct CMUnitTest tests[] = {
        STAGED(each_pair_collides_both_ways_oldest_first_in_every_frame),
        STAGED(edges_that_only_touch_do_not_collide),
        STAGED(collisions_go_by_masks_and_not_by_boxes),
        STAGED(destroying_the_other_ends_its_collisions),
        STAGED(destroying_oneself_ends_them_too),
        STAGED(a_later_pair_is_tested_where_an_earlier_handler_left_it),
        STAGED(one_that_a_later_handler_puts_back_is_found_there),
        STAGED(what_a_collision_makes_collides_from_the_next_frame),
        STAGED(a_room_change_in_a_collision_waits_for_the_other_collisions),
        STAGED(a_handler_may_grow_every_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
