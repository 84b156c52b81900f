#include "world/motion/displace.h"

/* Whether `body` may move `other`: they must not overlap, and `other` is free to go. */
static bool yields(const psi_slot *other, const psi_slot *body) {
    return other != body && other->alive && other->moves && !other->pinned && !other->leading &&
           other->self.move.layers & body->self.move.layers &&
           (other->blocks || (body->blocks && !other->solid));
}

static psi_stance_on stance_on(ps_world *world, psi_slot *body, psi_slot *solid) {
    if (!solid->blocks) return PSI_APART;
    const ps_obstacle obstacle = psi_obstacle_of(world, solid);
    return psi_stance_against(world, body, &obstacle);
}

static bool overlap(ps_world *world, psi_slot *a, psi_slot *b) {
    return stance_on(world, a, b) == PSI_OVERLAPPING || stance_on(world, b, a) == PSI_OVERLAPPING;
}

/* A crate may rest on a body that does not block, and then goes with it when it is moved. */
static bool rides(ps_world *world, psi_slot *other, psi_slot *body) {
    ps_obstacle under = psi_obstacle_of(world, body);
    under.oneway &= body->blocks;
    under.wall = true;
    return !other->self.move.top_down && (body->blocks || !other->self.oneway) &&
           psi_stance_against(world, other, &under) == PSI_RIDING;
}

bool psi_is_rider(ps_world *world, psi_slot *other, psi_slot *body) {
    return yields(other, body) && !body->self.move.top_down &&
           psi_gravity_of(&other->self.move) == psi_gravity_of(&body->self.move) &&
           rides(world, other, body);
}

void psi_look_past(ps_world *world, psi_mover *move, psi_slot *body, bool all) {
    for (size_t i = 0; world->blockers && i < move->extras.obstacle_count; i++) {
        ps_obstacle *obstacle = &move->extras.obstacles[i];
        psi_slot *other = psi_lookup(world, obstacle->id);
        if (other && psi_is_solid(obstacle) &&
            (all ? yields(other, body) : psi_is_rider(world, other, body)))
            psi_overlook(obstacle);
    }
}

void psi_look_again(ps_world *world, psi_mover *move) {
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        ps_obstacle *obstacle = &move->extras.obstacles[i];
        const psi_slot *other = psi_lookup(world, obstacle->id);
        if (obstacle->chosen == PS_CUSTOM) obstacle->response = obstacle->chosen = PS_SLIDE;
        if (!other) continue;
        obstacle->x = psi_coord(other->self.x);
        obstacle->y = psi_coord(other->self.y);
    }
}

/* ---- Taking others along */

static bool record(ps_world *world, psi_slot *body) {
    const psi_undo was = {body, body->self.x, body->self.y, psi_cold_of(body)->carried};
    return PSI_PUSH(world->undo, was, psi_error_slot(world));
}

/* Pushes on to world->found the bodies that a step could meet or carry, and after them its riders
 * again. Gives where the riders start. */
static size_t find_neighbours(ps_world *world, psi_slot *body, psi_ivec way) {
    const size_t first = world->found.count;
    const ps_rect area = psi_rect_grow(psi_box_of(world, body), 1, 1);
    psi_find_solids(world, area);
    if (body->blocks) psi_find_others(world, area);
    size_t end = first;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        if (yields(other, body) && !overlap(world, other, body)) world->found.items[end++] = other;
    }
    world->found.count = end;
    psi_sort_front_first(world, first, end, way);
    for (size_t i = first; i < end; i++) {
        psi_slot *other = world->found.items[i];
        if (rides(world, other, body)) (void)PSI_PUSH(world->found, other, psi_error_slot(world));
    }
    return end;
}

static bool step_with_others(psi_chain *chain, psi_slot *body, psi_ivec way) {
    ps_world *world = chain->world;
    const psi_mark mark = psi_mark_now(world);
    const size_t first = world->found.count;
    const size_t riders = find_neighbours(world, body, way), end = world->found.count;
    psi_set_position(world, body, psi_coord(body->self.x + way.x), psi_coord(body->self.y + way.y));
    bool ok = true;
    for (size_t i = first; ok && i < riders; i++) {
        psi_slot *other = world->found.items[i];
        ok = !overlap(world, other, body) || psi_push_out(chain, other, body, way);
    }
    for (size_t i = riders; ok && i < end; i++) {
        psi_slot *rider = world->found.items[i];
        if (psi_has_gone(world, mark, rider, way))
            psi_note_carried(chain, rider, body);
        else
            psi_carry(chain, rider, body, way);
    }
    world->found.count = first;
    return ok;
}

