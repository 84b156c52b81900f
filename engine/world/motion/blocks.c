#include "world/motion/blocks.h"
#include "world/motion/reshape.h"
#include "world/order.h"

void psi_solid_move_begin(psi_solid_move *sweep, ps_world *world, psi_slot *block, ps_rect area) {
    *sweep = (psi_solid_move){.world = world, .block = block, .first = world->found.count};
    psi_begin_reading(world, &sweep->reading);
    area = psi_rect_grow(area, 1, 1);
    psi_find_movers(world, area);
    if (world->solids_move) psi_find_solids(world, area);
    const uint32_t layers = block ? block->self.move.layers : PS_MAIN_LAYER;
    sweep->end = sweep->first;
    for (size_t i = sweep->first; i < world->found.count; i++) {
        psi_slot *body = world->found.items[i];
        if (body == block || !body->moves || !(body->self.move.layers & layers)) continue;
        body->contact = 0;
        world->found.items[sweep->end++] = body;
    }
    world->found.count = sweep->end;
    /* Solid bodies get in each other's way, so their order matters and must not be the grid's. */
    if (world->solids_move) psi_sort_found(world, sweep->first);
    for (size_t i = sweep->first; i < sweep->end; i++)
        if (psi_has_new_box(world, world->found.items[i]))
            psi_settle_shape(world, world->found.items[i]);
}

/* The moving solid as it is now. It has no mask when it is the terrain. */
static ps_obstacle moving_solid(const psi_solid_move *sweep) {
    return sweep->block ? psi_obstacle_of(sweep->world, sweep->block) : (ps_obstacle){0};
}

void psi_solid_move_before(const psi_solid_move *sweep) {
    const ps_obstacle solid = moving_solid(sweep);
    for (size_t i = sweep->first; i < sweep->end; i++) {
        psi_slot *body = sweep->world->found.items[i];
        body->contact = (uint8_t)((body->contact & ~(uint32_t)PSI_STANCE) |
                                  psi_stance_against(sweep->world, body, &solid));
    }
}

/* A one-way block that goes down past a body's feet was never under them. */
static void note_overtaken(const psi_solid_move *sweep, psi_slot *body, psi_ivec way) {
    ps_world *world = sweep->world;
    if (!sweep->block || !sweep->block->self.oneway ||
        psi_to_local(psi_gravity_of(&body->self.move), way).y <= 0 ||
        body->contact & PSI_NOT_ABOARD ||
        !PSI_PUSH(world->overtaken, ((psi_errand){body, sweep->block, way}), psi_error_slot(world)))
        return;
    body->contact |= PSI_NOT_ABOARD;
    body->overtaken = true;
    psi_accel_forget_ground(body);
}

void psi_solid_move_after(const psi_solid_move *sweep, psi_ivec way) {
    ps_world *world = sweep->world;
    const ps_obstacle solid = moving_solid(sweep);
    psi_chain chain = psi_chain_begin(world, sweep->block, false);
    chain.clear = sweep->clear;
    if (sweep->block) sweep->block->leading = true;
    for (size_t i = sweep->first; i < sweep->end; i++) {
        psi_slot *body = world->found.items[i];
        const psi_stance_on was = body->contact & PSI_STANCE;
        if (was == PSI_OVERLAPPING || body->contact & PSI_LEFT_ALONE) continue;
        if (sweep->convoy_end > sweep->end) psi_clear_the_way(sweep, body);
        const psi_stance_on now = psi_stance_against(world, body, &solid);
        const bool riding =
            was == PSI_RIDING && !body->self.move.top_down && !(body->contact & PSI_NOT_ABOARD);
        if (now == PSI_OVERLAPPING) {
            if (!psi_push_out(&chain, body, sweep->block, way))
                body->contact |= PSI_SQUEEZED;
            else if (riding)
                psi_note_carried(&chain, body, sweep->block);
        } else if (riding) {
            if ((sweep->block || now != PSI_RIDING) && !psi_has_gone(world, chain.start, body, way))
                psi_carry(&chain, body, sweep->block, way);
        } else if (now == PSI_RIDING) {
            note_overtaken(sweep, body, way);
        }
    }
    psi_chain_finish(&chain);
    if (sweep->convoy_end > sweep->end) psi_clear_the_way(sweep, NULL);
    psi_keep_since(world, chain.start);
    if (sweep->block) sweep->block->leading = false;
}

