/* Turning velocity into the whole pixels of one move, and the options that change how. */
#include "physics/gather.h"
#include "pixelstep/math.h"

#include <math.h>

/* An axis that is blocked loses its remainder, and must not take the other's with it. */
static bool is_free_on_both_axes(const psi_mover *move) {
    const ps_motion *at = &move->at;
    const psi_mover quiet = psi_unwatched(move);
    return psi_can_step(&quiet, at->x, at->y, (psi_ivec){ps_sign(at->vx), 0}) &&
           psi_can_step(&quiet, at->x, at->y, (psi_ivec){0, ps_sign(at->vy)});
}

psi_ivec psi_gather_both(psi_mover *move, double vx) {
    const ps_move_options *options = &move->options;
    if (options->steady && psi_is_diagonal(&move->at) && is_free_on_both_axes(move))
        psi_share_remainders(&move->at);
    ps_motion after = move->at;
    const ps_vec speed = {vx * (1 - move->slowing.x), after.vy * (1 - move->slowing.y)};
    psi_ivec pixels;
    if (options->even_speed && options->top_down) {
        pixels.x = psi_gather_with_debt(&after.cx, speed.x);
        pixels.y = psi_gather_with_debt(&after.cy, speed.y);
    } else {
        pixels.x = psi_gather(&after.cx, speed.x + move->carrier_speed) - move->carrier_pixels;
        pixels.y = psi_gather(&after.cy, speed.y);
    }
    /* The watcher hears the speed that counts, which a slope, a load or a carrier may have changed.
     */
    move->at.vx = speed.x + move->carrier_speed - move->carrier_pixels;
    move->at.vy = speed.y;
    move->stage = PS_STAGE_GATHER;
    psi_emit_probe(move, PS_PROBE_GATHER, pixels.x, pixels.y, false);
    move->at = after;
    return pixels;
}

static void charge(int32_t *to_go, double *remainder, double pixels) {
    *remainder -= pixels;
    while (*to_go && *remainder * psi_sign(*to_go) < -0.5) {
        *remainder += psi_sign(*to_go);
        *to_go -= psi_sign(*to_go);
    }
}

void psi_charge_slant(ps_motion *at, psi_ivec *to_go, ps_vec heading, psi_ivec ahead,
                      int32_t aside) {
    const double speed = sqrt(heading.x * heading.x + heading.y * heading.y);
    if (!(speed > 0)) return;
    const double frames = sqrt(1 + aside * aside) / speed;
    /* The pixel ahead is paid for already, and an axis that has been stopped owes nothing. */
    if (at->vx != 0) charge(&to_go->x, &at->cx, frames * heading.x - ahead.x);
    if (at->vy != 0) charge(&to_go->y, &at->cy, frames * heading.y - ahead.y);
}