static bool go_straight(psi_chain *chain, psi_slot *body, psi_ivec by) {
    const psi_ivec way = {psi_sign(by.x), psi_sign(by.y)};
    for (int32_t left = psi_abs(by.x + by.y); left > 0; left--)
        if (!step_with_others(chain, body, way)) return false;
    return true;
}

/* Out of line, to keep its copy off the stack while a chain goes deep. */
static PSI_OUT_OF_LINE bool has_descended(const psi_mover *move, psi_ivec from) {
    const psi_mover quiet = psi_unwatched(move);
    return move->at.y > from.y && !psi_solid(&quiet, move->at.x, from.y);
}

bool psi_displace(psi_chain *chain, psi_slot *body, const psi_mover *move) {
    ps_world *world = chain->world;
    if (!world->blockers) {
        const psi_ivec to = psi_in_room(move, move->at.x, move->at.y);
        psi_set_position(world, body, to.x, to.y);
        return true;
    }
    const psi_mark mark = psi_mark_now(world);
    if (chain->depth > PSI_LONGEST_CHAIN || !record(world, body)) return false;
    const psi_ivec from =
        psi_to_local(move->gravity, (psi_ivec){psi_coord(body->self.x), psi_coord(body->self.y)});
    const psi_ivec across = psi_in_room(move, move->at.x - from.x, 0);
    const psi_ivec down = psi_in_room(move, 0, move->at.y - from.y);
    const bool across_first = has_descended(move, from);

    const bool was_leading = body->leading;
    body->leading = true;
    chain->depth++;
    const bool ok = go_straight(chain, body, across_first ? across : down) &&
                    go_straight(chain, body, across_first ? down : across);
    chain->depth--;
    body->leading = was_leading;
    if (!ok) psi_undo_since(world, mark);
    return ok;
}

/* ---- Pushing and carrying one body. From here on `way` is in the body's local frame. */

typedef struct {
    psi_chain *chain;
    psi_slot *body;
    ps_id by;
    psi_mover move;
} displacement;

static bool go_if_free(displacement *it, int32_t dx, int32_t dy) {
    psi_mover *move = &it->move;
    if (psi_solid(move, move->at.x + dx, move->at.y + dy)) return false;
    move->at.x += dx;
    move->at.y += dy;
    if (psi_displace(it->chain, it->body, move)) return true;
    move->at.x -= dx;
    move->at.y -= dy;
    return false;
}

static void set_response(const displacement *it, ps_response response) {
    const ps_move_extras *extras = &it->move.extras;
    for (size_t i = 0; i < extras->obstacle_count; i++)
        if (extras->obstacles[i].id == it->by) extras->obstacles[i].response = response;
}

/* Whether something other than what pushes it is so far off. */
static bool other_solid(const displacement *it, int32_t dx, int32_t dy) {
    set_response(it, PS_IGNORE);
    const bool solid = psi_solid(&it->move, it->move.at.x + dx, it->move.at.y + dy);
    set_response(it, PS_SLIDE);
    return solid;
}

/* What moves it is no ramp, as the two keep their places on each other. */
static int32_t ramp_rise(const displacement *it, psi_ivec way, bool standing) {
    set_response(it, PS_IGNORE);
    const int32_t rise = psi_ramp_rise(&it->move, way, standing);
    set_response(it, PS_SLIDE);
    return rise;
}

/* Up a one-way ramp or straight on. Failing that, sideways it goes along a slope behind it or on
 * the block itself, and up or down it slips round a corner, by the nearer side. */
static bool push(displacement *it, psi_ivec way) {
    const ps_move_options *options = &it->move.options;
    const int32_t rise = ramp_rise(it, way, false);
    if ((rise && go_if_free(it, way.x, -rise)) || go_if_free(it, way.x, way.y)) return true;
    for (int32_t side = -1; way.x && side <= 1; side += 2) {
        for (int32_t dy = side; psi_abs(dy) <= options->climb; dy += side) {
            if (other_solid(it, 0, dy)) break;
            if (go_if_free(it, way.x, dy) || go_if_free(it, 0, dy)) return true;
        }
    }
    bool open[2] = {way.y, way.y};
    const int32_t first = psi_facing(&it->move);
    for (int32_t distance = 1; distance <= options->corner; distance++) {
        for (int32_t i = 0; i < 2; i++) {
            const int32_t dx = (i ? -first : first) * distance;
            open[i] = open[i] && !other_solid(it, dx, 0);
            if (open[i] && (go_if_free(it, dx, 0) || go_if_free(it, dx, way.y))) return true;
        }
    }
    return false;
}