void psi_solid_move_end(psi_solid_move *sweep) {
    ps_world *world = sweep->world;
    size_t end = sweep->first;
    for (size_t i = sweep->first; i < sweep->end; i++)
        if (world->found.items[i]->contact & PSI_SQUEEZED)
            world->found.items[end++] = world->found.items[i];
    world->found.count = end;
    psi_sort_found(world, sweep->first);
    for (size_t i = sweep->first; i < end; i++) psi_crush(world, world->found.items[i]);
    world->found.count = sweep->first;
    psi_end_reading(world, &sweep->reading);
}

static void advance(const psi_solid_move *sweep, psi_ivec way, int32_t pixels) {
    const ps_instance *self = &sweep->block->self;
    if (sweep->first == sweep->end) {
        if (pixels)
            psi_set_position(sweep->world, sweep->block, psi_coord(self->x + way.x * pixels),
                             psi_coord(self->y + way.y * pixels));
        return;
    }
    /* Then a row of crates moves from its front, whichever was made first. */
    if (pixels && sweep->world->blockers)
        psi_sort_front_first(sweep->world, sweep->first, sweep->end, way);
    for (; pixels > 0; pixels--) {
        psi_solid_move_before(sweep);
        psi_set_position(sweep->world, sweep->block, psi_coord(self->x + way.x),
                         psi_coord(self->y + way.y));
        psi_solid_move_after(sweep, way);
    }
}

static ps_moved translate(ps_world *world, psi_slot *slot, int32_t dx, int32_t dy) {
    const ps_instance *self = &slot->self;
    const psi_ivec start = {self->x, self->y};
    const ps_rect box = psi_box_of(world, slot);
    ps_rect swept = {box.x + psi_min(dx, 0), box.y + psi_min(dy, 0), box.w + psi_abs(dx),
                     box.h + psi_abs(dy)};
    if (!slot->solid || !slot->alive) swept = (ps_rect){0, 0, -2, -2};
    psi_accel_expect_block(world, psi_max(psi_abs(dx), psi_abs(dy)));
    psi_solid_move sweep;
    psi_solid_move_begin(&sweep, world, slot, swept);
    psi_find_convoy(&sweep, (psi_ivec){dx, dy});
    advance(&sweep, (psi_ivec){0, psi_sign(dy)}, psi_abs(dy));
    advance(&sweep, (psi_ivec){psi_sign(dx), 0}, psi_abs(dx));
    const ps_moved moved = {.dx = self->x - start.x, .dy = self->y - start.y};
    psi_solid_move_end(&sweep);
    return moved;
}

ps_moved ps_move_block(ps_world *world, ps_instance *self) {
    if (!psi_may_change(world, "ps_move_block")) return (ps_moved){0};
    psi_slot *slot = psi_slot_of(self);
    ps_motion motion = psi_clamp_motion(psi_motion_of(self));
    const int32_t dx = psi_gather(&motion.cx, motion.vx), dy = psi_gather(&motion.cy, motion.vy);
    psi_set_motion(self, motion);

    psi_last_move *last = &psi_cold_of(slot)->last_move;
    const double from = last->angle, turn = psi_turn_between(from, self->angle);
    *last = (psi_last_move){(uint32_t)world->state.time, .velocity = {motion.vx, motion.vy},
                            self->angle, turn};
    if (turn != 0 && slot->solid && slot->alive) psi_turn_block(world, slot, from, turn);
    const ps_moved moved = dx || dy ? translate(world, slot, dx, dy) : (ps_moved){0};
    last->dx = moved.dx;
    last->dy = moved.dy;
    return moved;
}
