#include "world/nearby.h"
#include "world/order.h"

#include <stdlib.h>

ps_obstacle psi_obstacle_of(ps_world *world, psi_slot *slot) {
    const ps_instance *self = &slot->self;
    return (ps_obstacle){.mask = psi_cached_mask_of(world, slot)->mask,
                         .x = psi_coord(self->x),
                         .y = psi_coord(self->y),
                         .id = self->id,
                         .oneway = self->oneway,
                         .wall = slot->blocks};
}

psi_stance_on psi_probe_stance(ps_world *world, psi_slot *body, ps_obstacle solid) {
    const ps_move_extras extras = solid.mask
                                      ? (ps_move_extras){&solid, 1, .terrain_response = PS_IGNORE}
                                      : (ps_move_extras){.terrain_response = PS_SLIDE};
    const psi_mover alone = psi_mover_for(world, body, &extras);
    if (psi_solid(&alone, alone.at.x, alone.at.y)) return PSI_OVERLAPPING;
    return psi_can_step(&alone, alone.at.x, alone.at.y, PSI_DOWN) ? PSI_APART : PSI_RIDING;
}

/* Since no body may enter a blocking one, a blocking one cannot enter any that it is clear of. */
static bool keeps_out_of(ps_world *world, psi_slot *slot, psi_slot *other) {
    if (!slot->blocks || slot->self.oneway || !other->moves) return false;
    if (other->solid && !(other->blocks && other->self.oneway)) return false;
    if (other->leading) return true; /* it may be a pixel inside, having just pushed */
    const ps_obstacle own = psi_obstacle_of(world, slot);
    return psi_stance_against(world, other, &own) != PSI_OVERLAPPING;
}

psi_nearby psi_nearby_begin(ps_world *world, psi_slot *slot, psi_ivec reach,
                            const ps_move_request *request) {
    /* The list is taken, not borrowed, since a filter may start a move of its own. */
    psi_nearby nearby = {world->spare_obstacles, ps_default_move_extras()};
    world->spare_obstacles = world->idle_obstacles.count
                                 ? world->idle_obstacles.items[--world->idle_obstacles.count]
                                 : (psi_obstacles){0};
    nearby.obstacles.count = 0;

    const bool filtered = request && request->filter;
    const ps_type *solid_type = request ? request->solid_type : NULL;
    const size_t first = world->found.count;
    const ps_rect area = psi_nearby_area(world, slot, reach);
    psi_find_solids(world, area);
    if (filtered || solid_type || slot->blocks) psi_find_others(world, area);
    psi_sort_found(world, first);
    for (size_t i = first, end = world->found.count; i < end; i++) {
        psi_slot *other = world->found.items[i];
        if (other == slot || !other->alive || other->alongside) continue;
        const bool mutual = keeps_out_of(world, slot, other);
        const uint32_t layers = slot->self.move.layers;
        const bool stops =
            mutual ? other->self.move.layers & layers : psi_stops(other, solid_type, layers);
        ps_response response = stops ? PS_SLIDE : PS_IGNORE;
        if (filtered) response = request->filter(world, &slot->self, psi_touch(world, other));
        if (response == PS_IGNORE) continue;
        ps_obstacle obstacle = psi_obstacle_of(world, other);
        obstacle.response = response;
        obstacle.oneway &= !mutual;
        obstacle.wall |= mutual;
        if (!PSI_PUSH(nearby.obstacles, obstacle, psi_error_slot(world))) break;
    }
    world->found.count = first;

    if (filtered) nearby.extras.terrain_response = request->filter(world, &slot->self, NULL);
    nearby.extras.obstacles = nearby.obstacles.items;
    nearby.extras.obstacle_count = nearby.obstacles.count;
    return nearby;
}

void psi_nearby_end(ps_world *world, psi_nearby *nearby) {
    const psi_obstacles spare = world->spare_obstacles;
    if (spare.items && !PSI_PUSH(world->idle_obstacles, spare, NULL)) free(spare.items);
    world->spare_obstacles = nearby->obstacles;
}

psi_mover psi_mover_for(ps_world *world, psi_slot *slot, const ps_move_extras *extras) {
    return psi_mover_start(world->terrain, psi_cached_mask_of(world, slot)->mask,
                           psi_motion_of(&slot->self), &slot->self.move, extras);
}
