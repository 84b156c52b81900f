/* Sums a world up in keys that are coarse enough to be few, and fine enough that each step towards
 * a goal makes a new one. */
#include "pixelstep/math.h"
#include "pixelstep/objects.h"
#include "scene/goal.h"
#include "solve/search.h"
#include "world/rooms/rooms.h"

#include <math.h>

/* In pixels. What is thrown high above the room comes back; what falls below it does not. */
enum {
    BESIDE_ROOM = 64,
    ABOVE_ROOM = 512,
    NEARBY = 160,
    UNIT_OF_COUNT = 2000,
    CRATE_CELL = 16,
    MOMENT = 16 /* frames */
};

static psi_ivec origin_of(const ps_instance *instance) {
    return (psi_ivec){instance->x, instance->y};
}

uint64_t psi_mix_cell(uint64_t key, psi_ivec at, int32_t side) {
    return psi_mix(psi_mix(key, (uint64_t)psi_floor((double)at.x / side)),
                   (uint64_t)psi_floor((double)at.y / side));
}

/* Where a game's own variables start. The built-in types' flags say nothing of progress. */
static size_t own_variables(const psi_kind *kind) {
    while (kind && kind->type != &ps_player_type && kind->type != &ps_runner_type)
        kind = kind->parent;
    return sizeof(ps_instance) + (kind ? kind->vars_size : 0);
}

static void add_sign(psi_observation *seen, uint64_t sign) {
    if (seen->sign_count < PSI_MAX_SIGNS) seen->signs[seen->sign_count++] = sign;
}

uint64_t psi_switches_of(const ps_instance *instance) {
    const psi_kind *kind = psi_instance_kind(instance);
    const size_t first = own_variables(kind);
    uint64_t hash = 0;
    for (size_t i = kind->variables.count; i-- > psi_common_variable_count;) {
        const psi_variable *variable = &kind->variables.items[i];
        if (variable->offset < first ||
            (variable->type != PSI_BOOL && variable->type != PSI_CHOICE))
            continue;
        const double value = psi_read(NULL, instance, variable).number;
        if (value != psi_read(NULL, kind->defaults, variable).number)
            hash = psi_mix(hash, i << 32 | (uint32_t)ps_round(value));
    }
    return hash;
}

/* Only what a room placed counts: what play spawns is mostly shots and dust. */
static uint64_t note_subgoals(ps_world *world, const ps_instance *hero, psi_observation *seen) {
    uint64_t hash = psi_saved_coarse_hash(world->saved) ^ psi_progress_hash(world);
    seen->subgoals = (int32_t)psi_room_now(world)->placements.count;
    PSI_EACH (world, NULL, instance) {

        if (psi_placement_of(instance) < 0) continue;
        const uint64_t who = psi_mix(2, (uint64_t)psi_placement_of(instance));
        const uint64_t switches = instance == hero ? 0 : psi_switches_of(instance);
        hash = psi_mix(hash, who ^ switches);
        seen->subgoals -= !switches;
        /* A crate in a new place may open a new way. */
        if (instance->pushable && instance != hero)
            hash = psi_mix_cell(hash, origin_of(instance), CRATE_CELL);
        for (int32_t alarm = 0; world->any_alarm && alarm < PS_ALARMS; alarm++) {
            const int32_t left = ps_alarm(instance, alarm);
            if (left > 0) add_sign(seen, psi_mix(who, (uint64_t)alarm << 32 | (uint32_t)left / 16));
        }
    }
    return hash;
}

static const ps_instance *nearest_in(const ps_world *world, const ps_type *type,
                                     const ps_instance *hero, bool moving) {
    const ps_instance *best = NULL;
    double least = moving ? NEARBY : HUGE_VAL;
    PSI_EACH (world, type, instance) {
        const bool moves = psi_placement_of(instance) >= 0 && (instance->x != instance->xprevious ||
                                                               instance->y != instance->yprevious);
        const double distance = psi_between(origin_of(instance), origin_of(hero));
        if (instance == hero || (moving && !moves) || distance >= least) continue;
        best = instance;
        least = distance;
    }
    return best;
}

/* The other instance that the goal is about, which the hero had better go to; or NULL. */
static const ps_instance *target_of(ps_world *world, const psi_test *goal,
                                    const ps_instance *hero) {
    if (goal->relation >= PSI_IN_ROOM) return NULL;
    if (goal->left.kind == PSI_COUNT_OF)
        return nearest_in(world, goal->left.type->type, hero, false);
    const ps_instance *left = psi_by_name(world, goal->left.name);
    if (left != hero) return left;
    return goal->right.kind == PSI_FIELD ? psi_by_name(world, goal->right.name) : NULL;
}

static bool is_count(const psi_test *goal) {
    const psi_variable *variable = goal->left.variable;
    return goal->relation <= PSI_AT_LEAST &&
           (!variable || (variable->type == PSI_INT && variable->offset >= sizeof(ps_instance)));
}

