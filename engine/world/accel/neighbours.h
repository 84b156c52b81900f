/* The instances that can stop one whose event is running. What rolls asks many times in an event,
 * and nothing else moves meanwhile, so one search serves for all. */
#ifndef PSI_WORLD_ACCEL_NEIGHBOURS_H
#define PSI_WORLD_ACCEL_NEIGHBOURS_H

#include "assets/slot.h"

enum { PSI_MOST_NEIGHBOURS = 32 };

typedef struct {
    ps_rect box;
    const ps_mask *mask;
    int32_t x, y;
    bool oneway, pushable;
} psi_near_solid;

typedef struct {
    const ps_type *solid_type;
    ps_rect area;  /* empty when it has not been searched */
    ps_rect clear; /* a part of that which has none of them */
    size_t count;
    psi_near_solid items[PSI_MOST_NEIGHBOURS];
} psi_neighbours;

typedef struct {
    const psi_slot *of; /* NULL when the searches no longer hold */
    int32_t event;
    uint32_t layers;
    psi_neighbours lists[2]; /* without a `solid_type`, and with one */
} psi_neighbour_cache;

/* Finds the solid instances, and those of `solid_type`, that are on its layers and whose boxes meet
 * an area; and perhaps some more. NULL when they are too many. They last until the next search. */
const psi_neighbours *psi_find_neighbours(ps_world *world, psi_slot *slot,
                                          const ps_type *solid_type, ps_rect area);

#endif
