/* The solid instances near a fast move: from the solid map when it can answer, else from the grid.
 */
#ifndef PSI_WORLD_ACCEL_SOLIDS_H
#define PSI_WORLD_ACCEL_SOLIDS_H

#include "world/nearby.h"

/* Whether the solid map can be trusted as it stands: game code holds no solid that it may have
 * moved. */
static inline bool psi_solid_map_is_current(const ps_world *world) {
    const psi_call *call = world->call;
    return world->accel.solids.state == PSI_GRID_CURRENT &&
           (!world->accel.dirty || (call && call->alone && call->slot && !call->slot->solid &&
                                    !world->accel.touched_solids));
}

/* Whether a move has more to do than to move it. */
static PSI_INLINE bool psi_has_business(const ps_world *world, const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    return slot->has_material || slot->blocks || slot->loaded || slot->pushing || slot->overtaken ||
           psi_may_have_role(self) || slot->mirrored != psi_is_mirrored(self) || world->drawing ||
           self->id == world->watched;
}

/* The solid instances in an area that stop `slot`, in no order. They last until the next search. */
psi_obstacles psi_solids_in(ps_world *world, const psi_slot *slot, ps_rect area);

/* False only when psi_solids_in would find none. */
static inline bool psi_any_solid_in(ps_world *world, const psi_slot *slot, ps_rect area) {
    psi_solid_map *solid_map = &world->accel.solids.solid_map;
    if (!psi_solid_map_serves(solid_map, slot->cached_mask->box, area) ||
        !psi_solid_map_is_current(world))
        return psi_solids_in(world, slot, area).count > 0;
    const psi_entry *entry = psi_solid_map_chain(solid_map, area);
    solid_map->answers++;
    bool any = false;
    do any |= psi_overlap(entry->box, area);
    while ((entry = &solid_map->entries.items[entry->next])->slot);
    return any;
}

#endif
