/* A ball that touches no other. */
#include "support.h"

TEST(it_does_the_same_in_every_view) {
    for (uint64_t seed = 0; seed < seed_count(12); seed++) {
        layout plan = random_hollow(seed, &ps_ball_type);
        stand_on_ground(&plan);
        plan.actors[0].vy = -(double)(seed % 5);
        for (int32_t i = 0; i < VIEWS; i++) assert_same_in_view(&plan, view_of(seed, i), 300, seed);
        ps_mask_destroy(plan.ground);
    }
}

/* The other ball falls beside it, a pixel or more away, and lands on a floor of its own. */
TEST(a_ball_that_never_touches_it_changes_nothing) {
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        uint64_t dice = seed;
        layout plan = flat_floor(&ps_ball_type);
        plan.actors[0] = (actor){.y = -between(&dice, 20, 200), .size = 16};
        plan.actors[1] = (actor){.x = between(&dice, 17, 22), .size = 16};
        plan.actors[1].y = -between(&dice, 20, 200);
        plan.count = 1;
        const trial alone = start_trial(&plan, (view){0});
        plan.count = 2;
        const trial beside = start_trial(&plan, (view){0});
        for (int32_t frame = 0; frame < 200; frame++) {
            step_trial(&alone, 1);
            step_trial(&beside, 1);
            const ps_instance *a = actor_in(&alone, 0), *b = actor_in(&beside, 0);
            assert_true(a->x == b->x && a->y == b->y && a->vy == b->vy && a->cy == b->cy);
        }
        end_trial(&alone);
        end_trial(&beside);
        ps_mask_destroy(plan.ground);
    }
}

TEST(no_size_falls_through_a_floor) {
    const ps_type *const types[] = {&ps_ball_type, &ps_runner_type};
    static const double sizes[] = {1, 2, 3, 16}, scales[] = {1, -1, 0.5, 0.01};
    layout plan = flat_floor(&ps_ball_type);
    const trial it = start_trial(&plan, (view){0});
    for (int32_t i = 0; i < 256; i++) {
        const bool shrinks_later = i / 128;
        const double scale = scales[i / 16 % 4], first = shrinks_later ? 1 : scale;
        const ps_setting settings[] = {{"w", sizes[i % 4]},
                                       {"h", sizes[i / 4 % 4]},
                                       {"xscale", first},
                                       {"yscale", first},
                                       {0}};
        ps_instance *self = ps_spawn_with(it.world, types[i / 64 % 2], 0, -40, settings);
        const ps_id id = self->id;
        if (shrinks_later) self->xscale *= scale, self->yscale *= scale;
        step_trial(&it, 90);
        self = ps_get(it.world, id);
        const ps_rect box = ps_bbox(it.world, self);
        if (!box.w || box.y + box.h != 0) fail_msg("case %d ends at y = %d", i, self->y);
        ps_destroy(it.world, self);
    }
    end_trial(&it);
    ps_mask_destroy(plan.ground);
}

static void count_probe(void *context, const ps_probe *probe) {
    (void)probe;
    ++*(int32_t *)context;
}

TEST(outside_the_room_it_falls_freely_at_a_steady_cost) {
    enum { FRAMES = 4000 };
    layout plan = flat_floor(&ps_ball_type);
    plan.actors[0] = (actor){.x = 3000, .size = 16};
    plan.actors[1] = (actor){.x = 3016, .size = 16}; /* they touch */
    for (plan.count = 1; plan.count <= 2; plan.count++) {
        const trial it = start_trial(&plan, (view){0});
        int32_t probes = 0;
        step_trial(&it, FRAMES - 1);
        ps_world_watch(it.world, it.ids[0], count_probe, &probes);
        step_trial(&it, 1);
        assert_int_equal(probes, 1);
        assert_in_range(actor_in(&it, 0)->y, FRAMES * (FRAMES + 1) / 8 - 1,
                        FRAMES * (FRAMES + 1) / 8 + 1);
        end_trial(&it);
    }
    ps_mask_destroy(plan.ground);
}

TEST(outside_the_room_it_still_meets_a_block) {
    layout plan = flat_floor(&ps_ball_type);
    plan.actors[plan.count++] = (actor){.x = 3000, .size = 16, .vy = 400};
    const trial it = start_trial(&plan, (view){0});
    assert_non_null(ps_spawn(it.world, &ps_block_type, 2992, 5000));
    step_trial(&it, 20);
    assert_true(actor_in(&it, 0)->y < 5000 && actor_in(&it, 0)->vy < 0);
    end_trial(&it);
    ps_mask_destroy(plan.ground);
}

/* Each pixel in turn, across the corner where four chunks of terrain meet. */
TEST(surroundings_change_with_any_pixel_in_reach_and_with_no_other) {
    layout plan = flat_floor(&ps_ball_type);
    plan.actors[plan.count++] = (actor){.y = -64, .size = 16};
    const trial it = start_trial(&plan, (view){0});
    ps_terrain *terrain = ps_world_terrain(it.world);
    const ps_instance *ball = actor_in(&it, 0);
    const uint64_t empty = ps_surroundings(it.world, ball, 1);
    const ps_plane planes[] = {PS_SOLID, PS_ONEWAY_LEFT, PS_SOLID + 1};
    for (int32_t i = 0; i < 3 * 22 * 22; i++) {
        const int32_t x = i % 22 - 11, y = i / 22 % 22 - 11, plane = i / (22 * 22);
        const bool counts = x >= -9 && x < 9 && y >= -9 && y < 9 && plane < 2;
        const ps_shape pixel = ps_shape_rect(x, y - 64, 1, 1);
        assert_true(ps_terrain_fill(terrain, planes[plane], pixel, NULL));
        assert_int_equal(ps_surroundings(it.world, ball, 1) != empty, counts);
        assert_int_equal(ps_has_room(it.world, ball, 1), !counts);
        assert_true(ps_terrain_carve(terrain, pixel, NULL));
    }
    ps_instance *block = ps_spawn(it.world, &ps_block_type, -8, -56);
    const uint64_t before = ps_surroundings(it.world, ball, 1);
    block->x++;
    assert_int_not_equal(ps_surroundings(it.world, ball, 1), before);
    actor_in(&it, 0)->x++;
    assert_int_equal(ps_surroundings(it.world, ball, 1), before);
    end_trial(&it);
    ps_mask_destroy(plan.ground);
}

int run_lone_ball_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_does_the_same_in_every_view),
        cmocka_unit_test(a_ball_that_never_touches_it_changes_nothing),
        cmocka_unit_test(no_size_falls_through_a_floor),
        cmocka_unit_test(outside_the_room_it_falls_freely_at_a_steady_cost),
        cmocka_unit_test(outside_the_room_it_still_meets_a_block),
        cmocka_unit_test(surroundings_change_with_any_pixel_in_reach_and_with_no_other),
    };
    return cmocka_run_group_tests_name("lone balls", tests, NULL, NULL);
}
