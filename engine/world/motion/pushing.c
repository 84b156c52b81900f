#include "world/motion/pushing.h"
#include "pixelstep/math.h"

/* How far a top-down step looks along a wall. */
enum { SIDESTEP_REACH = 10 };
enum { LONG_FALL = 4 };
/* The most that a slope may part two bodies of a row, up or down. */
enum { ROW_REACH = 128 };

/* The body that begins a push, whose strength counts. */
typedef struct {
    ps_world *world;
    psi_slot *slot;
    bool dry_run, has_fallen;
    bool pushing;    /* its last step across pushed something */
    int64_t load[2]; /* the weight that its speed allows for: across, and up or down */
} pusher;

static psi_outcome walk(psi_chain *chain, psi_slot *body, psi_mover *move, psi_ivec way,
                        bool pushes, pusher *first);

static bool is_pushable(const psi_slot *slot) {
    return slot->blocks && slot->self.pushable && !slot->pinned && !slot->leading;
}

static psi_slot *pushable(const ps_world *world, const ps_obstacle *obstacle) {
    psi_slot *other = psi_is_solid(obstacle) ? psi_lookup(world, obstacle->id) : NULL;
    return other && is_pushable(other) ? other : NULL;
}

bool psi_may_move_others(const ps_world *world, const psi_slot *slot,
                         const ps_move_extras *extras) {
    if (slot->self.move.mover == PS_CLASSIC || !slot->alive) return false;
    for (size_t i = 0; world->blockers && !slot->blocks && i < extras->obstacle_count; i++)
        if (pushable(world, &extras->obstacles[i])) return true;
    /* What rides a one-way body is no obstacle to it. */
    return (slot->blocks && (extras->obstacle_count || slot->self.oneway)) || slot->loaded ||
           slot->pushing;
}

/* `way` is the room's. */
static bool walk_body(psi_chain *chain, psi_slot *body, psi_ivec way, bool pushes) {
    ps_world *world = chain->world;
    if (chain->depth >= PSI_LONGEST_CHAIN) return false;
    const int32_t reach = psi_step_reach(&body->self).y + SIDESTEP_REACH +
                          psi_clamp(body->self.move.corner, 0, PS_MAX_REACH);
    psi_nearby nearby = psi_nearby_begin(world, body, (psi_ivec){reach, reach}, NULL);
    psi_mover move = psi_mover_for(world, body, &nearby.extras);
    way = psi_to_local(move.gravity, way);
    move.heading = (ps_vec){way.x, way.y};
    chain->depth++;
    const bool moved = walk(chain, body, &move, way, pushes, NULL) == PSI_ADVANCED;
    chain->depth--;
    psi_nearby_end(world, &nearby);
    return moved;
}

bool psi_convey(psi_chain *chain, psi_slot *body, psi_ivec way) {
    return walk_body(chain, body, way, false);
}

/* A copy that tells nobody what it does. */
static psi_mover rehearsal(const psi_mover *move) {
    psi_mover copy = psi_unwatched(move);
    copy.has_triggers = false;
    return copy;
}

static bool meets_at(const psi_mover *move, ps_obstacle obstacle, int32_t x, int32_t y) {
    const psi_mover alone = psi_against(move, &obstacle);
    return psi_solid(&alone, x, y);
}

/* Pushes on to world->found the pushable bodies that are in the way of a step. On a steep slope
 * they are above or below the place straight ahead, so it tries the step without them, and gives
 * where that ends. */
static PSI_OUT_OF_LINE psi_ivec find_in_the_way(ps_world *world, psi_slot *body, psi_mover *move,
                                                psi_ivec way) {
    const ps_move_extras *extras = &move->extras;
    const ps_motion at = move->at;
    if (body->blocks) psi_look_past(world, move, body, false);
    const size_t first = world->found.count;
    for (size_t i = 0; i < extras->obstacle_count; i++) {
        ps_obstacle *it = &extras->obstacles[i];
        psi_slot *other = pushable(world, it);
        if (other && (move->options.top_down || !meets_at(move, *it, at.x, at.y + 1)) &&
            PSI_PUSH(world->found, other, psi_error_slot(world)))
            psi_overlook(it);
    }
    psi_mover trial = rehearsal(move);
    const bool open = world->found.count > first && psi_smooth_step(&trial, way) == PSI_ADVANCED;
    psi_look_again(world, move);
    size_t end = first;
    for (size_t i = first; open && i < world->found.count; i++) {
        const ps_obstacle it = psi_obstacle_of(world, world->found.items[i]);
        if (meets_at(move, it, trial.at.x, trial.at.y) ||
            (trial.at.y >= at.y && meets_at(move, it, at.x + way.x, at.y + way.y)))
            world->found.items[end++] = world->found.items[i];
    }
    world->found.count = end;
    return (psi_ivec){trial.at.x, trial.at.y};
}

