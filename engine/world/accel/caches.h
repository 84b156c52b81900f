/* The caches that a world owns. None is part of its state: each can be made again from the
 * instances. Code outside this folder uses them through accel.h alone. */
#ifndef PSI_WORLD_ACCEL_CACHES_H
#define PSI_WORLD_ACCEL_CACHES_H

#include "world/accel/contacts.h"
#include "world/accel/grid.h"
#include "world/accel/masks.h"
#include "world/accel/memo/memo.h"
#include "world/accel/nearest.h"
#include "world/accel/neighbours.h"
#include "world/accel/pairs.h"
#include "world/accel/sleepers.h"

typedef PSI_ARRAY(ps_obstacle) psi_obstacles;

typedef struct {
    /* The instances, besides its own, that the running event has been given pointers to. It may
     * have moved them. There is room for every instance. */
    psi_list touched;
    size_t touched_solids; /* so many at its start include every solid one */
    /* Whether a grid may need an update after the running event. It is false only in a phase that
     * runs no solid instance, until one is touched, made or destroyed, or a grid is built. */
    bool dirty;
    bool grid_changed; /* set whenever a grid files something */
    psi_grid others, solids;
    psi_pairs pairs;
    psi_sleepers sleepers;
    psi_mask_cache masks;
    psi_memo memo;
    psi_contact_cache contacts;
    psi_nearest_cache nearest;
    psi_neighbour_cache neighbours;
} psi_caches;

#endif
