/* What an instance touches, and how that moves. */
#include "world/motion/surface.h"
#include "base/number.h"
#include "world/motion/blocks.h"

/* So many blocking bodies, one on another, are looked through to find how the top one moves. */
enum { TALLEST_STACK = 16 };

/* Whether it moved when it last had the chance. */
static bool is_active(const ps_world *world, const psi_slot *solid) {
    return (uint32_t)world->state.time - psi_cold_of(solid)->last_move.frame <=
           world->before_motion + (uint32_t)solid->blocks;
}

static bool is_moving(const ps_world *world, const psi_slot *solid) {
    const ps_instance *self = &solid->self;
    return solid->blocks || (is_active(world, solid) && (self->vx != 0 || self->vy != 0 ||
                                                         psi_cold_of(solid)->last_move.turn != 0));
}

/* The best of the pixels that an instance touches. */
typedef struct {
    ps_world *world;
    psi_ivec way;    /* the room's */
    int64_t middle;  /* of the side that touches, doubled */
    int64_t nearest; /* doubled too */
    psi_ivec pixel;
    ps_surface surface;
} search;

static void consider(void *context, psi_ivec pixel, ps_id owner) {
    search *best = context;
    const psi_slot *other = psi_lookup(best->world, owner);
    const ps_material_id material =
        other ? other->self.material : ps_terrain_material(best->world->terrain, pixel.x, pixel.y);
    const int64_t offset = 2 * (int64_t)(best->way.x ? pixel.y : pixel.x) + 1 - best->middle;
    const int64_t distance = offset < 0 ? -offset : offset;
    /* The ties are broken by what mirroring does not change. */
    if (best->surface.found &&
        (distance != best->nearest            ? distance > best->nearest
         : material != best->surface.material ? material < best->surface.material
                                              : owner >= best->surface.other))
        return;
    best->nearest = distance;
    best->pixel = pixel;
    best->surface = (ps_surface){.found = true, .other = owner, .material = material};
}

/* Leaves a mover with only the oldest moving solid that stops a step. False when there is none. */
static bool keep_carrier(ps_world *world, psi_mover *move, psi_ivec way) {
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        ps_obstacle *obstacle = &move->extras.obstacles[i];
        if (!is_moving(world, psi_lookup(world, obstacle->id))) continue;
        const psi_mover alone = psi_against(move, obstacle);
        if (psi_can_step(&alone, move->at.x, move->at.y, way) ||
            psi_solid(&alone, move->at.x, move->at.y))
            continue;
        *move = alone;
        return true;
    }
    return false;
}

/* All but its velocity. */
static search find_surface(ps_world *world, psi_slot *slot, psi_ivec way) {
    const ps_rect box = psi_box_of(world, slot);
    search best = {world, way, way.x ? 2 * (int64_t)box.y + box.h : 2 * (int64_t)box.x + box.w,
                   .nearest = 0};
    psi_nearby nearby = psi_nearby_begin(world, slot, psi_step_reach(&slot->self), NULL);
    psi_mover move = psi_mover_for(world, slot, &nearby.extras);
    way = psi_to_local(move.gravity, way);
    if (!psi_can_step(&move, move.at.x, move.at.y, way)) {
        search carrier = best;
        psi_each_touch(&move, way, consider, &best);
        if (keep_carrier(world, &move, way) && move.extras.obstacles->id != best.surface.other) {
            psi_each_touch(&move, way, consider, &carrier);
            best.surface.other = carrier.surface.other;
            best.pixel = carrier.pixel;
        }
        best.surface.found = true;
    }
    psi_nearby_end(world, &nearby);
    return best;
}

static psi_ivec down_for(const psi_slot *slot) {
    return psi_to_room(psi_gravity_of(&slot->self.move), PSI_DOWN);
}

ps_material_id psi_material_under(ps_world *world, psi_slot *slot) {
    return find_surface(world, slot, down_for(slot)).surface.material;
}

const psi_slot *psi_block_under(ps_world *world, psi_slot *slot) {
    for (int32_t depth = 0; slot && depth <= TALLEST_STACK; depth++) {
        slot = psi_lookup(world, find_surface(world, slot, down_for(slot)).surface.other);
        if (slot && !slot->moves) return slot;
    }
    return NULL;
}

static ps_vec sum(ps_vec a, ps_vec b) { return (ps_vec){a.x + b.x, a.y + b.y}; }

