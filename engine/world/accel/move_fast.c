/* The fast paths of ps_move, ps_grounded and ps_embedded, for an instance that needs nothing
 * but the fast path. Whatever they cannot do goes to motion/move.c. */
#include "world/accel/solids.h"

/* So often a body that the memo has taken over tries the dilations again. */
enum { MEMO_FRAMES = 256 };

/* Whether the instance's shape has a dilation, which is then up to date. */
static PSI_INLINE bool find_dilation(ps_world *world, psi_slot *slot) {
    psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    const ps_move_options *options = &slot->self.move;
    const uint32_t layers = options->layers & PS_ALL_LAYERS;
    if (world->plain || slot->blocks || !psi_fast_allows(options) ||
        (options->climb >= PSI_MARGIN && options->mover != PS_CLASSIC))
        return false;
    if (!psi_dilation_is_current(world->terrain, &shape->view, layers))
        psi_dilation_find(world->terrain, shape->mask, layers, &shape->view);
    return shape->view.dilation != NULL;
}

static PSI_INLINE bool move_by_memo(ps_world *world, psi_slot *slot, ps_moved *moved) {
    return slot->memoised = !slot->pinned && psi_memo_move(world, slot, moved);
}

/* Whether they are walls, which seldom change, and not blocks or bodies. */
static bool are_idle(const ps_world *world, psi_obstacles solids) {
    for (size_t i = 0; i < solids.count; i++) {
        const psi_slot *solid = psi_lookup(world, solids.items[i].id);
        if (solid->blocks || solid->kind->owners[PSI_MOTION]) return false;
    }
    return true;
}

/* Whether a move may have had to push something, or to bounce. */
static bool needs_world(const ps_world *world, const ps_instance *self, ps_moved moved,
                        psi_obstacles solids) {
    for (size_t i = 0; world->blockers && i < solids.count; i++)
        if (psi_lookup(world, solids.items[i].id)->self.pushable) return true;
    return (solids.count || world->terrain->present & PSI_MATERIAL_PLANES) && moved.grounded &&
           psi_may_bounce(world, self->vy);
}

static PSI_OUT_OF_LINE ps_moved move_quickly(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    const psi_cached_mask *shape = slot->cached_mask;
    ps_motion motion = psi_motion_of(self);
    psi_obstacles near = {0};
    if (world->lists[PSI_SOLID_LIST].count)
        near = psi_solids_in(world, slot, psi_fast_reach(shape->box, &motion, &self->move));
    ps_moved moved;
    const bool taken = psi_fast_move(&shape->view, shape->mask, &motion, &self->move, near.items,
                                     near.count, &moved);
    if (taken && needs_world(world, self, moved, near)) return psi_move_fully(world, slot);
    /* Otherwise all that is missing is a tile, and that will come. */
    const bool for_memo =
        near.count ? are_idle(world, near) : !taken && world->terrain->present & PSI_ONEWAY_PLANES;
    if (!taken)
        return for_memo && move_by_memo(world, slot, &moved) ? moved : psi_move_fully(world, slot);
    slot->memoised = for_memo;
    psi_set_motion(self, motion);
    psi_note_place(slot);
    return moved;
}

static bool find_stance(ps_world *world, psi_slot *slot, psi_stance *stance) {
    const ps_instance *self = &slot->self;
    const psi_cached_mask *shape = slot->cached_mask;
    const psi_obstacles near =
        psi_solids_in(world, slot, psi_rect_grow(psi_box_of(world, slot), 0, PSI_MARGIN));
    return psi_fast_stance(&shape->view, shape->mask, self->x, self->y, &self->move, near.items,
                           near.count, stance);
}

/* A crushed body stays put for as long as it is inside a solid. */
static PSI_OUT_OF_LINE ps_moved move_pinned(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    psi_stance stance;
    if (self->move.mover == PS_CLASSIC || !find_stance(world, slot, &stance) || !stance.embedded)
        return psi_move_fully(world, slot);
    psi_set_motion(self, (ps_motion){.x = psi_coord(self->x), .y = psi_coord(self->y)});
    psi_note_place(slot);
    return (ps_moved){.crushed = true, .grounded = stance.grounded};
}

/* True when one look at the solid map shows that a walk of at most 45 degrees has met no solid
 * instance. This is psi_walk_reach, for a body that is no shorter than its climb. */
static PSI_INLINE bool kept_clear(const psi_solid_map *solid_map, ps_rect box, ps_moved moved) {
    const int32_t across = psi_abs(moved.dx);
    return across <= solid_map->scope.slack &&
           !psi_solid_map_is_marked(solid_map, box.x + psi_min(moved.dx, 0),
                                    box.y - ((across - moved.dy) >> 1));
}

