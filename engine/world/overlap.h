/* Every query is one search: a region, which is a mask or an area, against a target. */
#ifndef PSI_WORLD_OVERLAP_H
#define PSI_WORLD_OVERLAP_H

#include "physics/ray.h"
#include "pixelstep/query.h"
#include "world/accel/accel.h"

typedef struct {
    ps_area_kind kind;
    const ps_mask *mask; /* in place of the area, with its origin at (x, y) */
    int32_t x, y;        /* where distances are measured from */
    ps_vec from, to;
    double radius;
    ps_rect bounds;
    const psi_slot *caller;
} psi_region;

psi_region psi_region_of_area(ps_area area);
psi_region psi_region_of_place(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* What a region is tested against: terrain, or else an instance's mask or box. */
typedef struct {
    const ps_terrain *terrain;
    uint32_t layers;
    bool fast; /* terrain, in a world that is not plain */
    const ps_mask *mask;
    ps_mask box;
    int32_t x, y;
    ps_rect bounds;
} psi_collider;

psi_collider psi_terrain_collider(const ps_world *world, const psi_region *by,
                                  const ps_target *target);
psi_collider psi_instance_collider(ps_world *world, psi_slot *slot, bool as_box);

/* Whether the psi_collider in `context` has a pixel. */
bool psi_collider_has(const void *context, int32_t x, int32_t y);
bool psi_cast_at(const psi_region *by, const psi_collider *it, psi_ray_hit *hit);
bool psi_region_meets(const psi_region *by, const psi_collider *it);

/* Whether an instance passes the target's conditions, wherever it is. */
bool psi_is_wanted(const psi_region *by, const ps_target *target, const psi_slot *slot);

/* The instances that the region meets, oldest first. They last until the next search. */
psi_slot **psi_overlapping(ps_world *world, const psi_region *by, const ps_target *target,
                           size_t *count);

#endif
