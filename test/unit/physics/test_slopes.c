/* The smooth mover's promises about slopes, for many sizes, speeds and gradients, both ways. */
#include "chance.h"

enum { FLOOR = 300, FOOT = 100 };

/* A ramp from the floor up to a plateau, and a box to send along it. */
typedef struct {
    uint64_t seed;
    int32_t side; /* 1 when it rises to the right, -1 when to the left */
    int32_t length, height, w, h;
    double speed;
    ps_terrain *terrain;
    ps_mask *box;
    ps_move_options options;
} hill;

/* With `flip` of -1 it is upside down: a ceiling, mirrored about y = 0. */
static hill make_hill(uint64_t seed, int32_t flip) {
    static const int32_t gradients[][2] = {{1, 8}, {1, 3}, {1, 2}, {2, 3},
                                           {1, 1}, {3, 2}, {2, 1}, {4, 1}};
    chance dice = {seed};
    const int32_t *gradient = gradients[seed % COUNT(gradients)];
    const ps_rect size = any_rect(&dice, (ps_rect){0, 0, 1, 1}, one_in(&dice, 4) ? 70 : 16);
    hill made = {seed,
                 one_in(&dice, 2) ? 1 : -1,
                 24 * gradient[1],
                 24 * gradient[0],
                 size.w,
                 size.h,
                 .terrain = make_terrain(-600, -320, 1200, 640),
                 .box = make_box(size.w, size.h),
                 .options = ps_default_move_options()};
    made.speed = between(&dice, 2, one_in(&dice, 4) ? 300 : 32) / 8.0;
    made.options.centre_foot = one_in(&dice, 3);
    if (gradient[0] > 2 * gradient[1]) made.options.climb = gradient[0];

    const double x = made.side, y = flip, top = FLOOR - made.height, end = FOOT + made.length;
    const ps_vec ramp[] = {{x * FOOT, y * FLOOR}, {x * end, y * top}, {x * end, y * FLOOR}};
    const ps_vec plateau[] = {ramp[1], {x * 600, y * top}, {x * 600, y * FLOOR}, ramp[2]};
    const bool oneway = flip > 0 && one_in(&dice, 2);
    fill(made.terrain, oneway ? PS_ONEWAY_TOP : PS_SOLID, ps_shape_polygon(ramp, COUNT(ramp)));
    fill(made.terrain, PS_SOLID, ps_shape_polygon(plateau, COUNT(plateau)));
    fill(made.terrain, PS_SOLID, ps_shape_rect(-600, flip > 0 ? FLOOR : -FLOOR - 20, 1200, 20));
    return made;
}

static void free_hill(hill *made) {
    ps_terrain_destroy(made->terrain);
    ps_mask_destroy(made->box);
}

static ps_motion before_foot(const hill *on, int32_t y) {
    return (ps_motion){.x = on->side > 0 ? FOOT - 5 - on->w : 5 - FOOT, .y = y};
}

/* Goes the length of the ramp, up it when `way` is 1, and must never be held back. */
static void cross(const hill *on, ps_motion *at, int32_t way, double gravity) {
    const int32_t start = at->x;
    const int32_t frames = (int32_t)((on->length + on->w + 10) / on->speed) + 1;
    at->vx = way * on->side * on->speed;
    at->cx = 0;
    for (int32_t frame = 1; frame <= frames; frame++) {
        at->vy += gravity;
        const ps_moved moved = ps_mask_move(on->terrain, on->box, at, &on->options);
        const bool full_speed = at->x - start + at->cx == frame * way * on->side * on->speed;
        if (full_speed && (moved.grounded || gravity == 0)) continue;
        print_motion("it reached", *at);
        fail_msg("seed %d: it was slowed or left the ground", (int)on->seed);
    }
}

TEST(a_ramp_is_walked_up_and_down_at_full_speed_without_leaving_it) {
    for (uint64_t seed = 0; seed < seed_count(300); seed++) {
        hill on = make_hill(seed, 1);
        ps_motion at = before_foot(&on, FLOOR - on.h);
        cross(&on, &at, 1, 0.25);
        assert_int_equal(at.y, FLOOR - on.height - on.h);
        cross(&on, &at, -1, 0.25);
        assert_int_equal(at.y, FLOOR - on.h);
        free_hill(&on);
    }
}

TEST(a_sloped_ceiling_is_slid_under_at_full_speed) {
    for (uint64_t seed = 0; seed < seed_count(100); seed++) {
        hill on = make_hill(seed, -1);
        ps_motion at = before_foot(&on, -FLOOR);
        cross(&on, &at, 1, 0);
        assert_int_equal(at.y, on.height - FLOOR);
        free_hill(&on);
    }
}

int run_slope_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_is_walked_up_and_down_at_full_speed_without_leaving_it),
        cmocka_unit_test(a_sloped_ceiling_is_slid_under_at_full_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