/* Whether walking on along the ground would bring a body into a local box. */
static bool ground_leads_to(ps_world *world, psi_slot *body, ps_rect goal, psi_ivec way) {
    const ps_rect box =
        psi_rect_to_local(psi_gravity_of(&body->self.move), psi_box_of(world, body));
    const int32_t steps = psi_min(goal.w + box.w, ROW_REACH);
    const psi_ivec reach = psi_step_reach(&body->self);
    psi_nearby nearby =
        psi_nearby_begin(world, body, (psi_ivec){steps + reach.x, ROW_REACH + reach.y}, NULL);
    psi_mover trial = psi_mover_for(world, body, &nearby.extras);
    trial.ignores_walls = true;
    bool met = false;
    for (int32_t i = 0; i <= steps && !met; i++) {
        if (psi_can_step(&trial, trial.at.x, trial.at.y, PSI_DOWN) ||
            psi_smooth_step(&trial, way) != PSI_ADVANCED)
            break;
        met = psi_rects_meet(psi_rect_at(trial.box, trial.at.x, trial.at.y), goal);
    }
    psi_nearby_end(world, &nearby);
    return met;
}

/* Boxes stay upright, so on a slope that is steep for their shape the next in a row is wholly above
 * or below the one behind it. This pushes those on to world->found, so that a row keeps its
 * spacing, and does not close up into a stack. */
static PSI_OUT_OF_LINE void find_next_on_slope(ps_world *world, psi_slot *body,
                                               const psi_mover *move, psi_ivec way) {
    const ps_rect box = psi_rect_at(move->box, move->at.x, move->at.y);
    const ps_rect ahead = {way.x > 0 ? box.x + box.w : box.x - 1, box.y, 1, box.h};
    size_t end = world->found.count;
    psi_find_solids(world, psi_rect_to_room(move->gravity, psi_rect_grow(ahead, 0, ROW_REACH)));
    for (size_t i = end; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        const ps_rect its = psi_rect_to_local(move->gravity, psi_box_of(world, other));
        if (is_pushable(other) && !other->self.oneway &&
            other->self.move.layers & body->self.move.layers &&
            (way.x > 0 ? its.x : its.x + its.w - 1) == ahead.x && !psi_rects_meet(its, ahead) &&
            ground_leads_to(world, body, its, way))
            world->found.items[end++] = other;
    }
    world->found.count = end;
}

typedef enum {
    NOT_PUSHED, /* nothing is in the way, or some of it cannot go */
    PUSHED,
    /* It has got partly under or over what it pushes, and the slope is levelling out. It waits
     * while that slides clear. */
    PUSHED_PARTLY
} push;

/* `in_row` is false for a body that has yet to touch what it pushes. */
static push push_ahead(psi_chain *chain, psi_slot *body, psi_mover *move, psi_ivec way,
                       bool in_row) {
    ps_world *world = chain->world;
    const size_t first = world->found.count;
    const psi_ivec goal = find_in_the_way(world, body, move, way);
    const bool top_down = move->options.top_down;
    if (in_row && !top_down && world->found.count == first)
        find_next_on_slope(world, body, move, way);
    const size_t end = world->found.count;
    way = psi_to_room(move->gravity, way);
    psi_sort_front_first(world, first, end, way);
    const psi_mark mark = psi_mark_now(world);
    bool ok = end > first, clear = true;
    body->leading = true;
    for (size_t i = first; ok && i < end; i++) {
        psi_slot *other = world->found.items[i];
        ok = psi_has_gone(world, mark, other, way) ||
             (!psi_was_refused(chain, other, way) && walk_body(chain, other, way, true));
        if (!ok) psi_refuse(chain, other, way);
        clear &= top_down || !meets_at(move, psi_obstacle_of(world, other), goal.x, goal.y);
    }
    body->leading = false;
    world->found.count = first;
    return !ok ? NOT_PUSHED : clear ? PUSHED : PUSHED_PARTLY;
}

/* `carrier` is NULL when the body takes no riders along. */
static psi_outcome step_past_riders(ps_world *world, psi_slot *carrier, psi_mover *move,
                                    psi_ivec way) {
    if (carrier) psi_look_past(world, move, carrier, false);
    const psi_outcome result = psi_smooth_step(move, way);
    psi_look_again(world, move);
    return result;
}

/* Whether the pusher may go on with this much weight ahead of it. */
static psi_outcome take_load(pusher *by, psi_ivec way, int64_t weight) {
    int64_t *load = &by->load[!way.x];
    if (weight >= by->slot->self.strength) return PSI_BLOCKED;
    if (weight <= *load) return PSI_ADVANCED;
    *load = weight;
    return PSI_PAUSED;
}

