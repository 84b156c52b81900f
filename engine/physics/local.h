/* A mover's local frame, in which gravity is down. The plain loops work in it, and what they ask of
 * terrain and masks is turned back into the room's. */
#ifndef PSI_PHYSICS_LOCAL_H
#define PSI_PHYSICS_LOCAL_H

#include "base/support.h"
#include "pixelstep/move.h"

/* A place, or a step of one pixel along one axis. */
typedef struct {
    int32_t x, y;
} psi_ivec;

#define PSI_UP ((psi_ivec){0, -1})
#define PSI_DOWN ((psi_ivec){0, 1})

static inline bool psi_is_within_limits(psi_ivec at) {
    return at.x == psi_coord(at.x) && at.y == psi_coord(at.y);
}

/* From the room to the local frame, x and y are swapped first, and then y is negated. */
static inline bool psi_swaps(ps_gravity gravity) { return gravity >= PS_GRAVITY_RIGHT; }
static inline bool psi_negates(ps_gravity gravity) { return gravity & 1; }

static inline ps_gravity psi_gravity_of(const ps_move_options *options) {
    if (options->mover == PS_CLASSIC) return PS_GRAVITY_DOWN;
    return (ps_gravity)psi_min(options->gravity_direction, PS_GRAVITY_LEFT);
}

/* For origins and steps. A pixel is a square, and goes by psi_pixel_to_room. */
static inline psi_ivec psi_to_local(ps_gravity gravity, psi_ivec at) {
    if (psi_swaps(gravity)) at = (psi_ivec){at.y, at.x};
    return (psi_ivec){at.x, psi_negates(gravity) ? -at.y : at.y};
}

static inline psi_ivec psi_to_room(ps_gravity gravity, psi_ivec at) {
    if (psi_negates(gravity)) at.y = -at.y;
    return psi_swaps(gravity) ? (psi_ivec){at.y, at.x} : at;
}

static inline psi_ivec psi_pixel_to_room(ps_gravity gravity, int32_t x, int32_t y) {
    return psi_to_room(gravity, (psi_ivec){x, y + psi_negates(gravity)});
}

static inline ps_rect psi_rect_to_local(ps_gravity gravity, ps_rect rect) {
    if (psi_swaps(gravity)) rect = (ps_rect){rect.y, rect.x, rect.h, rect.w};
    if (psi_negates(gravity)) rect.y = -rect.y - rect.h;
    return rect;
}

static inline ps_rect psi_rect_to_room(ps_gravity gravity, ps_rect rect) {
    if (psi_negates(gravity)) rect.y = -rect.y - rect.h;
    return psi_swaps(gravity) ? (ps_rect){rect.y, rect.x, rect.h, rect.w} : rect;
}

/* Subtracting from 0 never makes a negative zero. */
static inline ps_vec psi_vec_to_local(ps_gravity gravity, ps_vec vector) {
    if (psi_swaps(gravity)) vector = (ps_vec){vector.y, vector.x};
    return (ps_vec){vector.x, psi_negates(gravity) ? 0 - vector.y : vector.y};
}

static inline ps_vec psi_vec_to_room(ps_gravity gravity, ps_vec vector) {
    if (psi_negates(gravity)) vector.y = 0 - vector.y;
    return psi_swaps(gravity) ? (ps_vec){vector.y, vector.x} : vector;
}

static inline ps_motion psi_swapped(ps_motion m) {
    return (ps_motion){m.y, m.x, m.vy, m.vx, m.cy, m.cx};
}

static inline ps_motion psi_negated(ps_motion m) {
    return (ps_motion){m.x, -m.y, m.vx, 0 - m.vy, m.cx, 0 - m.cy};
}

static inline ps_motion psi_motion_to_local(ps_gravity gravity, ps_motion motion) {
    if (psi_swaps(gravity)) motion = psi_swapped(motion);
    return psi_negates(gravity) ? psi_negated(motion) : motion;
}

static inline ps_motion psi_motion_to_room(ps_gravity gravity, ps_motion motion) {
    if (psi_negates(gravity)) motion = psi_negated(motion);
    return psi_swaps(gravity) ? psi_swapped(motion) : motion;
}

#endif
