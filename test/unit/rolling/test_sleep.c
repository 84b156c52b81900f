/* Sleepers rely on kept answers. The plain loop keeps none, so it says what is right. */
#include "support.h"
#include "world/compare.h"

#include <string.h>

enum { BLOCKS = 4, FRAMES = 260, AWAY = 400 };

static ps_instance *any_of(ps_world *world, const ps_type *type, uint64_t *seed) {
    int32_t left = between(seed, 0, (int32_t)ps_count(world, type));
    PS_WITH (world, type, instance)
        if (!left--) return instance;
    return NULL;
}

static void add_block(ps_world *world, int32_t x, int32_t y) {
    assert_non_null(ps_spawn_with(world, &ps_block_type, x, y, (ps_setting[]){{"w", 24}, {0}}));
}

/* One thing of each kind that can change what is round a ball. */
static void meddle(ps_world *world, uint64_t *seed) {
    ps_instance *ball = any_of(world, &ps_ball_type, seed);
    ps_instance *block = any_of(world, &ps_block_type, seed);
    if (!ball || !block) return;
    const int32_t x = ball->x + between(seed, -24, 8), y = ball->y + between(seed, 8, 9);
    ps_terrain *terrain = ps_world_terrain(world);
    switch (between(seed, 0, 11)) {
    case 0: assert_true(ps_terrain_carve(terrain, ps_shape_rect(x, y, 16, 2), NULL)); break;
    case 1: assert_true(ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(x, y, 9, 1), NULL)); break;
    case 2: block->x = x, block->y = y; break;
    case 3: block->y += AWAY; break;
    case 4: block->oneway = !block->oneway; break;
    case 5: block->move.layers ^= PS_MAIN_LAYER; break;
    case 6: block->vx = between(seed, -2, 2) / 4.0; break;
    case 7: block->w = between(seed, 1, 40); break;
    case 8: ps_destroy(world, block); /* fall through */
    case 9: add_block(world, x, y); break;
    case 10: ball->blocking = !ball->blocking; break;
    default: ball->xscale = ball->xscale == 1 ? 0.75 : 1;
    }
}

typedef struct {
    ps_ball ball;
    int32_t sum;
} witness;

/* Every answer goes into a field, so none can differ unseen. It also meddles between two. */
static void witness_end_step(ps_world *world, ps_instance *self) {
    witness *me = ps_vars(self);
    uint64_t seed = (uint64_t)ps_frame(world) << 32 ^ self->id;
    const uint64_t before = ps_surroundings(world, self, 1);
    if (ps_frame(world) > 60 && !between(&seed, 0, 40)) meddle(world, &seed);
    me->sum = (int32_t)(((uint64_t)me->sum + before + ps_surroundings(world, self, 1)) % INT32_MAX);
    ps_event_inherited(world);
}

static const ps_type witness_type = {
    .name = "witness",
    .parent = &ps_ball_type,
    .vars_size = sizeof(witness),
    .fields = (const ps_field[]){PS_INT(witness, sum, 0), PS_END_FIELDS},
    .end_step = witness_end_step,
};

static void assert_alike(const trial *a, const trial *b, uint64_t seed) {
    char text[200];
    if (psi_worlds_differ(a->world, b->world, text, sizeof text))
        fail_msg("seed %d, frame %d: %s", (int)seed, (int)ps_frame(a->world), text);
}

static void look_ahead_and_return(const trial *it) {
    ps_snapshot *now = ps_world_save(it->world, NULL);
    step_trial(it, 10);
    assert_true(now && ps_world_restore(it->world, now, NULL));
    ps_snapshot_destroy(now);
}

TEST(sleepers_notice_all_that_the_plain_loop_does) {
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        layout plan = flat_floor(&witness_type);
        for (; plan.count < 6; plan.count++)
            plan.actors[plan.count] =
                (actor){plan.count / 2 * 150 - 200 + plan.count % 2 * 16, -8, .size = 16};
        plan.actors[1].x -= 60;
        const trial both[] = {start_trial(&plan, (view){0}),
                              start_trial(&plan, (view){.plain = true})};
        uint64_t seeds[] = {seed, seed};
        for (size_t i = 0; i < BLOCKS * COUNT(both); i++) add_block(both[i % 2].world, 0, AWAY);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            if (frame % 70 == 69) look_ahead_and_return(&both[0]);
            for (size_t i = 0; i < COUNT(both); i++) {
                if (frame > 40 && !between(&seeds[i], 0, 8)) meddle(both[i].world, &seeds[i]);
                step_trial(&both[i], 1);
            }
            assert_alike(&both[0], &both[1], seed);
        }
        end_trial(&both[0]);
        end_trial(&both[1]);
        ps_mask_destroy(plan.ground);
    }
}

static void assert_differ_in(const trial *a, const trial *b, const char *what) {
    char text[200];
    assert_true(psi_worlds_differ(a->world, b->world, text, sizeof text));
    assert_non_null(strstr(text, what));
}

TEST(a_remembered_push_is_compared_and_hashed) {
    const layout plan = random_pile(3, 30);
    const trial a = start_trial(&plan, (view){0}), b = start_trial(&plan, (view){0});
    step_trial(&a, 80);
    step_trial(&b, 80);
    assert_alike(&a, &b, 0);
    PS_WITH (b.world, &ps_ball_type, ball) ((ps_ball *)ps_vars(ball))->memory_.contacts[0].push++;
    assert_differ_in(&a, &b, "no field declares");
    assert_int_not_equal(ps_world_hash(a.world), ps_world_hash(b.world));
    end_trial(&a);
    end_trial(&b);
    ps_mask_destroy(plan.ground);
}

TEST(a_blocks_last_move_is_compared) {
    const layout plan = flat_floor(&ps_ball_type);
    const trial a = start_trial(&plan, (view){.on_block = true});
    const trial b = start_trial(&plan, (view){.on_block = true, .block_vx = 1});
    step_trial(&a, 1);
    step_trial(&b, 1);
    ps_instance *block = ps_get(b.world, b.block);
    block->x = 0;
    block->vx = 0;
    assert_differ_in(&a, &b, "its last move");
    end_trial(&a);
    end_trial(&b);
    ps_mask_destroy(plan.ground);
}

int run_sleep_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_notice_all_that_the_plain_loop_does),
        cmocka_unit_test(a_remembered_push_is_compared_and_hashed),
        cmocka_unit_test(a_blocks_last_move_is_compared),
    };
    return cmocka_run_group_tests_name("sleep", tests, NULL, NULL);
}
