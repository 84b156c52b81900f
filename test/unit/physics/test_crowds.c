/* Some short ways open only when there are hundreds of bodies: the map of solids, the grid of the
 * bodies near them, and the ration of cache tiles. */
#include "trial_world.h"

enum { WIDTH = 3000, HEIGHT = 240, CROWD = 600, PLATFORMS = 24, FRAMES = 90 };

static ps_assets *hills(chance *dice) {
    ps_assets *assets = ps_assets_create(NULL);
    assert_true(assets && ps_assets_add_builtins(assets, NULL));
    ps_terrain *terrain =
        ps_assets_add_room(assets, "hills", (ps_rect){-WIDTH / 2, -HEIGHT, WIDTH, HEIGHT}, NULL);
    assert_non_null(terrain);
    for (int32_t x = -WIDTH / 2, y = -40, slope = 0; x < WIDTH / 2; x++, y += slope) {
        if (x % 8 == 0) slope = y < -60 ? 1 : y > -30 ? -1 : between(dice, -2, 2);
        assert_true(ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(x, y, 1, -y), NULL));
    }
    return assets;
}

static ps_instance *spawn_somewhere(ps_world *world, const ps_type *type, chance *dice) {
    const int32_t x = between(dice, -WIDTH / 2, WIDTH / 2), y = between(dice, -130, -70);
    ps_instance *made = ps_spawn(world, type, x, y);
    assert_non_null(made);
    made->w = between(dice, 4, 28);
    made->h = between(dice, 4, 24);
    return made;
}

static ps_world *populate(const ps_assets *assets, chance dice, bool plain) {
    ps_world *world = ps_world_create(assets, &(ps_world_options){.plain = plain}, NULL);
    assert_non_null(world);
    for (int32_t i = 0; i < CROWD; i++) {
        ps_instance *body = spawn_somewhere(world, &ps_body_type, &dice);
        *(ps_body *)ps_vars(body) = (ps_body){0.5, 8, between(&dice, -90, 90) / 10.0, true};
        body->move.mover = i % 3 ? PS_SMOOTH : PS_CLASSIC;
        body->move.climb = 1 + i % 4;
    }
    for (int32_t i = 0; i < PLATFORMS; i++) {
        ps_instance *block = spawn_somewhere(world, &ps_block_type, &dice);
        ((ps_block *)ps_vars(block))->travel = between(&dice, 5, 20);
        block->y += 30;
        block->vx = between(&dice, -8, 8);
        block->vy = between(&dice, -3, 3);
        block->oneway = i % 4 == 0;
    }
    return world;
}

/* Puts a far body in a block's way, or makes it reach there, or puts the block by the body. */
static void meddle_and_step(ps_world *world, chance dice) {
    ps_instance *block = ps_first(world, &ps_block_type);
    int32_t countdown = between(&dice, 0, CROWD - 1);
    PS_WITH (world, &ps_body_type, body) {
        if (countdown-- != 0) continue;
        switch (between(&dice, 0, 5)) {
        case 0: body->x = block->x, body->y = block->y - body->h; break;
        case 1: body->w = 200; break;
        case 2: block->x = body->x - block->w, block->y = body->y; break;
        default: break;
        }
    }
    assert_true(ps_world_step(world, NULL));
}

TEST(a_crowd_among_blocks_equals_the_plain_loop) {
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        chance dice = {seed};
        ps_assets *assets = hills(&dice);
        ps_world *fast = populate(assets, dice, false), *plain = populate(assets, dice, true);
        for (uint64_t frame = 1; frame <= FRAMES; frame++) {
            meddle_and_step(fast, (chance){seed * FRAMES + frame});
            meddle_and_step(plain, (chance){seed * FRAMES + frame});
        }
        assert_int_equal(ps_world_hash(plain), ps_world_hash(fast));
        ps_world_destroy(fast);
        ps_world_destroy(plain);
        ps_assets_destroy(assets);
    }
}

int run_crowd_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_among_blocks_equals_the_plain_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
