/* The options that depend on how steep the ground is: slowing uphill and sliding off. */
#include "physics/gather.h"
#include "pixelstep/math.h"

enum { CLIFF = 8 };

typedef struct {
    int32_t near_rise; /* over the first `near` pixels; negative is a descent */
    int32_t rise;      /* over the whole span; 0 when a wall or a cliff comes first */
} survey;

static bool stands_at(const psi_mover *move, int32_t x, int32_t y) {
    return !psi_solid(move, x, y) && !psi_can_step(move, x, y, PSI_DOWN);
}

/* A steep one-way ramp is separate pixels, and a wide mask could go on along any one of them. This
 * finds the next, if there is one. */
static int32_t steep_oneway_rise(const psi_mover *move, int32_t x, int32_t y, int32_t side) {
    for (int32_t rise = 1; move->has_oneway && rise <= CLIFF; rise++)
        if (psi_oneway_blocks(move, x, y - rise, PSI_DOWN) &&
            !psi_oneway_blocks(move, x - side, y - rise, PSI_DOWN))
            return rise;
    return 0;
}

/* Follows the ground to one side of a place that the mask stands on. */
static survey look(const psi_mover *move, int32_t x, int32_t y, int32_t side, int32_t near) {
    survey found = {0};
    int32_t ground = y;
    for (int32_t step = 1; step <= PSI_SURVEY_SPAN; step++) {
        int32_t change = near ? -steep_oneway_rise(move, x + side * step, ground, side) : 0;
        while (!stands_at(move, x + side * step, ground + change)) {
            change = psi_next_nearest(change);
            if (change < -CLIFF) return found;
        }
        ground += change;
        if (step <= near) found.near_rise = y - ground;
    }
    found.rise = y - ground;
    return found;
}

int32_t psi_slide_direction(const psi_mover *move, int32_t x, int32_t y) {
    const double angle = move->options.slide_angle;
    if (!(angle > 0 && angle < 90)) return 0;
    const psi_mover quiet = psi_unwatched(move);
    if (!stands_at(&quiet, x, y)) return 0;
    /* The margin keeps a slope of exactly the angle walkable, however the division rounds. */
    const double limit = ps_dsin(angle) / ps_dcos(angle) + 1e-9;
    const int32_t near = psi_ceil(1 / limit);
    const survey left = look(&quiet, x, y, -1, near), right = look(&quiet, x, y, 1, near);
    for (int32_t down = -1; down <= 1; down += 2) {
        const survey below = down < 0 ? left : right, above = down < 0 ? right : left;
        /* Falling away on one side and rising on the other: not a ledge, a peak or a foot. */
        if (below.near_rise < 0 && above.near_rise > 0 &&
            (double)psi_max(above.rise, -below.rise) / PSI_SURVEY_SPAN > limit)
            return down;
    }
    return 0;
}

int32_t psi_survey_rise(const psi_mover *move, int32_t side) {
    const psi_mover quiet = psi_unwatched(move);
    const int32_t x = move->at.x, y = move->at.y;
    return stands_at(&quiet, x, y) ? look(&quiet, x, y, side, 0).rise : 0;
}

double psi_speed_on_slope(const psi_mover *move) {
    const ps_move_options *options = &move->options;
    const ps_motion at = move->at;
    if (at.vy < 0 || options->top_down) return at.vx;
    const int32_t down = psi_slide_direction(move, at.x, at.y);
    if (down && !(at.vx * down > options->slide_speed)) return down * options->slide_speed;
    if (!(options->uphill > 0) || at.vx == 0) return at.vx;
    return psi_speed_uphill(at.vx, options->uphill, psi_survey_rise(move, ps_sign(at.vx)));
}
