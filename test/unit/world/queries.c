/* Queries in simple rooms. queries_random.c holds them all to brute force. */
#include "spy.h"

#include <math.h>

/* A floor at y = 80 and a wall at x = 150. */
static ps_world *walled_world(void) {
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 80, 200, 20), NULL);
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(150, 0, 50, 100), NULL);
    return start();
}

static void assert_contact(ps_contact seen, ps_id other, ps_vec point, ps_vec normal) {
    assert_true(seen.hit);
    assert_int_equal(seen.other, other);
    assert_true(hypot(seen.point.x - point.x, seen.point.y - point.y) < 1e-9);
    assert_true(hypot(seen.normal.x - normal.x, seen.normal.y - normal.y) < 0.02);
}

TEST(a_place_query_never_meets_its_caller_but_a_point_does) {
    ps_world *world = start();
    ps_instance *self = spawn_spy('a', 10, 10);
    ps_target target = ps_target_type(NULL);
    assert_false(ps_place_meeting(world, self, 10, 10, target));
    assert_false(ps_place_meeting(world, self, 10, 10, ps_target_id(self->id)));
    assert_ptr_equal(ps_collision(world, ps_area_point(17, 17), target), self);
    assert_null(ps_collision(world, ps_area_point(18, 17), target));
    target.except = self->id;
    assert_null(ps_collision(world, ps_area_point(17, 17), target));
}

TEST(place_free_minds_only_solids_on_the_callers_layers) {
    ps_world *world = walled_world();
    ps_instance *self = spawn_spy('a', 0, 0),
                *block = spawn_box(&ps_block_type, (ps_rect){40, 0, 8, 8});
    spawn_spy('b', 20, 0);
    assert_true(ps_place_free(world, self, 20, 0) && ps_place_free(world, self, 0, 72));
    assert_false(ps_place_free(world, self, 40, 0) || ps_place_free(world, self, 0, 73));
    self->move.layers = 2;
    assert_true(ps_place_free(world, self, 40, 0) && ps_place_free(world, self, 0, 73));
    block->move.layers = 3;
    assert_false(ps_place_free(world, self, 40, 0));
    block->oneway = true;
    assert_true(ps_place_free(world, self, 40, 0));
}

TEST(a_ray_gives_the_point_and_normal_of_the_first_thing) {
    ps_world *world = walled_world();
    const ps_id block = spawn_box(&ps_block_type, (ps_rect){60, 0, 40, 60})->id;
    const ps_target solids = ps_target_solids();
    const ps_vec left = {10, 30.25}, right = {190, 30.25};
    assert_contact(ps_raycast(world, left, right, solids), block, (ps_vec){60, 30.25},
                   (ps_vec){-1, 0});
    assert_contact(ps_raycast(world, left, right, ps_target_terrain()), 0, (ps_vec){150, 30.25},
                   (ps_vec){-1, 0});
    assert_contact(ps_raycast(world, (ps_vec){120, 30}, (ps_vec){0, 30}, solids), block,
                   (ps_vec){100, 30}, (ps_vec){1, 0});
    assert_contact(ps_raycast(world, (ps_vec){20, 60}, (ps_vec){40, 100}, solids), 0,
                   (ps_vec){30, 80}, (ps_vec){0, -1});
    assert_contact(ps_raycast(world, right, left, solids), 0, right, (ps_vec){1, 0});
    assert_false(ps_raycast(world, left, (ps_vec){59.9, 30}, solids).hit);
    assert_false(ps_raycast(world, left, left, solids).hit);
}

TEST(a_ray_feels_a_slope_and_cannot_slip_through_a_diagonal) {
    for (int32_t i = 0; i < 100; i++)
        ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(i, 99 - i, 1, 1), NULL);
    assert_contact(
        ps_raycast(start(), (ps_vec){0.5, 0.5}, (ps_vec){99.5, 99.5}, ps_target_terrain()), 0,
        (ps_vec){50, 50}, (ps_vec){-sqrt(0.5), -sqrt(0.5)});
}

TEST(areas_and_rays_may_be_as_large_as_numbers_go) {
    ps_world *world = walled_world();
    spawn_spy('a', 0, 0);
    spawn_spy('b', PS_MAX_COORD, -PS_MAX_COORD);
    const ps_target all = ps_target_type(NULL), terrain = ps_target_terrain();
    const ps_area everything = ps_area_rectangle(INT32_MAX, INT32_MIN, INT32_MIN, INT32_MAX);
    assert_int_equal(ps_collision_list(world, everything, all, NULL, 0), 2);
    assert_true(ps_area_meeting(world, everything, terrain));
    assert_true(ps_area_meeting(world, ps_area_line(INT32_MIN, 0, INT32_MAX, 0), all));
    assert_true(ps_area_meeting(world, ps_area_circle(0, 0, INFINITY), terrain));
    assert_int_equal(ps_collision_list(world, ps_area_circle(0, 0, 1.5e9), all, NULL, 0), 2);
    assert_int_equal(ps_collision_list(world, ps_area_circle(0, 0, 1.4e9), all, NULL, 0), 1);
    assert_false(ps_area_meeting(world, ps_area_circle(0, 0, -0.5), all));
    assert_true(ps_raycast(world, (ps_vec){-INFINITY, NAN}, (ps_vec){1e300, 0}, terrain).hit);
    assert_ptr_equal(ps_instance_nearest(world, INT32_MAX, INT32_MIN, all), spy('b'));
}

