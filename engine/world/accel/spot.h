/* An instance where it is, for the fast paths that ask about single steps from there. */
#ifndef PSI_WORLD_ACCEL_SPOT_H
#define PSI_WORLD_ACCEL_SPOT_H

#include "world/accel/solids.h"

typedef struct {
    ps_world *world;
    psi_slot *slot;
    /* Its place in the dilation. Without one `column` is NULL. */
    const uint64_t *column;
    uint32_t row, run;
    bool may_have_oneway; /* terrain, within PSI_MARGIN */
} psi_spot;

static inline uint32_t psi_spot_layers(const psi_spot *spot) {
    return spot->slot->self.move.layers & PS_ALL_LAYERS;
}

/* Its bounding box, and so many pixels round that. */
static inline ps_rect psi_spot_area(const psi_spot *spot, int32_t reach) {
    const ps_rect box = spot->slot->cached_mask->box;
    const ps_instance *self = &spot->slot->self;
    return (ps_rect){self->x + box.x - reach, self->y + box.y - reach, box.w + 2 * reach,
                     box.h + 2 * reach};
}

static inline const ps_type *psi_solid_type_of(const ps_move_request *request) {
    return request ? request->solid_type : NULL;
}

/* spot.c. False when only the plain code will do. */
bool psi_find_spot(psi_spot *spot, ps_world *world, const ps_instance *self,
                   const ps_move_request *request);
/* Whether its mask would meet the terrain, or an instance, so far from where it is. */
bool psi_spot_meets_terrain(const psi_spot *spot, int32_t dx, int32_t dy);
bool psi_spot_meets(const psi_spot *spot, const psi_near_solid *other, int32_t dx, int32_t dy);
bool psi_spot_has_oneway(const psi_spot *spot, int32_t reach);

static PSI_INLINE bool psi_suits_spot(const ps_world *world, const ps_instance *self,
                                      const ps_move_request *request) {
    enum { SAFE = PS_MAX_COORD - PS_MAX_SPEED };
    const psi_slot *slot = psi_slot_of(self);
    return !world->plain && !(request && request->filter) && !slot->blocks &&
           !self->move.centre_foot && psi_cached_mask_fits(slot) &&
           (uint32_t)self->x + SAFE <= 2 * SAFE && (uint32_t)self->y + SAFE <= 2 * SAFE;
}

/* `tile` is the one for (u, v), in the dilation's own coordinates. */
static PSI_INLINE psi_spot psi_spot_in(ps_world *world, psi_slot *slot, const psi_tile *tile,
                                       uint32_t u, uint32_t v) {
    return (psi_spot){world,
                      slot,
                      &tile->columns[u % PSI_TILE_W + PSI_MARGIN],
                      v % PSI_TILE_H + PSI_TILE_ABOVE,
                      (1U << slot->cached_mask->view.run) - 1,
                      tile->ledges || tile->unusual};
}

/* psi_spot_meets_terrain, for a spot with a column, and within PSI_MARGIN. */
static inline bool psi_spot_bit(const psi_spot *spot, int32_t dx, int32_t dy) {
    return spot->column[dx] >> (spot->row + (uint32_t)dy) & spot->run;
}

/* Whether its event is running, and can move no other instance unseen. */
static inline bool psi_is_only_actor(const ps_world *world, const psi_slot *slot) {
    const psi_call *call = world->call;
    return call && call->slot == slot && call->alone && !call->other && !world->accel.touched.count;
}

static inline bool psi_keeps_neighbours(const ps_world *world, const psi_slot *slot) {
    const psi_neighbour_cache *cache = &world->accel.neighbours;
    return cache->of == slot && psi_is_only_actor(world, slot) &&
           cache->event == (int32_t)world->call->event && cache->layers == slot->self.move.layers;
}

static inline bool psi_rect_holds(ps_rect outer, ps_rect inner) {
    return inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w && inner.y >= outer.y &&
           inner.y + inner.h <= outer.y + outer.h;
}

/* Whether it is known already that an area has no instance that could stop it. */
static PSI_INLINE bool psi_is_clear(const psi_spot *spot, const ps_type *solid_type, ps_rect area) {
    const ps_world *world = spot->world;
    if (!solid_type && !world->lists[PSI_SOLID_LIST].count) return true;
    const psi_neighbours *near = &world->accel.neighbours.lists[solid_type != NULL];
    return psi_keeps_neighbours(world, spot->slot) && near->solid_type == solid_type &&
           psi_rect_holds(near->clear, area);
}

/* The usual case, which calls nothing: a spot with a column, and with nothing but solid terrain
 * within `reach`. */
static PSI_INLINE bool psi_find_clear_spot(psi_spot *spot, ps_world *world, const ps_instance *self,
                                           const ps_move_request *request, int32_t reach) {
    if (PSI_UNLIKELY(!psi_suits_spot(world, self, request))) return false;
    psi_slot *slot = psi_slot_of(self);
    const psi_dilation_view *view = &slot->cached_mask->view;
    if (PSI_UNLIKELY(
            !psi_dilation_is_current(world->terrain, view, self->move.layers & PS_ALL_LAYERS)))
        return false;
    const uint32_t u = (uint32_t)(self->x + view->dx), v = (uint32_t)(self->y + view->dy);
    const psi_tile *tile = psi_dilation_built_tile(view->dilation, u, v);
    if (PSI_UNLIKELY(!tile)) return false;
    *spot = psi_spot_in(world, slot, tile, u, v);
    return !spot->may_have_oneway &&
           psi_is_clear(spot, psi_solid_type_of(request), psi_spot_area(spot, reach));
}

#endif
