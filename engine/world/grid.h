/* The broad phase. Instances are filed by their top left corner in hashed cells, on the level whose
 * cells are large enough for them. Solid instances have one grid and the rest another. A grid is
 * built when it is first asked, and dropped after a frame in which nobody asks.
 *
 * Game code moves instances by writing to them, so the grids look again at whatever it can have
 * reached: the instances of the running events, those lent to it, and between steps all of them. */
#ifndef PSI_GRID_H
#define PSI_GRID_H

#include "world/slot.h"

enum { PSI_GRID_LEVELS = 6 };

typedef struct {
    ps_rect box;
    int32_t next, previous; /* indices, or -1 */
    int32_t bucket;         /* -1 when it is in none */
    int32_t level;
} psi_proxy;

typedef struct {
    bool built, asked;
    PSI_ARRAY(int32_t) heads;
    int32_t members[PSI_GRID_LEVELS];
    int32_t widest[PSI_GRID_LEVELS], tallest[PSI_GRID_LEVELS];
} psi_grid;

void psi_grid_add(ps_world *world, psi_slot *slot);
void psi_grid_update(ps_world *world, psi_slot *slot);
void psi_grid_remove(ps_world *world, psi_slot *slot);
void psi_grid_drop(ps_world *world, bool solid);

/* Looks again at every instance in a grid that is built. */
void psi_grid_refresh(ps_world *world, bool solid);

/* Pushes onto world->found the instances of one grid whose boxes meet an area, in no order. */
void psi_grid_gather(ps_world *world, bool solid, ps_rect area);

/* Sorts world->found from `first` on, oldest first. */
void psi_sort_found(ps_world *world, size_t first);

#endif
