#include "world/motion/reshape.h"

void psi_note_shape(ps_world *world, psi_slot *slot) {
    psi_cold_of(slot)->last_box = psi_cached_mask_of(world, slot)->box;
    slot->mirrored = psi_is_mirrored(&slot->self);
    psi_note_place(slot);
}

/* Whether all that has happened is that it faces the other way. */
static bool has_turned_round(ps_world *world, psi_slot *slot) {
    const ps_gravity gravity = psi_gravity_of(&slot->self.move);
    ps_rect old = psi_rect_to_local(gravity, psi_cold_of(slot)->last_box);
    old.x = -old.x - old.w;
    return slot->mirrored != psi_is_mirrored(&slot->self) &&
           psi_same_rect(old, psi_rect_to_local(gravity, psi_cached_mask_of(world, slot)->box));
}

/* Has a box that a block has just run into go on ahead of it. */
static ps_rect pushed_along(ps_rect rect, ps_obstacle *block, psi_ivec way, int32_t pixels) {
    for (; pixels > 0; pixels--) {
        const ps_mask box = psi_box_mask(rect);
        const bool met = ps_masks_meet(&box, 0, 0, block->mask, block->x, block->y);
        block->x += way.x;
        block->y += way.y;
        if (!met && (way.y < 0 || !block->oneway) &&
            ps_masks_meet(&box, 0, 0, block->mask, block->x, block->y))
            rect = psi_rect_at(rect, way.x, way.y);
    }
    return rect;
}

/* Blocks find a body by its new box, so those that have moved in this frame may have passed through
 * its old one. Gives where they would have pushed that. */
static ps_rect after_blocks(const ps_world *world, const psi_obstacles *solids, ps_rect old) {
    for (size_t i = 0; i < solids->count; i++) {
        ps_obstacle block = solids->items[i];
        const psi_slot *slot = psi_lookup(world, block.id);
        if (!slot || slot->blocks) continue;
        const psi_last_move *last = &psi_cold_of(slot)->last_move;
        if (last->frame != (uint32_t)world->state.time) continue;
        block.x -= last->dx;
        block.y -= last->dy;
        old = pushed_along(old, &block, (psi_ivec){0, psi_sign(last->dy)}, psi_abs(last->dy));
        old = pushed_along(old, &block, (psi_ivec){psi_sign(last->dx), 0}, psi_abs(last->dx));
    }
    return old;
}

/* With `get_out` it also takes the way out of a solid, which its next move would otherwise do. */
static ps_motion refit(ps_world *world, psi_slot *slot, const ps_move_request *request,
                       int32_t *escape, bool get_out) {
    const ps_instance *self = &slot->self;
    if (self->move.mover == PS_CLASSIC || !psi_has_new_box(world, slot)) return psi_motion_of(self);
    const bool turned_round = has_turned_round(world, slot);
    const psi_ivec last = turned_round ? (psi_ivec){self->x, self->y} : psi_last_place(slot);
    const ps_rect old =
        psi_rect_at(psi_cold_of(slot)->last_box, psi_coord(last.x), psi_coord(last.y));
    const ps_rect box = psi_box_of(world, slot);
    const bool put_elsewhere =
        (last.x != self->x || last.y != self->y) && !psi_rects_meet(old, box);
    if (put_elsewhere || !old.w || !box.w) return psi_motion_of(self);

    const int32_t span = psi_abs(box.x - old.x) + psi_abs(box.y - old.y) + psi_abs(box.w - old.w) +
                         psi_abs(box.h - old.h);
    const int32_t reach = span + PS_MAX_REACH + 2;
    const int32_t rise = turned_round ? span * psi_clamp(self->move.climb, 0, PS_MAX_REACH) : 0;
    psi_nearby nearby = psi_nearby_begin(world, slot, (psi_ivec){reach, reach + rise}, request);
    psi_mover move = psi_mover_for(world, slot, &nearby.extras);
    move.has_triggers = false;
    if (turned_round)
        psi_turn_round(&move);
    else if (!slot->pinned)
        psi_refit(&move,
                  psi_rect_to_local(move.gravity, after_blocks(world, &nearby.obstacles, old)));
    if (get_out && psi_solid(&move, move.at.x, move.at.y) && (slot->pinned || !psi_escape(&move)))
        move.options.escape = 0;
    psi_nearby_end(world, &nearby);
    if (!move.options.escape) *escape = 0;
    return psi_motion_to_room(move.gravity, move.at);
}

ps_motion psi_refitted(ps_world *world, psi_slot *slot, const ps_move_request *request,
                       int32_t *escape) {
    return refit(world, slot, request, escape, false);
}

void psi_settle_shape(ps_world *world, psi_slot *slot) {
    if (has_turned_round(world, slot)) return; /* which leaves its feet where they were */
    int32_t escape = 1;
    const ps_motion at = refit(world, slot, NULL, &escape, true);
    if (!escape) return;
    psi_set_position(world, slot, at.x, at.y);
    psi_note_shape(world, slot);
}
