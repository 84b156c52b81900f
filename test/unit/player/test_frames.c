/* A player does the same, to the pixel, in any frame of reference. */
#include "course.h"

#include <string.h>

enum { FRAMES = 240, EVERYTHING = 63 };

/* The frames in which each move was seen. */
typedef struct {
    int32_t jumps, air_jumps, slides, hangs, dashes, crouches, falls;
} tally;

static void count_moves(tally *seen, const ps_player *me) {
    seen->jumps += me->jumped;
    seen->air_jumps += me->jumped && me->air_jumps_used;
    seen->slides += me->wall != 0;
    seen->hangs += me->hanging != 0;
    seen->dashes += me->dash_left > 0;
    seen->crouches += me->crouching;
    seen->falls += me->airborne;
}

static void assert_all_seen(tally seen) {
    assert_true(seen.jumps > 100 && seen.air_jumps > 20 && seen.slides > 20 && seen.hangs > 20 &&
                seen.dashes > 20 && seen.crouches > 20);
}

static bool same_state(const ps_player *a, const ps_player *b) {
    return a->jumped == b->jumped && a->landed == b->landed && a->airborne == b->airborne &&
           a->wall == b->wall && a->hanging == b->hanging && a->climbing == b->climbing;
}

static void compare(uint64_t seed, course_plan usual, course_plan other, uint32_t allowed,
                    tally *seen) {
    course a = open_course(seed, usual), b = open_course(seed, other);
    bool same = true;
    for (int32_t frame = 0; same && frame < FRAMES; frame++) {
        step_course(&a, allowed);
        step_course(&b, allowed);
        const ps_rect there = place_in_course(&a), here = place_in_course(&b);
        same = memcmp(&there, &here, sizeof here) == 0 &&
               same_state(player_of(a.on, a.player), player_of(b.on, b.player)) &&
               !ps_embedded(b.on.world, ps_get(b.on.world, b.player));
        if (!same)
            print_error("seed %d, frame %d: at %d, %d against %d, %d\n", (int)seed, frame, here.x,
                        here.y, there.x, there.y);
        count_moves(seen, player_of(a.on, a.player));
    }
    close_stage(a.on);
    close_stage(b.on);
    assert_true(same);
}

static course_plan any_blocks(uint64_t seed, int32_t least_vy, int32_t most_vy) {
    static const char *const materials[] = {NULL, NULL, "conveyor", "slick", "rubber"};
    course_plan plan = {.on_a_block = true};
    plan.velocity.x = between(&seed, -5, 5);
    plan.velocity.y = between(&seed, least_vy, most_vy);
    plan.player_first = between(&seed, 0, 1);
    if (between(&seed, 0, 2) == 0) plan.gravity = (ps_gravity)between(&seed, 0, 3);
    plan.oneway = plan.gravity == PS_GRAVITY_DOWN && between(&seed, 0, 3) == 0;
    plan.material = materials[between(&seed, 0, COUNT(materials) - 1)];
    return plan;
}

static course_plan stopped(course_plan plan) {
    plan.velocity = (ps_vec){0, 0};
    plan.player_first = false;
    return plan;
}

TEST(blocks_that_go_across_or_up_are_as_still_ones) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(100); seed++) {
        const course_plan moving = any_blocks(seed, -5, 0);
        const course_plan still = stopped(moving);
        compare(seed, still, moving, EVERYTHING, &seen);
    }
    assert_all_seen(seen);
}

TEST(the_path_is_the_same_under_any_gravity) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(75); seed++) {
        const course_plan turned = {.by_the_room = true, .gravity = (ps_gravity)(1 + seed % 3)};
        compare(seed, (course_plan){.by_the_room = true}, turned, EVERYTHING, &seen);
    }
    assert_all_seen(seen);
}

TEST(a_driven_player_does_as_a_played_one) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(40); seed++)
        compare(seed, (course_plan){.by_the_room = true},
                (course_plan){.by_the_room = true, .driven = true}, EVERYTHING, &seen);
    assert_all_seen(seen);
}

/* A jump does not take on downward speed, so this one starts at the top and never jumps. */
TEST(blocks_that_go_down_are_as_still_ones_but_for_jumps) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        course_plan moving = any_blocks(seed, 1, 5);
        moving.from_the_top = true;
        /* A one-way block that passes a body's feet is ignored whole, other storeys and all. */
        moving.oneway = false;
        const course_plan still = stopped(moving);
        compare(seed, still, moving, EVERYTHING & ~JUMP, &seen);
    }
    assert_true(seen.falls > 1000 && seen.slides > 20);
}

int test_frames(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_that_go_across_or_up_are_as_still_ones),
        cmocka_unit_test(blocks_that_go_down_are_as_still_ones_but_for_jumps),
        cmocka_unit_test(the_path_is_the_same_under_any_gravity),
        cmocka_unit_test(a_driven_player_does_as_a_played_one),
    };
    return cmocka_run_group_tests_name("frames of reference", tests, NULL, NULL);
}
