/* What must hold of bodies among moving blocks, in random worlds. */
#include "trial_world.h"

enum { FRAMES = 100 };

static void complain(const trial_world *trial, size_t index, const char *what) {
    const ps_instance *body = body_of(trial, index);
    const ps_move_options *move = &body->move;
    print_motion("now", motion_of(trial, index));
    print_error("was at %d, %d; w=%d h=%d mask=%d mover=%d climb=%d corner=%d gaps=%d "
                "centre_foot=%d top_down=%d slide_angle=%g\n",
                body->xprevious, body->yprevious, body->w, body->h, body->mask, move->mover,
                move->climb, move->corner, move->gaps, move->centre_foot, move->top_down,
                move->slide_angle);
    fail_msg("seed %d, frame %d: body %zu %s", (int)trial->from.seed, (int)ps_frame(trial->world),
             index, what);
}

static void require_same_bodies(const trial_world *a, const trial_world *b) {
    for (size_t i = 0; i < BODIES; i++) {
        const ps_instance *mine = body_of(a, i), *its = body_of(b, i);
        if (same_motion(motion_of(a, i), motion_of(b, i)) && mine->crushed == its->crushed &&
            ps_grounded(a->world, mine) == ps_grounded(b->world, its))
            continue;
        print_motion("other", motion_of(b, i));
        complain(a, i, "differs");
    }
}

static void require_same_trace(recipe other) {
    trial_world a = begin_trial((recipe){.seed = other.seed}), b = begin_trial(other);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        step_trial(&a);
        step_trial(&b);
        require_same_bodies(&a, &b);
    }
    end_trial(&a);
    end_trial(&b);
}

TEST(mirroring_changes_nothing) {
    for (uint64_t seed = 0; seed < seed_count(40); seed++)
        require_same_trace((recipe){seed, .how = {.mirrored = true}});
}

TEST(shifting_changes_nothing) {
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        chance dice = {seed};
        const ps_rect to = any_rect(&dice, (ps_rect){-400000000, -5000, 800000000, 10000}, 1);
        require_same_trace((recipe){seed + 100000, .how = {.dx = to.x, .dy = to.y}});
    }
}

TEST(the_order_of_creation_changes_nothing) {
    for (uint64_t seed = 0; seed < seed_count(20); seed++)
        require_same_trace((recipe){seed + 200000, .how = {.reversed = true}});
}

/* What a game may do between frames, and what a cache could miss. */
static void meddle(trial_world *trial) {
    chance *dice = &trial->dice;
    ps_instance *body = body_of(trial, (size_t)between(dice, 0, BODIES - 1));
    ps_instance *block = ps_get(trial->world, trial->blocks[between(dice, 0, BLOCKS - 1)]);
    const ps_rect place = any_rect(dice, (ps_rect){-140, -140, 280, 240}, 24);
    switch (between(dice, 0, 24)) {
    case 0: edit_near(dice, ps_world_terrain(trial->world), body->x, body->y); break;
    case 1: body->x = place.x, body->y = place.y; break;
    case 2: block->x = place.x, block->y = place.y; break;
    case 3: body->w = place.w, body->h = place.h; break;
    case 4: block->w = 3 * place.w; break;
    case 5: body->xscale = -body->xscale; break;
    case 6: body->move = any_options(dice); break;
    case 7: block->oneway = !block->oneway; break;
    case 8: block->x = body->x - place.w, block->y = body->y + place.h; break;
    default: break;
    }
}

TEST(the_fast_paths_equal_the_plain_loop) {
    for (uint64_t seed = 0; seed < seed_count(80); seed++) {
        trial_world fast = begin_trial((recipe){.seed = seed + 300000});
        trial_world plain = begin_trial((recipe){.seed = seed + 300000, .plain = true});
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            meddle(&fast);
            meddle(&plain);
            step_trial(&fast);
            step_trial(&plain);
            require_same_bodies(&plain, &fast);
        }
        assert_int_equal(ps_world_hash(plain.world), ps_world_hash(fast.world));
        end_trial(&fast);
        end_trial(&plain);
    }
}

static bool in_terrain(const trial_world *trial, const ps_instance *body) {
    return !body->move.centre_foot &&
           ps_place_meeting(trial->world, body, body->x, body->y, ps_target_terrain());
}

/* Returns how many bodies that started free were crushed. */
static int32_t keep_in_fence(uint64_t seed) {
    trial_world trial = begin_trial((recipe){seed, .fenced = true});
    bool started_free[BODIES];
    for (size_t i = 0; i < BODIES; i++)
        started_free[i] = !ps_embedded(trial.world, body_of(&trial, i));
    for (int32_t frame = 0; frame < 2 * FRAMES; frame++) {
        step_trial(&trial);
        for (size_t i = 0; i < BODIES; i++) {
            const ps_instance *body = body_of(&trial, i);
            const ps_rect box = ps_bbox(trial.world, body);
            if (ps_embedded(trial.world, body) && !body->crushed)
                complain(&trial, i, "is inside a solid and not crushed");
            if (started_free[i] && in_terrain(&trial, body)) complain(&trial, i, "is in terrain");
            if (started_free[i] && !inside_fence(&trial, box.x + box.w / 2, box.y + box.h / 2))
                complain(&trial, i, "has passed the fence");
        }
    }
    int32_t crushed = 0;
    for (size_t i = 0; i < BODIES; i++) crushed += started_free[i] && body_of(&trial, i)->crushed;
    end_trial(&trial);
    return crushed;
}

TEST(a_body_stays_out_of_solids_and_behind_a_thin_fence) {
    int32_t crushed = 0;
    for (uint64_t seed = 0; seed < seed_count(60); seed++) crushed += keep_in_fence(seed);
    assert_true(enough(crushed, 20));
}

int run_world_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mirroring_changes_nothing),
        cmocka_unit_test(shifting_changes_nothing),
        cmocka_unit_test(the_order_of_creation_changes_nothing),
        cmocka_unit_test(the_fast_paths_equal_the_plain_loop),
        cmocka_unit_test(a_body_stays_out_of_solids_and_behind_a_thin_fence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