static ps_surface surface_beside(ps_world *world, psi_slot *slot, psi_ivec way, int32_t depth) {
    const search best = find_surface(world, slot, way);
    ps_surface surface = best.surface;
    psi_slot *other = psi_lookup(world, surface.other);
    const psi_ivec down = down_for(slot);
    if (way.x == down.x && way.y == down.y && !slot->self.move.top_down)
        surface.velocity = ps_from_local(
            &slot->self.move, (ps_vec){ps_material_info(world, surface.material)->speed, 0});
    if (!other || !other->solid) return surface;

    const psi_last_move *last = &psi_cold_of(other)->last_move;
    if (other->blocks && other->moves) {
        if (is_active(world, other)) surface.velocity = sum(surface.velocity, last->velocity);
        if (depth < TALLEST_STACK && !other->self.move.top_down)
            surface.velocity =
                sum(surface.velocity,
                    surface_beside(world, other, down_for(other), depth + 1).velocity);
    } else if (is_active(world, other)) {
        const ps_motion motion = psi_clamp_motion(psi_motion_of(&other->self));
        const ps_vec point = {best.pixel.x + (1 - way.x) / 2.0, best.pixel.y + (1 - way.y) / 2.0};
        surface.velocity = sum(sum(surface.velocity, (ps_vec){motion.vx, motion.vy}),
                               psi_turn_at(&other->self, last->turn, point));
    }
    return surface;
}

ps_surface psi_surface_fully(ps_world *world, const ps_instance *self, int32_t dx, int32_t dy) {
    const psi_ivec way = {psi_sign(dx), dx ? 0 : psi_sign(dy)};
    return way.x || way.y ? surface_beside(world, psi_slot_of(self), way, 0) : (ps_surface){0};
}

ps_surface ps_surface_under(ps_world *world, const ps_instance *self) {
    psi_slot *slot = psi_slot_of(self);
    return surface_beside(world, slot, down_for(slot), 0);
}

int32_t psi_conveyor_pixels(const ps_world *world, ps_material_id material) {
    const double speed = ps_material_info(world, material)->speed,
                 frame = (double)world->state.time;
    return (int32_t)(psi_nearest(speed * frame) - psi_nearest(speed * (frame - 1)));
}

/* Its move of this frame. A blocking body may have yet to make it. */
static psi_last_move move_in_this_frame(const ps_world *world, const psi_slot *carrier) {
    psi_last_move last = psi_cold_of(carrier)->last_move;
    if (last.frame == (uint32_t)world->state.time) return last;
    if (!carrier->blocks || !is_active(world, carrier)) return (psi_last_move){0};
    ps_motion next = psi_clamp_motion(psi_motion_of(&carrier->self));
    /* What stopped it last time is likely to be there still. */
    last.velocity = (ps_vec){last.stopped_x ? 0 : next.vx, last.stopped_y ? 0 : next.vy};
    last.dx = psi_gather(&next.cx, last.velocity.x);
    last.dy = psi_gather(&next.cy, last.velocity.y);
    return last;
}

uint64_t psi_hash_last_move(const psi_slot *slot) {
    if (!slot->solid) return 0;
    const psi_last_move *last = &psi_cold_of(slot)->last_move;
    const double numbers[] = {last->frame,      last->dx,        last->dy,
                              last->stopped_x,  last->stopped_y, last->velocity.x,
                              last->velocity.y, last->angle,     last->turn};
    uint64_t hash = 0;
    for (size_t i = 0; i < PSI_COUNT(numbers); i++)
        hash = psi_mix(hash, psi_double_bits(numbers[i]));
    return hash;
}

/* Whole pixels need no rounding, and would only change which way a tie goes. */
static void add_carrier(psi_mover *move, double speed, int32_t pixels) {
    if (speed == pixels) return;
    move->carrier_speed += speed;
    move->carrier_pixels += pixels;
}

void psi_find_carrier_speed(ps_world *world, psi_slot *slot, psi_mover *move) {
    for (int32_t depth = 0; depth <= TALLEST_STACK; depth++) {
        if (slot->self.move.top_down || psi_gravity_of(&slot->self.move) != move->gravity) return;
        add_carrier(move, ps_material_info(world, slot->self.underfoot)->speed,
                    psi_conveyor_pixels(world, slot->self.underfoot));
        slot = psi_lookup(world, find_surface(world, slot, down_for(slot)).surface.other);
        if (!slot || !slot->solid) return;
        const psi_last_move last = move_in_this_frame(world, slot);
        add_carrier(move, psi_vec_to_local(move->gravity, last.velocity).x,
                    psi_to_local(move->gravity, (psi_ivec){last.dx, last.dy}).x);
        if (!slot->blocks) return;
    }
}
