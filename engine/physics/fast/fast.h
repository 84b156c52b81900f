/* The fast path. It gives the plain loop's result to the bit, or declines and changes nothing. */
#ifndef PSI_PHYSICS_FAST_FAST_H
#define PSI_PHYSICS_FAST_FAST_H

#include "physics/fast/dilation.h"
#include "physics/mover.h"
#include "physics/options.h"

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

/* The column that a mask at (x, y) stands on, if a table has it. */
static inline psi_walk_cursor psi_find_walk_cursor(const psi_dilation_view *view, int32_t x,
                                                   int32_t y) {
    const uint32_t u = (uint32_t)x + (uint32_t)view->dx, v = (uint32_t)y + (uint32_t)view->dy;
    const psi_tile *tile = psi_dilation_built_tile(view->dilation, u, v);
    const psi_walk *walk = tile ? &tile->walk[u % PSI_TILE_W + PSI_MARGIN] : NULL;
    const int32_t floor = (int32_t)(v % PSI_TILE_H) + PSI_TILE_ABOVE + view->run;
    return (psi_walk_cursor){walk && walk->floor == floor ? walk : NULL, x, y};
}

/* Compilers pack a struct of flags a byte at a time, which costs a tenth of a walk. */
static inline void psi_report_walk(ps_moved *moved, int32_t dx, int32_t dy, bool landed,
                                   int32_t wall) {
    enum { FIRST = offsetof(ps_moved, hit_left) };
    _Static_assert(sizeof *moved == FIRST + sizeof(uint64_t), "its flags are one word");
#define PSI_FLAG(member) (psi_bytes_at(offsetof(ps_moved, member) - FIRST, 1) / UINT8_MAX)
    const uint64_t flags = PSI_FLAG(grounded) | landed * PSI_FLAG(hit_floor) |
                           (wall ? PSI_FLAG(hit_wall) : 0) | (wall < 0 ? PSI_FLAG(hit_left) : 0) |
                           (wall > 0 ? PSI_FLAG(hit_right) : 0);
#undef PSI_FLAG
    moved->dx = dx;
    moved->dy = dy;
    memcpy((char *)moved + FIRST, &flags, sizeof flags);
}

/* The commonest move of all, a short walk over gentle ground or up to a wall, is two reads of a
 * table. It declines ground that is steeper than `steepest`, which is 1 or 2, and without
 * `to_walls` a walk that meets one. */
static PSI_INLINE bool psi_fast_walk(psi_walk_cursor *walk_cursor, ps_motion *motion,
                                     const ps_move_options *options, int32_t steepest,
                                     bool to_walls, ps_moved *moved) {
    const bool classic = options->mover == PS_CLASSIC;
    const int32_t climb = classic ? 1 : options->climb;
    const double sum_x = motion->cx + motion->vx, sum_y = motion->cy + motion->vy;
    /* NaN fails these too. Within them nothing is past a limit, and nothing moves up. */
    if (!(sum_x * sum_x + motion->cx * motion->cx < 1 << 16 && motion->vy >= 0 && sum_y >= -0.5 &&
          sum_y + motion->vy < PS_MAX_SPEED / 2.0) ||
        climb < 1 || climb >= PSI_MARGIN)
        return false;
    const double whole_x = psi_nearest(sum_x);
    const psi_walk *here = walk_cursor->walk;
    const int32_t steep = psi_min(climb, steepest) - 1, wanted = (int32_t)whole_x;
    const int32_t left = here->reach[steep] % 16, right = here->reach[steep] / 16;
    int32_t dx = wanted;
    if (PSI_UNLIKELY(!here->floor || dx < -left || dx > right)) {
        if (!to_walls || !(here->walls >> (2 * steep + (dx > 0)) & 1) || climb > steepest)
            return false;
        dx = psi_clamp(dx, -left, right);
    }

    const bool landed = sum_y > 0.5;
    const int32_t dy = here[dx].floor - here->floor;
    psi_report_walk(moved, dx, dy, landed, dx != wanted ? wanted : 0);
    motion->x += dx;
    motion->y += dy;
    *walk_cursor = (psi_walk_cursor){&here[dx], motion->x, motion->y};
    motion->cx = sum_x - whole_x;
    motion->cy = classic ? sum_y - psi_nearest(sum_y) : 0;
    motion->vy = classic ? psi_zero_if(landed, motion->vy) : 0;
    if (PSI_UNLIKELY(dx != wanted)) {
        motion->vx = 0;
        if (!classic) motion->cx = 0;
    }
    return true;
}

/* The most pixels up or down for one across. It is wrong only where the fast path declines. */
static inline int32_t psi_fast_climb(const ps_move_options *options) {
    return options->mover == PS_CLASSIC ? 1 : options->climb & (PSI_MARGIN - 1);
}

/* Where a solid could have changed a walk: all that it can have passed through or stood on, from
 * where its box was, and the one-way surfaces that it might have stepped up onto. */
static inline ps_rect psi_walk_reach(ps_rect box, ps_moved moved, const ps_move_options *options) {
    const int32_t climb = psi_fast_climb(options), slope = psi_abs(moved.dx) * psi_min(climb, 2);
    const int32_t above = (slope - moved.dy) / 2 + psi_max(climb - box.h, 0);
    return (ps_rect){box.x + psi_min(moved.dx, 0), box.y - above, box.w + psi_abs(moved.dx),
                     above + box.h + (slope + moved.dy) / 2 + 1};
}

/* All that psi_fast_move can touch or look at. */
static inline ps_rect psi_fast_reach(ps_rect box, const ps_motion *motion,
                                     const ps_move_options *options) {
    ps_motion at = psi_clamp_motion(*motion);
    const int32_t dx = psi_gather(&at.cx, at.vx), dy = psi_gather(&at.cy, at.vy);
    const int32_t climb = psi_fast_climb(options), below = psi_abs(dx) * climb + 1,
                  above = below + climb;
    return (ps_rect){at.x + box.x + psi_min(dx, 0), at.y + box.y + psi_min(dy, 0) - above,
                     box.w + psi_abs(dx), above + box.h + psi_abs(dy) + below};
}

/* Any move over terrain and among boxes, reading a column of answers at a time. */
bool psi_fast_move(const psi_dilation_view *view, const ps_mask *mask, ps_motion *motion,
                   const ps_move_options *options, const ps_obstacle *obstacles,
                   size_t obstacle_count, ps_moved *moved);

/* A smooth move with any options that passes nothing. It works on a mover that has been started. */
bool psi_fast_sky(psi_mover *move);

typedef struct {
    bool embedded; /* it meets a solid where it is */
    bool grounded; /* it cannot step down */
} psi_stance;

bool psi_fast_stance(const psi_dilation_view *view, const ps_mask *mask, int32_t x, int32_t y,
                     const ps_move_options *options, const ps_obstacle *obstacles,
                     size_t obstacle_count, psi_stance *stance);

/* Tries the fast path and then the plain loop. `view` may be stale or zeroed. */
ps_move_report psi_move(ps_terrain *terrain, const ps_mask *mask, psi_dilation_view *view,
                        ps_motion *motion, const ps_move_options *options,
                        const ps_move_extras *extras, bool want_contacts);

#endif