typedef enum { NO_SOLIDS, FAR_FROM_SOLIDS, NEAR_SOLIDS } surroundings;
typedef enum { WALKED, NO_WALK, SOLID_IN_THE_WAY } outcome;

/* Changes nothing unless it has walked. */
static PSI_INLINE outcome walk(ps_world *world, psi_slot *slot, surroundings with, bool to_walls,
                               ps_moved *moved) {
    ps_instance *self = &slot->self;
    psi_solid_map *solid_map = &world->accel.solids.solid_map;
    ps_motion motion = psi_motion_of(self);
    psi_walk_cursor walk_cursor = slot->walk_cursor;
    if (!psi_fast_walk(&walk_cursor, &motion, &self->move, with == FAR_FROM_SOLIDS ? 1 : 2,
                       to_walls, moved))
        return NO_WALK;
    const ps_rect box = psi_rect_at(slot->cached_mask->box, self->x, self->y);
    if (with == FAR_FROM_SOLIDS && PSI_UNLIKELY(!kept_clear(solid_map, box, *moved)))
        return SOLID_IN_THE_WAY;
    if (with == NEAR_SOLIDS) {
        psi_solid_map_want_slack(solid_map, psi_abs(moved->dx));
        if (psi_any_solid_in(world, slot, psi_walk_reach(box, *moved, &self->move)))
            return SOLID_IN_THE_WAY;
    }
    psi_set_motion(self, motion);
    slot->walk_cursor = walk_cursor;
    return WALKED;
}

static PSI_INLINE bool stays_with_memo(const ps_world *world, const psi_slot *slot) {
    return slot->memoised && ((uint64_t)world->accel.memo.frame + slot->self.id) % MEMO_FRAMES;
}

/* `tried` is where a walk has just failed from, or NULL. At a tile's edge there is a better place.
 */
static PSI_OUT_OF_LINE ps_moved find_walk_cursor_and_move(ps_world *world, psi_slot *slot,
                                                          const psi_walk *tried) {
    const ps_instance *self = &slot->self;
    const bool reshaped = slot->remasked || !psi_cached_mask_fits(slot);
    slot->walk_cursor.walk = NULL;
    if (psi_has_business(world, slot) || psi_has_new_box(world, slot))
        return psi_move_fully(world, slot);
    /* Whatever was kept about a shape that changes all the time would never be read. */
    if (reshaped && psi_cached_mask_of(world, slot)->view.fleeting)
        return psi_move_fully(world, slot);
    if (!slot->moves) psi_note_mover(world, slot);
    ps_moved moved;
    const bool memo_first = stays_with_memo(world, slot);
    if (memo_first && move_by_memo(world, slot, &moved)) return moved;
    slot->memoised = false;
    if (!find_dilation(world, slot))
        return !memo_first && move_by_memo(world, slot, &moved) ? moved
                                                                : psi_move_fully(world, slot);
    if (slot->pinned) return move_pinned(world, slot);
    slot->layers = (uint8_t)self->move.layers;
    /* A mask that changes with the sprite's frame has to find its walk cursor each time. */
    slot->generation = world->terrain->cache->generation - (slot->cached_mask->frame >= 0);
    slot->walk_cursor = psi_find_walk_cursor(&slot->cached_mask->view, self->x, self->y);
    if (!slot->walk_cursor.walk || slot->walk_cursor.walk == tried)
        return move_quickly(world, slot);
    const surroundings with = world->lists[PSI_SOLID_LIST].count ? NEAR_SOLIDS : NO_SOLIDS;
    return walk(world, slot, with, true, &moved) == WALKED ? moved : move_quickly(world, slot);
}

/* A short way to the memo, for a body that has the shape that it had when that last moved it. */
static PSI_OUT_OF_LINE ps_moved move_without_cursor(ps_world *world, psi_slot *slot) {
    if (!stays_with_memo(world, slot) || slot->remasked || !psi_cached_mask_fits(slot) ||
        psi_has_business(world, slot))
        return find_walk_cursor_and_move(world, slot, NULL);
    ps_moved moved;
    if (move_by_memo(world, slot, &moved)) return moved;
    return psi_fast_allows(&slot->self.move) ? find_walk_cursor_and_move(world, slot, NULL)
                                             : psi_move_fully(world, slot);
}

