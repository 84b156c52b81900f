/* The short ways through ps_move, ps_grounded and ps_embedded, for an instance that needs nothing
 * but the fast path. Whatever they cannot do goes to motion.c. */
#include "world/nearby.h"

#define OUT_OF_LINE __attribute__((noinline))

enum { NO_SOLIDS = INT32_MAX };

/* Whether the instance's shape has a field, which is then up to date. */
static bool find_field(ps_world *world, psi_slot *slot) {
    psi_shape *shape = psi_shape_of(world, slot);
    const uint32_t layers = slot->self.move.layers & PS_ALL_LAYERS;
    if (world->plain || !psi_fast_allows(&slot->self.move)) return false;
    if (!psi_field_is_current(world->terrain, &shape->view, layers))
        psi_field_find(world->terrain, shape->mask, layers, &shape->view);
    return shape->view.field != NULL;
}

static OUT_OF_LINE ps_moved move_quickly(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    const psi_shape *shape = slot->shape;
    ps_motion motion = psi_motion_of(self);
    psi_obstacles near = {0};
    if (world->lists[PSI_SOLID_LIST].count)
        near = psi_solids_in(world, slot, psi_fast_reach(shape->box, &motion, &self->move));
    ps_moved moved;
    if (!psi_fast_move(&shape->view, shape->mask, &motion, &self->move, near.items, near.count,
                       &moved))
        return psi_move_fully(world, slot);
    psi_set_motion(self, motion);
    return moved;
}

/* Changes nothing when it fails. `clear` is how far around it there is known to be no solid. */
static PSI_INLINE bool walk(ps_world *world, psi_slot *slot, int32_t clear, ps_moved *moved) {
    ps_instance *self = &slot->self;
    ps_motion motion = psi_motion_of(self);
    psi_footing footing = slot->footing;
    if (!psi_fast_walk(&footing, &motion, &self->move, moved)) return false;
    if (clear != NO_SOLIDS && psi_abs(moved->dx) + (self->move.climb & (PSI_MARGIN - 1)) >= clear &&
        (clear || psi_solids_in(world, slot,
                                psi_walk_reach(slot->shape->box, self->x, self->y, moved->dx,
                                               self->move.climb))
                      .count))
        return false;
    psi_set_motion(self, motion);
    slot->footing = footing;
    return true;
}

static OUT_OF_LINE ps_moved find_footing_and_move(ps_world *world, psi_slot *slot) {
    const ps_instance *self = &slot->self;
    const bool flipped = slot->facing != (self->xscale < 0 ? -1 : 1);
    slot->footing.walk = NULL;
    if (flipped || slot->pinned || world->drawing || self->id == world->watched ||
        !find_field(world, slot))
        return psi_move_fully(world, slot);
    slot->moves = true;
    slot->layers = (uint8_t)self->move.layers;
    /* A mask that changes with the sprite's frame has to find its footing each time. */
    slot->edition = world->terrain->cache->edition - (slot->shape->frame >= 0);
    slot->footing = psi_find_footing(&slot->shape->view, self->x, self->y);
    ps_moved moved;
    if (slot->footing.walk &&
        walk(world, slot, world->lists[PSI_SOLID_LIST].count ? 0 : NO_SOLIDS, &moved))
        return moved;
    return move_quickly(world, slot);
}

/* These two are apart, so that a walk with no solid near pays nothing for asking about them. */
static OUT_OF_LINE ps_moved walk_near_solids(ps_world *world, psi_slot *slot) {
    ps_moved moved;
    return walk(world, slot, 0, &moved) ? moved : find_footing_and_move(world, slot);
}

static OUT_OF_LINE ps_moved walk_among_solids(ps_world *world, psi_slot *slot) {
    const psi_cover *cover = &world->grids[1].cover;
    ps_moved moved;
    if (cover->fresh && psi_cover_is_current(world, slot) &&
        !psi_cover_may_be_near(cover, psi_rect_at(slot->shape->box, slot->self.x, slot->self.y)) &&
        walk(world, slot, PSI_NEAR, &moved))
        return moved;
    return walk_near_solids(world, slot);
}

/* Game code may have written to any of the instance's variables since its last move. */
static PSI_INLINE bool keeps_footing(const ps_world *world, const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    return slot->footing.walk && slot->footing.x == self->x && slot->footing.y == self->y &&
           slot->edition == world->terrain->cache->edition &&
           slot->layers == (uint8_t)self->move.layers && psi_shape_has_key_of(slot->shape, self) &&
           psi_fast_allows(&self->move) && !world->drawing;
}

ps_moved ps_move(ps_world *world, ps_instance *self) {
    psi_slot *slot = psi_slot_of(self);
    if (PSI_UNLIKELY(!keeps_footing(world, slot))) return find_footing_and_move(world, slot);
    if (world->lists[PSI_SOLID_LIST].count) return walk_among_solids(world, slot);
    ps_moved moved;
    if (PSI_UNLIKELY(!walk(world, slot, NO_SOLIDS, &moved)))
        return find_footing_and_move(world, slot);
    return moved;
}

static bool blocked(ps_world *world, const ps_instance *self, bool below) {
    psi_slot *slot = psi_slot_of(self);
    if (!find_field(world, slot)) return psi_blocked(world, slot, below);
    const psi_shape *shape = slot->shape;
    const psi_obstacles near =
        psi_solids_in(world, slot, psi_rect_grow(psi_box_of(world, slot), 0, PSI_MARGIN));
    bool answer;
    return psi_fast_blocked(&shape->view, shape->mask, self->x, self->y, &self->move, near.items,
                            near.count, below, &answer)
               ? answer
               : psi_blocked(world, slot, below);
}

bool ps_grounded(ps_world *world, const ps_instance *self) { return blocked(world, self, true); }

bool ps_embedded(ps_world *world, const ps_instance *self) { return blocked(world, self, false); }
