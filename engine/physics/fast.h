/* The fast path. It gives the plain loop's result to the bit, or declines and changes nothing. */
#ifndef PSI_FAST_H
#define PSI_FAST_H

#include "physics/field.h"
#include "physics/mover.h"

#include <math.h>

/* Whether the options ask for nothing that only the plain loop does. */
static inline bool psi_fast_allows(const ps_move_options *options) {
    return !(options->corner | (int32_t)options->gaps | options->centre_foot | options->top_down |
             options->drop | (options->uphill != 0) | (options->slide_angle != 0));
}

/* The commonest move of all, a short walk over gentle ground, is two reads of a table. */
static inline bool psi_fast_walk(const psi_field_view *view, ps_motion *motion, bool classic,
                                 ps_moved *moved) {
    const double sum_x = motion->cx + motion->vx, sum_y = motion->cy + motion->vy;
    const double whole_x = psi_nearest(sum_x), whole_y = psi_nearest(sum_y);
    /* NaN fails these too. */
    if (!(fabs(whole_x) <= PSI_MARGIN && fabs(motion->cx) <= 1 && fabs(motion->cy) <= 1 &&
          motion->vy >= 0 && whole_y >= 0 && motion->vy <= PS_MAX_SPEED / 2.0))
        return false;

    const uint32_t u = (uint32_t)motion->x + (uint32_t)view->dx;
    const uint32_t v = (uint32_t)motion->y + (uint32_t)view->dy;
    const psi_tile *tile = psi_field_tile(view->field, u, v);
    if (!tile) return false;
    const psi_walk *here = &tile->walk[u % PSI_TILE_W + PSI_MARGIN];
    const int32_t dx = (int32_t)whole_x,
                  floor = (int32_t)(v % PSI_TILE_H) + PSI_TILE_ABOVE + view->run;
    if (here->floor != floor || here->reach[dx > 0] < psi_abs(dx)) return false;

    const bool landed = whole_y > 0;
    const int32_t dy = here[dx].floor - floor;
    *moved = (ps_moved){.dx = dx, .dy = dy, .hit_floor = landed, .grounded = true};
    motion->x += dx;
    motion->y += dy;
    motion->cx = sum_x - whole_x;
    motion->cy = classic ? sum_y - whole_y : 0;
    const double after[] = {motion->vy, 0}; /* a branch here would be a coin toss */
    motion->vy = after[landed | !classic];
    return true;
}

/* Any move over solid terrain and solid boxes, reading a column of answers at a time. */
bool psi_fast_move(const psi_field_view *view, const ps_mask *mask, ps_motion *motion,
                   const ps_move_options *options, const ps_obstacle *obstacles,
                   size_t obstacle_count, ps_moved *moved);

/* Tries the fast path and then the plain loop. `view` may be stale or zeroed. */
ps_move_report psi_move(ps_terrain *terrain, const ps_mask *mask, psi_field_view *view,
                        ps_motion *motion, const ps_move_options *options,
                        const ps_move_extras *extras, bool want_contacts);

#endif