static void note_distance(ps_world *world, const psi_test *goal, const ps_instance *hero,
                          psi_ivec start, psi_observation *seen) {
    const ps_instance *target = target_of(world, goal, hero);
    const psi_variable *variable = goal->relation <= PSI_AT_LEAST ? goal->left.variable : NULL;
    const bool across = variable && variable->offset == offsetof(ps_instance, x);
    const bool down = variable && variable->offset == offsetof(ps_instance, y);
    seen->distance = psi_term_distance(world, goal) * (is_count(goal) ? UNIT_OF_COUNT : 1);
    double way = (double)seen->at.x - start.x;
    if (target) {
        const psi_ivec there = psi_middle_of(world, target);
        seen->distance += psi_between(seen->at, there);
        way = (double)there.x - seen->at.x;
        if (goal->left.kind == PSI_FIELD) add_sign(seen, psi_mix_cell(3, there, 8));
    } else if (across) {
        way = goal->right.value.number - hero->x;
    } else if (!down) {
        /* With nothing to aim at, far from the start is the best guess. */
        seen->distance -= psi_between(seen->at, start);
    }
    seen->towards = way < 0 ? -1 : 1;
}

static psi_observation observe(ps_world *world, const psi_test *goal, const psi_hero *steered,
                               uint64_t period) {
    const ps_instance *hero = psi_hero_in(world, steered);
    psi_observation seen = {.in_bounds = true, .at = psi_middle_of(world, hero), .towards = 1};
    /* A door that has opened, or a count that has come nearer, makes old ground new. */
    uint64_t key =
        psi_mix(psi_mix(1, (uint64_t)world->state.room), world->lists[PSI_SOLID_LIST].count);
    if (period) key = psi_mix(key, period);
    if (is_count(goal)) key = psi_mix(key, (uint64_t)ps_round(psi_term_distance(world, goal)));
    const uint64_t subgoals = note_subgoals(world, hero, &seen);
    seen.keys[PSI_NEW_PLACE] = seen.stage = key;
    seen.keys[PSI_NEW_SUBGOAL] = seen.subgoal_stage = psi_mix(key, subgoals);
    seen.keys[PSI_NEW_TIMING] = psi_mix(key, world->living);
    if (!hero) return seen;

    const ps_instance *self = hero;
    const ps_rect box = ps_bbox(world, hero);
    const ps_gravity gravity = psi_gravity_of(&self->move);
    const ps_vec velocity = psi_vec_to_local(gravity, (ps_vec){self->vx, self->vy});
    ps_rect bounds = psi_rect_to_local(
        gravity, psi_rect_grow(world->terrain->bounds, BESIDE_ROOM + box.w, BESIDE_ROOM + box.h));
    bounds.y -= ABOVE_ROOM;
    bounds.h += ABOVE_ROOM;
    seen.in_bounds = psi_rect_has(psi_rect_to_room(gravity, bounds), seen.at.x, seen.at.y);
    seen.top_down =
        self->move.top_down || psi_swaps(gravity); /* either way it steers up and down */
    seen.grounded = velocity.y >= 0 && ps_grounded(world, self);
    note_distance(world, goal, hero, steered->start, &seen);

    const int32_t side = psi_max(psi_min(box.w, box.h) * 3 / 4, 12);
    const int32_t pace = psi_clamp(ps_round(velocity.x / 3.5), -4, 4);
    key = psi_mix(psi_mix(key, psi_instance_kind(hero)->index), psi_switches_of(hero));
    key = psi_mix(key, (uint64_t)(seen.grounded ? 3 : ps_sign(velocity.y) + 1) << 8 |
                           self->move.layers | (uint64_t)gravity << 32);
    seen.keys[PSI_NEW_PLACE] = psi_mix(psi_mix_cell(key, seen.at, side), (uint64_t)pace);
    key = psi_mix_cell(key, seen.at, 2 * side);
    seen.keys[PSI_NEW_SUBGOAL] = psi_mix(key, subgoals);
    const ps_instance *mover = nearest_in(world, NULL, hero, true);
    /* Each doubling of the time counts too, for whatever a clock brings about unseen. */
    key = psi_mix(key, (uint64_t)psi_highest_bit((uint64_t)world->state.frame | 511));
    seen.keys[PSI_NEW_TIMING] = mover ? psi_mix_cell(key, origin_of(mover), side) : key;
    return seen;
}

psi_observation psi_observe(const psi_search *search, ps_world *world, const psi_hero *steered) {
    const psi_goal_task task = psi_goal_next_task(search->scene, world);
    const bool met = world->state.goal.met;
    psi_observation seen = observe(world, task.term, steered,
                                   psi_search_period(search, world) << 32 | task.done << 1 | met);
    const int64_t to_come = search->least_frames - world->state.frame;
    seen.shortfall = psi_term_distance(world, task.term) + task.left * UNIT_OF_COUNT;
    seen.distance += task.left * UNIT_OF_COUNT;
    /* Once the goal has held, all that is left is to last out the ranges. */
    if (met) seen.distance = seen.shortfall = -(double)world->state.frame;
    if (to_come <= 0) return seen;
    const uint64_t moment = (uint64_t)world->state.frame / MOMENT;
    seen.keys[PSI_NEW_TIMING] = psi_mix(seen.keys[PSI_NEW_TIMING], moment);
    add_sign(&seen, psi_mix(seen.stage, moment));
    return seen;
}
