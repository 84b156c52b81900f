/* The short ways through ps_move, ps_grounded and ps_embedded, for an instance that needs nothing
 * but the fast path. Whatever they cannot do goes to motion.c. */
#include "world/nearby.h"

#define OUT_OF_LINE __attribute__((noinline))

/* Whether the instance's shape has a field, which is then up to date. */
static PSI_INLINE bool find_field(ps_world *world, psi_slot *slot) {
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

typedef enum { NO_SOLIDS, FAR_FROM_SOLIDS, NEAR_SOLIDS } company;

/* Changes nothing when it fails. */
static PSI_INLINE bool walk(ps_world *world, psi_slot *slot, company with, ps_moved *moved) {
    ps_instance *self = &slot->self;
    ps_motion motion = psi_motion_of(self);
    psi_footing footing = slot->footing;
    if (!psi_fast_walk(&footing, &motion, &self->move, with == FAR_FROM_SOLIDS ? 1 : 2, moved))
        return false;
    if (with == NEAR_SOLIDS) {
        const ps_rect box = psi_rect_at(slot->shape->box, self->x, self->y);
        if (psi_solids_in(world, slot, psi_walk_reach(box, moved->dx, &self->move)).count)
            return false;
    }
    psi_set_motion(self, motion);
    slot->footing = footing;
    return true;
}

/* `tried` is where a walk has just failed from, or NULL. At a tile's edge there is a better place.
 */
static OUT_OF_LINE ps_moved find_footing_and_move(ps_world *world, psi_slot *slot,
                                                  const psi_walk *tried) {
    const ps_instance *self = &slot->self;
    const bool flipped = slot->facing != (self->xscale < 0 ? -1 : 1);
    slot->footing.walk = NULL;
    if (flipped || slot->pinned || world->drawing || self->id == world->watched ||
        !find_field(world, slot))
        return psi_move_fully(world, slot);
    if (!slot->moves) psi_note_mover(world, slot);
    slot->layers = (uint8_t)self->move.layers;
    /* A mask that changes with the sprite's frame has to find its footing each time. */
    slot->edition = world->terrain->cache->edition - (slot->shape->frame >= 0);
    slot->footing = psi_find_footing(&slot->shape->view, self->x, self->y);
    ps_moved moved;
    if (slot->footing.walk && slot->footing.walk != tried &&
        walk(world, slot, world->lists[PSI_SOLID_LIST].count ? NEAR_SOLIDS : NO_SOLIDS, &moved))
        return moved;
    return move_quickly(world, slot);
}

static OUT_OF_LINE ps_moved walk_near_solids(ps_world *world, psi_slot *slot) {
    ps_moved moved;
    if (walk(world, slot, NEAR_SOLIDS, &moved)) return moved;
    return find_footing_and_move(world, slot, slot->footing.walk);
}

/* True when one look at the cover shows that a walk of at most 45 degrees cannot reach a solid
 * instance. */
static PSI_INLINE bool far_from_solids(const ps_world *world, const psi_slot *slot) {
    const psi_cover *cover = &world->grids[1].cover;
    const ps_instance *self = &slot->self;
    return cover->fresh && psi_cover_is_current(world, slot) &&
           fabs(self->cx + self->vx) <= PSI_NEAR - 0.5 - psi_fast_climb(&self->move) &&
           !psi_cover_may_be_near(cover, psi_rect_at(slot->shape->box, self->x, self->y));
}

/* It is apart so that a room with no solid instances pays nothing for it. */
static OUT_OF_LINE ps_moved walk_among_solids(ps_world *world, psi_slot *slot) {
    ps_moved moved;
    if (far_from_solids(world, slot) && walk(world, slot, FAR_FROM_SOLIDS, &moved)) return moved;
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
    if (PSI_UNLIKELY(!keeps_footing(world, slot))) return find_footing_and_move(world, slot, NULL);
    if (world->lists[PSI_SOLID_LIST].count) return walk_among_solids(world, slot);
    ps_moved moved;
    if (PSI_UNLIKELY(!walk(world, slot, NO_SOLIDS, &moved)))
        return find_footing_and_move(world, slot, slot->footing.walk);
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
