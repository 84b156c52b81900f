/* Blocks move one after another, so for a moment two that keep their places on each other are out
 * of line. A body that rides one of them must not notice: only one carries it, and the others
 * neither push it nor stand in its way. */
#include "world/motion/blocks.h"
#include "world/motion/surface.h"

static bool has_moved(const ps_world *world, const psi_slot *block) {
    return psi_cold_of(block)->last_move.frame == (uint32_t)world->state.time;
}

/* The pixels that a block has gone in this frame, or is expected to. */
static psi_ivec pixels_of(const ps_world *world, const psi_slot *block) {
    const psi_last_move *last = &psi_cold_of(block)->last_move;
    if (has_moved(world, block)) return (psi_ivec){last->dx, last->dy};
    if (block->moves || !block->kind->owners[PSI_MOTION] ||
        last->frame + 1 != (uint32_t)world->state.time)
        return (psi_ivec){0, 0};
    ps_motion next = psi_clamp_motion(psi_motion_of(&block->self));
    return (psi_ivec){psi_gather(&next.cx, next.vx), psi_gather(&next.cy, next.vy)};
}

static bool is_alongside(const psi_solid_move *sweep, const psi_slot *other, psi_ivec by) {
    if (!other || other == sweep->block || other->blocks) return false;
    const psi_ivec its = pixels_of(sweep->world, other);
    return its.x == by.x && its.y == by.y;
}

/* Whether one of the others has taken a body the whole way already. */
static bool has_arrived(const psi_solid_move *sweep, const psi_slot *body, psi_ivec by) {
    const ps_world *world = sweep->world;
    const psi_carried *carried = &psi_cold_of(body)->carried;
    return carried->frame == (uint32_t)world->state.time && carried->by[0].cause &&
           is_alongside(sweep, world->by_index.items[carried->by[0].cause - 1], by) &&
           (int64_t)body->self.x - body->self.xprevious == by.x &&
           (int64_t)body->self.y - body->self.yprevious == by.y;
}

static bool rides(ps_world *world, psi_slot *body, psi_slot *block) {
    const ps_obstacle obstacle = psi_obstacle_of(world, block);
    return psi_stance_against(world, body, &obstacle) == PSI_RIDING;
}

/* False for a body that the moving block must leave alone. `others` holds the other blocks
 * nearby that have yet to move. */
static bool sort_out(const psi_solid_move *sweep, psi_slot *body, psi_ivec by, ps_rect others) {
    ps_world *world = sweep->world;
    if (body->self.move.top_down) return true;
    if (has_arrived(sweep, body, by)) return false;
    const psi_ivec down = psi_to_room(psi_gravity_of(&body->self.move), PSI_DOWN);
    if (sweep->convoy_end == sweep->end && !world->solids_move &&
        !psi_rects_meet(psi_rect_at(psi_box_of(world, body), down.x, down.y), others))
        return true;
    if (rides(world, body, sweep->block)) {
        body->contact |= PSI_ABOARD;
        return true;
    }
    for (size_t i = sweep->end; i < sweep->convoy_end; i++)
        if (!has_moved(world, world->found.items[i]) && rides(world, body, world->found.items[i]))
            return false;
    const psi_slot *under = psi_block_under(world, body);
    if (under == sweep->block) body->contact |= PSI_ABOARD;
    if (!under || under == sweep->block || has_moved(world, under)) return true;
    /* A block that only slides in under the feet of another's rider does not take it over. */
    const psi_ivec its = pixels_of(world, under);
    if ((its.x || its.y) && !psi_to_local(psi_gravity_of(&body->self.move), by).y)
        body->contact |= PSI_NOT_ABOARD;
    return !is_alongside(sweep, under, by);
}

void psi_find_convoy(psi_solid_move *sweep, psi_ivec by) {
    ps_world *world = sweep->world;
    if (sweep->first == sweep->end) return;
    ps_rect area = psi_box_of(world, sweep->block);
    for (size_t i = sweep->first; i < sweep->end; i++)
        area = psi_rect_around(area, psi_box_of(world, world->found.items[i]));
    area = psi_rect_grow(area, psi_abs(by.x) + 1, psi_abs(by.y) + 1);
    psi_find_solids(world, area);
    if (world->found.count == sweep->end + 1 && world->found.items[sweep->end] == sweep->block) {
        sweep->clear = area;
        world->found.count = sweep->end;
        return;
    }
    size_t end = sweep->end;
    bool any_moving = false;
    ps_rect others = {0};
    for (size_t i = sweep->end; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        if (other == sweep->block || other->blocks) continue;
        const psi_ivec its = pixels_of(world, other);
        any_moving |= its.x || its.y;
        if ((its.x || its.y) && !has_moved(world, other)) {
            const ps_rect box = psi_box_of(world, other);
            others = others.w ? psi_rect_around(others, box) : box;
        }
        if (is_alongside(sweep, other, by)) world->found.items[end++] = other;
    }
    world->found.count = sweep->convoy_end = end;
    for (size_t i = sweep->first; any_moving && i < sweep->end; i++) {
        psi_slot *body = world->found.items[i];
        if (!sort_out(sweep, body, by, others)) body->contact = PSI_LEFT_ALONE;
    }
}

void psi_clear_the_way(const psi_solid_move *sweep, const psi_slot *body) {
    for (size_t i = sweep->end; i < sweep->convoy_end; i++) {
        psi_slot *other = sweep->world->found.items[i];
        other->alongside = body && (body->contact & PSI_ABOARD || !has_moved(sweep->world, other));
    }
}
