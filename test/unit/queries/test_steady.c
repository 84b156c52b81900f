/* The caches of these fast paths fill up, and then allocate no more. */
#include "../world/allocator.h"
#include "twins.h"

static void scout(ps_world *world, ps_instance *self) {
    self->angle += 0.37;
    const ps_vec from = {self->x, self->y},
                 to = {self->x + (int32_t)(ps_frame(world) % 200), self->y + 300};
    assert_true(ps_raycast(world, from, to, ps_target_terrain()).hit);
    assert_true(ps_place_meeting(world, self, self->x, self->y, ps_target_type(&ps_area_type)));
    assert_non_null(ps_instance_nearest(world, self->x, self->y, ps_target_type(&ps_ball_type)));
}

static const ps_type scout_type = {.name = "scout", .step = scout};

static void run(ps_world *world, int32_t frames) {
    for (int32_t frame = 0; frame < frames; frame++) {
        PS_WITH (world, &ps_ball_type, ball)
            if (frame % 100 == 0) ball->vx = ps_random_int(world, -4, 4), ball->vy = -3;
        PS_WITH (world, &ps_runner_type, runner)
            ((ps_runner *)ps_vars(runner))->speed = frame % 200 < 100 ? 4 : -4;
        assert_true(ps_world_step(world, NULL));
    }
}

static ps_world *make_pit(ps_assets *assets) {
    static const ps_vec hollow[] = {{8, 8}, {312, 8}, {312, 150}, {260, 200}, {60, 200}, {8, 150}};
    assert_true(ps_assets_add_builtins(assets, NULL) &&
                ps_assets_add_type(assets, &scout_type, NULL));
    ps_terrain *terrain = ps_assets_add_room(assets, "pit", (ps_rect){0, 0, 320, 208}, NULL);
    assert_true(ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(0, 0, 320, 208), NULL) &&
                ps_terrain_carve(terrain, ps_shape_polygon(hollow, COUNT(hollow)), NULL));
    ps_world *world = ps_world_create(assets, NULL, NULL);
    const ps_setting large[] = {{"w", 170}, {"h", 170}, {0}};
    assert_true(ps_spawn_with(world, &scout_type, 40, 40, large) &&
                ps_spawn_with(world, &ps_area_type, 0, 0, large) &&
                ps_spawn(world, &ps_runner_type, 160, 100));
    for (int32_t i = 0; i < 4; i++)
        assert_non_null(ps_spawn(world, &ps_ball_type, 70 + 50 * i, 150));
    return world;
}

TEST(a_steady_frame_allocates_nothing) {
    ps_assets *assets = ps_assets_create(NULL);
    ps_world *world = make_pit(assets);
    allocator.calls = 0;
    run(world, 3000);
    assert_int_not_equal(allocator.calls, 0);
    allocator.calls = 0;
    run(world, 1500);
    assert_int_equal(allocator.calls, 0);
    ps_world_destroy(world);
    ps_assets_destroy(assets);
}

int run_steady_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steady_frame_allocates_nothing)};
    return cmocka_run_group_tests_name("steady frames", tests, NULL, NULL);
}