/* One step of a body that is where its mover is. `first` is NULL unless it begins the push. */
static psi_outcome walk(psi_chain *chain, psi_slot *body, psi_mover *move, psi_ivec way,
                        bool pushes, pusher *first) {
    ps_world *world = chain->world;
    const psi_mark mark = psi_mark_now(world);
    const ps_motion from = move->at;
    /* By its own steps, a body that does not block moves others only by pushing. */
    psi_slot *carrier = body->blocks || !first ? body : NULL;
    /* Pushing comes first, or on the way down a slope it would step on to what it is pushing. */
    psi_outcome result = PSI_BLOCKED;
    const push pushed = pushes && (way.x || move->options.top_down)
                            ? push_ahead(chain, body, move, way, !first || first->pushing)
                            : NOT_PUSHED;
    if (first && way.x) first->pushing = pushed != NOT_PUSHED && !move->options.top_down;
    if (pushed != NOT_PUSHED) {
        result = first ? take_load(first, way, psi_weight_since(world, mark)) : PSI_ADVANCED;
        move->stage = PS_STAGE_PUSH;
        psi_emit_probe(move, PS_PROBE_SOLID, from.x + way.x, from.y + way.y,
                       result != PSI_ADVANCED);
    }
    if (result != PSI_ADVANCED) psi_undo_since(world, mark);
    if (result == PSI_PAUSED) return result;
    psi_look_again(world, move);
    if (result == PSI_ADVANCED && pushed == PUSHED_PARTLY) return result;
    result = step_past_riders(world, carrier, move, way);
    const bool moved = move->at.x != from.x || move->at.y != from.y;
    if (moved && carrier && !psi_displace(chain, body, move)) {
        move->at.x = from.x;
        move->at.y = from.y;
        result = PSI_BLOCKED;
    }
    if (result == PSI_BLOCKED) psi_undo_since(world, mark);
    return result;
}

/* After the first pixel of a long fall, tries to take the rest in one step. */
static void fall_freely(pusher *it, psi_mover *move) {
    const int32_t rest = move->to_go.y - 1;
    if (rest < LONG_FALL || it->has_fallen || it->dry_run || !it->slot->blocks ||
        move->options.top_down || move->has_triggers || move->extras.watch)
        return;
    it->has_fallen = true;
    if (!psi_accel_fall(it->world, it->slot, rest)) return;
    move->at.y += rest;
    move->to_go.y -= rest;
}

static psi_outcome step_among_bodies(psi_mover *move, psi_ivec way) {
    if (!psi_is_within_limits((psi_ivec){move->at.x + way.x, move->at.y + way.y}))
        return PSI_PAUSED;
    pusher *it = move->step_context;
    ps_world *world = it->world;
    const ps_instance *self = &it->slot->self;
    const psi_ivec start = {self->x, self->y}, at = psi_in_room(move, move->at.x, move->at.y);
    psi_set_position(world, it->slot, at.x, at.y);
    psi_chain chain = psi_chain_begin(world, it->slot, true);
    const psi_outcome result = walk(&chain, it->slot, move, way, true, it);
    const psi_ivec now = psi_in_room(move, move->at.x, move->at.y);
    psi_set_position(world, it->slot, now.x, now.y);
    it->slot->leading = true;
    psi_chain_finish(&chain);
    it->slot->leading = false;
    if (!it->dry_run) psi_keep_since(world, chain.start);
    if (result == PSI_ADVANCED && way.y > 0) fall_freely(it, move);
    psi_look_again(world, move);
    psi_set_position(world, it->slot, start.x, start.y);
    return result;
}

/* The share of its speed that it loses to the weight that it is up against. */
static double slowing(pusher *it, const psi_mover *move, psi_ivec way) {
    if (!way.x && !(way.y && move->options.top_down)) return 0;
    const psi_mark mark = psi_mark_now(it->world);
    pusher trial = {it->world, it->slot, .dry_run = true, .pushing = it->pushing};
    psi_mover copy = rehearsal(move);
    copy.step_context = &trial;
    step_among_bodies(&copy, way);
    psi_undo_since(it->world, mark);
    psi_look_again(it->world, &copy);
    const int64_t load = it->load[!way.x] = trial.load[!way.x];
    return load ? (double)load / it->slot->self.strength : 0;
}

void psi_run_among_bodies(ps_world *world, psi_slot *slot, psi_mover *move, bool dry_run) {
    const psi_mark mark = psi_mark_now(world);
    const psi_ivec start = {slot->self.x, slot->self.y};
    pusher it = {world, slot, .dry_run = dry_run, .pushing = slot->pushing};
    move->step = step_among_bodies;
    move->step_context = &it;
    if (slot->loaded)
        move->slowing = (ps_vec){slowing(&it, move, (psi_ivec){ps_sign(move->at.vx), 0}),
                                 slowing(&it, move, (psi_ivec){0, ps_sign(move->at.vy)})};
    psi_set_position(world, slot, start.x, start.y);
    psi_mover_run(move);
    move->step_context = NULL;
    psi_undo_since(world, mark); /* only a dry run has left anything to undo */
    psi_set_position(world, slot, start.x, start.y);
    if (dry_run) return;
    slot->loaded = it.load[0] || it.load[1];
    slot->pushing = it.pushing;
}