TEST(move_contact_stops_just_before_a_solid) {
    ps_world *world = walled_world();
    ps_instance *self = spawn_spy('a', 10, 10);
    assert_false(ps_move_contact_solid(world, self, 270, 20));
    assert_int_equal(self->y, 30);
    assert_true(ps_move_contact_solid(world, self, 315, 1000));
    assert_true(self->x == 52 && self->y == 72);
    assert_true(ps_move_contact_solid(world, self, 0, 1000));
    assert_int_equal(self->x, 142);
    self->y = 75;
    assert_true(ps_move_contact_solid(world, self, 90, 1000));
    assert_int_equal(self->y, 75);
}

TEST(move_contact_passes_one_way_surfaces_and_goes_no_further_than_top_speed) {
    ps_terrain_fill(stage.first_room, PS_ONEWAY_TOP, ps_shape_rect(0, 50, 200, 1), NULL);
    ps_world *world = start();
    ps_instance *self = spawn_spy('a', 0, 0);
    assert_false(ps_move_contact_solid(world, self, 270, INT32_MAX));
    assert_int_equal(self->y, PS_MAX_SPEED);
}

TEST(move_outside_stops_as_soon_as_it_is_free) {
    ps_world *world = walled_world();
    ps_instance *self = spawn_spy('a', 10, 85);
    assert_false(ps_move_outside_solid(world, self, 90, 5));
    assert_int_equal(self->y, 80);
    for (int32_t again = 0; again < 2; again++) {
        assert_true(ps_move_outside_solid(world, self, 90, 100));
        assert_int_equal(self->y, 72);
    }
}

TEST(a_long_list_comes_nearest_first) {
    ps_world *world = start();
    enum { COUNT = 20000 };
    static ps_id ids[COUNT];
    for (int32_t i = 0; i < COUNT; i++) ps_spawn(world, &ps_body_type, i * 7919 % COUNT / 2, 0);
    ps_target target = ps_target_type(NULL);
    target.nearest_first = true;
    assert_int_equal(ps_collision_list(world, ps_area_circle(0, 0, 1e6), target, ids, COUNT),
                     COUNT);
    for (int32_t i = 0; i < COUNT; i++) assert_int_equal(ps_get(world, ids[i])->x, i / 2);
    for (int32_t i = 0; i < COUNT; i += 2) assert_true(ids[i] < ids[i + 1]);
}

/* The grid's columns are named by 16 bits, which wrap at these places, and it has more buckets. */
TEST(a_huge_crowd_is_found_on_both_sides_of_zero) {
    static const int32_t seams[] = {0, 32 << 16, -(32 << 16)};
    ps_world *world = start();
    for (int32_t i = 0; i < 70000; i++) ps_spawn(world, &ps_body_type, i % 300 * 20, 100 + i / 15);
    for (size_t i = 0; i < PSI_COUNT(seams); i++) {
        const int32_t x = seams[i];
        const ps_id left = ps_spawn(world, &ps_body_type, x - 10, 0)->id;
        const ps_id right = ps_spawn(world, &ps_body_type, x + 2, 0)->id;
        ps_id ids[3];
        assert_int_equal(
            ps_collision_list(world, ps_area_circle(x + 4, 4, 1), ps_target_type(NULL), ids, 3), 2);
        assert_true(ids[0] == left && ids[1] == right);
    }
}

int test_queries(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_place_query_never_meets_its_caller_but_a_point_does),
        STAGED(place_free_minds_only_solids_on_the_callers_layers),
        STAGED(a_ray_gives_the_point_and_normal_of_the_first_thing),
        STAGED(a_ray_feels_a_slope_and_cannot_slip_through_a_diagonal),
        STAGED(areas_and_rays_may_be_as_large_as_numbers_go),
        STAGED(move_contact_stops_just_before_a_solid),
        STAGED(move_contact_passes_one_way_surfaces_and_goes_no_further_than_top_speed),
        STAGED(move_outside_stops_as_soon_as_it_is_free),
        STAGED(a_long_list_comes_nearest_first),
        STAGED(a_huge_crowd_is_found_on_both_sides_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