static PSI_OUT_OF_LINE ps_moved walk_near_solids(ps_world *world, psi_slot *slot) {
    ps_moved moved;
    const outcome result = walk(world, slot, NEAR_SOLIDS, true, &moved);
    if (result == WALKED) return moved;
    if (result == SOLID_IN_THE_WAY && find_dilation(world, slot)) return move_quickly(world, slot);
    return find_walk_cursor_and_move(world, slot, slot->walk_cursor.walk);
}

/* Out of line, as the commonest walk then needs no registers saved. */
static PSI_OUT_OF_LINE ps_moved walk_to_wall(ps_world *world, psi_slot *slot) {
    ps_moved moved;
    if (walk(world, slot, NO_SOLIDS, true, &moved) == WALKED) return moved;
    return find_walk_cursor_and_move(world, slot, slot->walk_cursor.walk);
}

/* Game code may have written to any of the instance's variables since its last move. */
static PSI_INLINE bool keeps_walk_cursor(const ps_world *world, const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    return slot->walk_cursor.walk && slot->walk_cursor.x == self->x &&
           slot->walk_cursor.y == self->y &&
           slot->generation == world->terrain->cache->generation &&
           slot->layers == (uint8_t)self->move.layers &&
           psi_mask_has_key_of(slot->cached_mask, self) && psi_fast_allows(&self->move) &&
           !psi_may_have_role(self) && !world->drawing;
}

static PSI_OUT_OF_LINE ps_moved move_among_solids(ps_world *world, psi_slot *slot) {
    if (PSI_UNLIKELY(!keeps_walk_cursor(world, slot))) return move_without_cursor(world, slot);
    const psi_solid_map *solid_map = &world->accel.solids.solid_map;
    const ps_rect box = slot->cached_mask->box;
    if (PSI_UNLIKELY(!solid_map->fresh || !psi_solid_map_is_current(world) ||
                     !psi_fits(box, solid_map->scope.body) || slot->self.move.climb > box.h))
        return walk_near_solids(world, slot);
    ps_moved moved;
    const outcome result = walk(world, slot, FAR_FROM_SOLIDS, false, &moved);
    return PSI_UNLIKELY(result != WALKED) ? walk_near_solids(world, slot) : moved;
}

static PSI_OUT_OF_LINE ps_moved move_over_terrain(ps_world *world, psi_slot *slot) {
    if (PSI_UNLIKELY(!keeps_walk_cursor(world, slot))) return move_without_cursor(world, slot);
    ps_moved moved;
    if (PSI_UNLIKELY(walk(world, slot, NO_SOLIDS, false, &moved) != WALKED))
        return walk_to_wall(world, slot);
    return moved;
}

ps_moved ps_move(ps_world *world, ps_instance *self) {
    return world->lists[PSI_SOLID_LIST].count ? move_among_solids(world, psi_slot_of(self))
                                              : move_over_terrain(world, psi_slot_of(self));
}

bool psi_accel_step(ps_world *world, const psi_errand *errand, ps_rect clear) {
    if (!clear.w || world->plain || world->blockers) return false;
    const ps_instance *self = &errand->body->self;
    const psi_ivec way = errand->way;
    const ps_rect box = psi_rect_at(psi_box_of(world, errand->body), way.x, way.y);
    /* A one-way ramp that it could step up on to then lies inside its box. */
    if (self->move.climb >= psi_min(box.w, box.h) || psi_min(box.w, box.h) < 2 ||
        !psi_same_rect(psi_rect_clip(box, clear), box) ||
        psi_rects_meet(box, psi_box_of(world, errand->by)) ||
        psi_terrain_in_rect(world->terrain, (self->move.layers & PS_ALL_LAYERS) | PSI_ONEWAY_PLANES,
                            box))
        return false;
    psi_set_position(world, errand->body, psi_coord(self->x) + way.x, psi_coord(self->y) + way.y);
    return true;
}

static PSI_OUT_OF_LINE bool blocked(ps_world *world, const ps_instance *self, bool below) {
    psi_slot *slot = psi_slot_of(self);
    psi_stance stance;
    bool answer;
    if (slot->memoised && psi_memo_blocked(world, slot, below, &answer)) return answer;
    if (!find_dilation(world, slot) || !find_stance(world, slot, &stance))
        return psi_blocked(world, slot, below);
    return below ? stance.grounded : stance.embedded;
}

bool ps_grounded(ps_world *world, const ps_instance *self) {
    const psi_slot *slot = psi_slot_of(self);
    const bool on_a_floor = keeps_walk_cursor(world, slot) && slot->walk_cursor.walk->floor &&
                            self->move.climb < PSI_MARGIN;
    return on_a_floor || blocked(world, self, true);
}

bool ps_embedded(ps_world *world, const ps_instance *self) { return blocked(world, self, false); }
