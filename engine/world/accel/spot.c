#include "world/accel/spot.h"

/* A mask that changes sooner, as one that turns does, is not worth dilating for. */
enum { FEELS_BEFORE_DILATING = 256 };

static const psi_tile *tile_at(const psi_spot *spot, uint32_t u, uint32_t v) {
    psi_cached_mask *shape = spot->slot->cached_mask;
    return psi_dilation_is_current(spot->world->terrain, &shape->view, psi_spot_layers(spot))
               ? psi_dilation_tile(shape->view.dilation, u, v)
               : NULL;
}

bool psi_find_spot(psi_spot *spot, ps_world *world, const ps_instance *self,
                   const ps_move_request *request) {
    if (!psi_suits_spot(world, self, request)) return false;
    *spot = (psi_spot){world, psi_slot_of(self), .may_have_oneway = true};
    psi_cached_mask *shape = spot->slot->cached_mask;
    psi_dilation_view *view = &shape->view;
    if (!psi_dilation_is_current(world->terrain, view, psi_spot_layers(spot))) {
        if (view->fleeting && ++shape->feels == FEELS_BEFORE_DILATING) view->fleeting = false;
        psi_dilation_find(world->terrain, shape->mask, psi_spot_layers(spot), view);
    }
    const uint32_t u = (uint32_t)(self->x + view->dx), v = (uint32_t)(self->y + view->dy);
    const psi_tile *tile = tile_at(spot, u, v);
    if (tile) *spot = psi_spot_in(world, spot->slot, tile, u, v);
    return true;
}

bool psi_spot_meets_terrain(const psi_spot *spot, int32_t dx, int32_t dy) {
    if (spot->column && psi_abs(dx) <= PSI_MARGIN && psi_abs(dy) <= PSI_MARGIN)
        return psi_spot_bit(spot, dx, dy);
    const psi_cached_mask *shape = spot->slot->cached_mask;
    const int32_t x = spot->slot->self.x + dx, y = spot->slot->self.y + dy;
    const uint32_t u = (uint32_t)(x + shape->view.dx), v = (uint32_t)(y + shape->view.dy);
    const psi_tile *tile = tile_at(spot, u, v);
    if (!tile)
        return psi_terrain_meets(spot->world->terrain, psi_spot_layers(spot), shape->mask, x, y);
    const psi_spot there = psi_spot_in(spot->world, spot->slot, tile, u, v);
    return psi_spot_bit(&there, 0, 0);
}

bool psi_spot_meets(const psi_spot *spot, const psi_near_solid *other, int32_t dx, int32_t dy) {
    const psi_slot *slot = spot->slot;
    return psi_overlap(other->box, psi_rect_at(psi_spot_area(spot, 0), dx, dy)) &&
           ps_masks_meet(slot->cached_mask->mask, slot->self.x + dx, slot->self.y + dy, other->mask,
                         other->x, other->y);
}

bool psi_spot_has_oneway(const psi_spot *spot, int32_t reach) {
    return (spot->may_have_oneway || reach > PSI_MARGIN) &&
           psi_terrain_in_rect(spot->world->terrain, PSI_ONEWAY_PLANES, psi_spot_area(spot, reach));
}