static bool carry(displacement *it, psi_ivec way) {
    const psi_mover *move = &it->move;
    const int32_t ramp = ramp_rise(it, way, true);
    if (ramp) return go_if_free(it, way.x, -ramp);
    /* It is going back to its place on the carrier, which no other part of that should hinder. */
    if (way.y) set_response(it, PS_IGNORE);
    if (psi_can_step(move, move->at.x, move->at.y, way)) return go_if_free(it, way.x, way.y);
    const int32_t rise = way.x ? psi_detour(move, way, PSI_UP, move->options.climb) : 0;
    return rise && go_if_free(it, way.x, -rise);
}

static bool lift(displacement *it, psi_ivec way) {
    set_response(it, PS_IGNORE);
    return go_if_free(it, way.x, way.y);
}

static bool try_to_move(psi_chain *chain, const psi_errand *errand,
                        bool (*how)(displacement *, psi_ivec)) {
    ps_world *world = chain->world;
    psi_slot *body = errand->body;
    if (psi_accel_step(world, errand, chain->clear)) return true;
    psi_ivec reach = psi_step_reach(&body->self);
    reach.x += psi_clamp(body->self.move.corner, 0, PS_MAX_REACH);
    psi_nearby nearby = psi_nearby_begin(world, body, reach, NULL);
    displacement it = {chain, body, errand->by ? errand->by->self.id : 0,
                       psi_mover_for(world, body, &nearby.extras)};
    psi_look_past(world, &it.move, body, how != carry);
    const psi_ivec way = psi_to_local(it.move.gravity, errand->way);
    const bool moved = how(&it, way);
    psi_nearby_end(world, &nearby);
    return moved;
}

bool psi_push_out(psi_chain *chain, psi_slot *body, psi_slot *by, psi_ivec way) {
    if (psi_was_refused(chain, body, way)) return false;
    if (try_to_move(chain, &(psi_errand){body, by, way}, push)) return true;
    psi_refuse(chain, body, way);
    return false;
}

bool psi_lift(psi_chain *chain, psi_slot *body, psi_slot *by, psi_ivec way) {
    return try_to_move(chain, &(psi_errand){body, by, way}, lift);
}

static uint32_t number_of(const psi_slot *slot) {
    return slot ? psi_index_of(slot->self.id) + 1 : 0;
}

void psi_note_carried(const psi_chain *chain, psi_slot *body, const psi_slot *carrier) {
    psi_carried *carried = &psi_cold_of(body)->carried;
    const uint32_t frame = (uint32_t)chain->world->state.time;
    if (!carrier) return;
    if (carried->frame != frame) *carried = (psi_carried){.frame = frame};
    if (carried->by[chain->by_body].cause || !chain->cause) return;
    carried->by[chain->by_body].cause = number_of(chain->cause);
    carried->by[chain->by_body].carrier = number_of(carrier);
}

/* A rider of two things goes across with the first that moves it. Following either of them up or
 * down only keeps it standing, so that cannot be overdone. */
bool psi_may_carry(const psi_chain *chain, const psi_errand *errand) {
    const psi_slot *body = errand->body;
    const psi_ivec way = psi_to_local(psi_gravity_of(&body->self.move), errand->way);
    if (!errand->by) return way.y > 0;
    if (way.y) return true;
    const psi_carried *carried = &psi_cold_of(body)->carried;
    const uint32_t cause = carried->by[chain->by_body].cause;
    const bool spoken_for = chain->cause && carried->frame == (uint32_t)chain->world->state.time &&
                            cause && cause != number_of(chain->cause) &&
                            carried->by[chain->by_body].carrier != number_of(errand->by);
    return !spoken_for && !psi_has_gone(chain->world, chain->start, body, errand->way);
}

/* False when it is held back. */
static bool try_to_carry(psi_chain *chain, psi_errand errand) {
    if (!psi_may_carry(chain, &errand)) return true;
    if (!try_to_move(chain, &errand, carry)) return false;
    psi_note_carried(chain, errand.body, errand.by);
    return true;
}

void psi_carry(psi_chain *chain, psi_slot *body, psi_slot *carrier, psi_ivec way) {
    const psi_errand errand = {body, carrier, way};
    const bool across = psi_to_local(psi_gravity_of(&body->self.move), way).x != 0;
    if (!try_to_carry(chain, errand) && across && chain->world->blockers)
        (void)PSI_PUSH(chain->world->waiting, errand, psi_error_slot(chain->world));
}

void psi_chain_finish(psi_chain *chain) {
    psi_errands *waiting = &chain->world->waiting;
    for (bool progress = true; progress;) {
        progress = false;
        for (size_t i = chain->start.waiting; i < waiting->count; i++) {
            if (!waiting->items[i].body || !try_to_carry(chain, waiting->items[i])) continue;
            waiting->items[i].body = NULL;
            progress = true;
        }
    }
    waiting->count = chain->start.waiting;
    chain->world->refused.count = chain->start.refused;
}
