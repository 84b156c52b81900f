#include "world/accel/solids.h"

static void add_solid(ps_world *world, const psi_slot *slot, psi_slot *other) {
    if (other != slot && other->self.move.layers & slot->self.move.layers)
        (void)PSI_PUSH(world->spare_obstacles, psi_obstacle_of(world, other),
                       psi_error_slot(world));
}

psi_obstacles psi_solids_in(ps_world *world, const psi_slot *slot, ps_rect area) {
    psi_grid *grid = &world->accel.solids;
    world->spare_obstacles.count = 0;
    if (!world->lists[PSI_SOLID_LIST].count ||
        !(psi_solid_map_is_current(world) || psi_grid_catch_up(world, true)))
        return world->spare_obstacles;
    if (psi_solid_map_serves(&grid->solid_map, slot->cached_mask->box, area)) {
        grid->solid_map.answers++;
        const psi_entry *entry = psi_solid_map_chain(&grid->solid_map, area);
        for (; entry->slot; entry = &grid->solid_map.entries.items[entry->next])
            if (psi_overlap(entry->box, area)) add_solid(world, slot, entry->slot);
        return world->spare_obstacles;
    }
    const size_t first = world->found.count;
    psi_find_solids(world, area);
    for (size_t i = first; i < world->found.count; i++)
        add_solid(world, slot, world->found.items[i]);
    world->found.count = first;
    psi_solid_map_miss(&grid->solid_map, slot->cached_mask->box, area, grid->entries.items,
                       grid->entries.count, world->terrain->bounds);
    return world->spare_obstacles;
}
