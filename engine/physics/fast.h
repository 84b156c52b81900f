/* The fast path. It gives the plain loop's result to the bit, or declines and changes nothing. */
#ifndef PSI_FAST_H
#define PSI_FAST_H

#include "physics/field.h"
#include "physics/mover.h"

#include <math.h>
#include <string.h>

/* For conditions that are a coin toss, where a branch would often be guessed wrong. */
static inline double psi_zero_if(bool condition, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= (uint64_t)condition - 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* Whether the options ask for nothing that only the plain loop does. */
static inline bool psi_fast_allows(const ps_move_options *options) {
    uint64_t uphill, slide_angle;
    memcpy(&uphill, &options->uphill, sizeof uphill);
    memcpy(&slide_angle, &options->slide_angle, sizeof slide_angle);
    return !(uphill | slide_angle | options->gaps |
             (uint8_t)(options->centre_foot | options->top_down | options->drop));
}

/* The column that a mask at (x, y) stands on, if a table has it. */
static inline psi_footing psi_find_footing(const psi_field_view *view, int32_t x, int32_t y) {
    const uint32_t u = (uint32_t)x + (uint32_t)view->dx, v = (uint32_t)y + (uint32_t)view->dy;
    const psi_tile *tile = psi_field_built_tile(view->field, u, v);
    const psi_walk *walk = tile ? &tile->walk[u % PSI_TILE_W + PSI_MARGIN] : NULL;
    const int32_t floor = (int32_t)(v % PSI_TILE_H) + PSI_TILE_ABOVE + view->run;
    return (psi_footing){walk && walk->floor == floor ? walk : NULL, x, y};
}

/* The commonest move of all, a short walk over gentle ground, is two reads of a table. */
static PSI_INLINE bool psi_fast_walk(psi_footing *footing, ps_motion *motion,
                                     const ps_move_options *options, ps_moved *moved) {
    const bool classic = options->mover == PS_CLASSIC;
    const double sum_x = motion->cx + motion->vx, sum_y = motion->cy + motion->vy;
    /* NaN fails these too. Within them nothing is past a limit, and nothing moves up. */
    if (!(sum_x * sum_x + motion->cx * motion->cx < 1 << 16 && motion->vy >= 0 && sum_y >= -0.5 &&
          sum_y + motion->vy < PS_MAX_SPEED / 2.0) ||
        (!classic && (options->climb < 1 || options->climb >= PSI_MARGIN)))
        return false;
    const double whole_x = psi_nearest(sum_x);
    const int32_t dx = (int32_t)whole_x;
    const psi_walk *here = footing->walk;
    if (dx < -here->reach[0] || dx > here->reach[1]) return false;

    const bool landed = sum_y > 0.5;
    const int32_t dy = here[dx].floor - here->floor;
    *moved = (ps_moved){.dx = dx, .dy = dy, .hit_floor = landed, .grounded = true};
    motion->x += dx;
    motion->y += dy;
    *footing = (psi_footing){&here[dx], motion->x, motion->y};
    motion->cx = sum_x - whole_x;
    motion->cy = classic ? sum_y - psi_nearest(sum_y) : 0;
    motion->vy = classic ? psi_zero_if(landed, motion->vy) : 0;
    return true;
}

/* All that a walk from (x, y) can have touched or looked at. */
static inline ps_rect psi_walk_reach(ps_rect box, int32_t x, int32_t y, int32_t dx, int32_t climb) {
    const int32_t across = psi_abs(dx), above = across + (climb & (PSI_MARGIN - 1));
    return (ps_rect){x + box.x + psi_min(dx, 0), y + box.y - above, box.w + across,
                     above + box.h + across + 1};
}

/* All that psi_fast_move can touch or look at. */
static inline ps_rect psi_fast_reach(ps_rect box, const ps_motion *motion,
                                     const ps_move_options *options) {
    ps_motion at = psi_tame(*motion);
    const int32_t dx = psi_gather(&at.cx, at.vx), dy = psi_gather(&at.cy, at.vy);
    const int32_t climb =
        options->mover == PS_CLASSIC ? 1 : psi_clamp(options->climb, 0, PSI_MARGIN);
    const int32_t aside = psi_abs(dx) * climb + 1;
    return (ps_rect){at.x + box.x + psi_min(dx, 0), at.y + box.y + psi_min(dy, 0) - aside,
                     box.w + psi_abs(dx), box.h + psi_abs(dy) + 2 * aside};
}

/* Any move over terrain and among boxes, reading a column of answers at a time. */
bool psi_fast_move(const psi_field_view *view, const ps_mask *mask, ps_motion *motion,
                   const ps_move_options *options, const ps_obstacle *obstacles,
                   size_t obstacle_count, ps_moved *moved);

/* Whether the mask meets a solid where it is or, with `below`, cannot step down. */
bool psi_fast_blocked(const psi_field_view *view, const ps_mask *mask, int32_t x, int32_t y,
                      const ps_move_options *options, const ps_obstacle *obstacles,
                      size_t obstacle_count, bool below, bool *blocked);

/* Tries the fast path and then the plain loop. `view` may be stale or zeroed. */
ps_move_report psi_move(ps_terrain *terrain, const ps_mask *mask, psi_field_view *view,
                        ps_motion *motion, const ps_move_options *options,
                        const ps_move_extras *extras, bool want_contacts);

#endif
