/* The search goes back to a place that it has reached, plays at random from there for as long as
 * that leads anywhere new, and keeps each new place. */
#include "solve/guide.h"

enum {
    MAX_PLACES = 1 << 20,
    MAX_NODES = 1 << 21,
    MAX_SEGMENTS = 200, /* in one try */
    STALE_SEGMENTS = 6, /* with nothing new, which end a try */
    KEY_COST = 5,       /* frames that a route may take to save a press or a release */
    WORTH_SAVING = 15,
    TRIES_A_WAIT = 16
};

typedef struct {
    psi_search *search;
    ps_world *world;
    const psi_hero *hero;
    const psi_guide *guide;
    int64_t last_frame_run;
    int32_t most_cost;
    int32_t room; /* where it started */
    bool found;
    psi_tree tree;
    psi_places places;
    uint64_t random;
    psi_place_reached idle; /* the end of the longest wait from the start */
    bool idle_fails;        /* waiting any longer breaks a constraint */
    double least_distance;
} explorer;

/* One try under way. */
typedef struct {
    psi_place_reached now;
    size_t nodes_wanted;
    int32_t stale;
} attempt;

static psi_observation observation(const explorer *it) {
    psi_observation seen = psi_observe(it->search, it->world, it->hero);
    if (it->guide) psi_apply_guide(it->guide, &seen);
    const psi_hooks *hooks = it->search->hooks;
    if (hooks && hooks->steer) hooks->steer(hooks->context, it->world, &seen);
    return seen;
}

static bool mark_reached(explorer *it, psi_ivec at) {
    psi_search *search = it->search;
    if (it->guide || search->hooks) return true;
    search->progress.places++;
    return it->world->state.room != it->room ||
           PSI_PUSH(search->reached, ((psi_stroke){at.x - 1, at.y, at.x + 1, at.y}),
                    &search->error);
}

/* Files the world under one key. It joins the queues only under the first that is new. */
static bool file_under(explorer *it, psi_place_reached here, psi_novelty novelty, bool *added,
                       bool *kept) {
    psi_place_reached *known = psi_place_with(&it->places, here.key);
    if (known && novelty == PSI_NEW_PLACE && here.cost + WORTH_SAVING < known->cost) {
        *known = here;
        *kept = true;
    }
    if (known || it->places.all.count >= MAX_PLACES) return true;
    const psi_novelty queue = *added ? PSI_NOVELTIES : novelty;
    *added = *kept = true;
    return psi_add_place(&it->places, here, queue, &it->search->error);
}

static bool visit(explorer *it, attempt *try) {
    const psi_observation seen = observation(it);
    psi_place_reached here = {seen.keys[PSI_NEW_PLACE],
                              try->now.node,
                              try->now.cost,
                              seen.subgoals,
                              seen.distance,
                              seen.grounded};
    const bool first = !it->places.all.count;
    /* The goal may lie beyond the room, or between two places that count as one. */
    const bool nearest = !it->guide && seen.shortfall < it->least_distance;
    if (nearest) it->least_distance = seen.shortfall;
    bool added = false, kept = false, ok = true;
    try->stale++;
    if ((!seen.in_bounds && !nearest && !first) || here.cost >= it->most_cost) return true;
    ok =
        file_under(it, here, PSI_NEW_PLACE, &added, &kept) && (!added || mark_reached(it, seen.at));
    for (int32_t i = -nearest; ok && i < seen.sign_count; i++) {
        here.key = i < 0 ? psi_mix(0, psi_double_bits(it->least_distance)) : seen.signs[i];
        ok = psi_place_with(&it->places, here.key) ||
             file_under(it, here, PSI_NEW_PLACE, &added, &kept);
    }
    if (kept) try->stale = 0;
    for (psi_novelty novelty = it->guide ? PSI_NEW_TIMING : PSI_NEW_SUBGOAL;
         ok && novelty < PSI_NOVELTIES; novelty++) {
        here.key = psi_mix(seen.keys[novelty], novelty);
        ok = file_under(it, here, novelty, &added, &kept);
    }
    if (kept) try->nodes_wanted = it->tree.nodes.count;
    return ok && (!kept || psi_tree_save(&it->tree, here.node));
}

static bool run_segment(explorer *it, attempt *try, psi_segment segment) {
    psi_search *search = it->search;
    const int32_t keys = __builtin_popcount(segment.held ^ psi_search_held(search, it->world));
    psi_node node = {.parent = try->now.node, .segment.held = segment.held};
    bool over = false;
    const psi_hooks *hooks = search->hooks;
    while (node.segment.frames < segment.frames && !over) {
        if (!psi_search_step(search, it->world, segment.held)) return false;
        node.segment.frames++;
        if (hooks && hooks->follow && !hooks->follow(hooks->context, it->world, &it->tree, node))
            it->world->state.goal.broken = (int32_t)it->world->state.frame + 1;
        over = psi_is_dead_end(it->world) || psi_has_arrived(search, it->world);
    }
    if (!PSI_PUSH(it->tree.nodes, node, &search->error)) return false;
    try->now.node = (int32_t)it->tree.nodes.count - 1;
    try->now.cost += node.segment.frames + KEY_COST * keys;
    it->found = psi_has_arrived(search, it->world) && try->now.cost < it->most_cost;
    if (it->found) return psi_tree_route(&it->tree, try->now.node);
    if (over) try->stale = STALE_SEGMENTS;
    if (over || try->now.node < MAX_NODES) return over || visit(it, try);
    try->stale++;
    return true;
}

static bool may_go_on(const explorer *it) {
    return !it->found && it->search->progress.frames_run < it->last_frame_run &&
           psi_search_may_go_on(it->search);
}

static bool has_time_left(const explorer *it) {
    return it->world->state.frame < PSI_MAX_FRAMES - 1000;
}

/* With the goal met, letting go of everything is the likeliest way to last out the ranges. */
static bool stand_still(explorer *it, attempt *try) {
    while (it->world->state.goal.met && !psi_is_dead_end(it->world) &&
           !psi_has_arrived(it->search, it->world) && may_go_on(it))
        if (!run_segment(it, try, (psi_segment){0, 40})) return false;
    return true;
}

static bool try_from(explorer *it, psi_place_reached start) {
    attempt try = {start, it->tree.nodes.count, 0};
    if (!psi_tree_go(&it->tree, start.node)) return false;
    const psi_observation seen = observation(it);
    psi_play_style play_style = psi_pick_play_style(&it->random, it->world, &seen);
    while (try.stale < STALE_SEGMENTS && play_style.segments < MAX_SEGMENTS && has_time_left(it) &&
           may_go_on(it)) {
        const uint32_t held = psi_search_held(it->search, it->world);
        const bool had_met = it->world->state.goal.met;
        if (!run_segment(it, &try, psi_next_segment(&play_style, held))) return false;
        if (!had_met && it->world->state.goal.met) break;
        if (!play_style.segments && try.stale < STALE_SEGMENTS)
            try.stale = 0; /* it is still waiting */
    }
    if (!stand_still(it, &try)) return false;
    it->tree.nodes.count = try.nodes_wanted;
    return true;
}

/* Some goals need only time, however little seems to be happening. */
static bool wait_longer(explorer *it) {
    attempt try = {it->idle, 0, 0};
    if (!psi_tree_go(&it->tree, it->idle.node)) return false;
    if (!has_time_left(it) || it->tree.nodes.count >= MAX_NODES) return true;
    const bool ok = run_segment(it, &try, (psi_segment){0, 40});
    it->idle = try.now;
    it->idle_fails = psi_is_dead_end(it->world);
    return ok && psi_tree_save(&it->tree, it->idle.node);
}

int32_t psi_route_cost(const psi_route *route) {
    int32_t cost = 0;
    for (size_t i = 0; i < route->count; i++)
        cost += 1 + KEY_COST * __builtin_popcount(route->items[i] ^ (i ? route->items[i - 1] : 0));
    return cost;
}

bool psi_explore(psi_search *search, ps_world *world, const psi_hero *hero, const psi_guide *guide,
                 int64_t last_frame_run) {
    explorer it = {
        search,
        world,
        hero,
        guide,
        last_frame_run,
        .room = world->state.room,
        .most_cost = guide ? psi_route_cost(&search->route) : INT32_MAX,
        .random = psi_mix(search->seed, (uint64_t)search->progress.frames_run * (guide != NULL))};
    it.least_distance = observation(&it).shortfall;
    bool ok = psi_tree_init(&it.tree, search, world) && visit(&it, &(attempt){0});
    for (int64_t tries = 1; ok && may_go_on(&it); tries++)
        ok = guide || it.idle_fails || tries % TRIES_A_WAIT
                 ? try_from(&it, psi_next_place(&it.places))
                 : wait_longer(&it);
    search->found |= it.found;
    ok = ok && psi_tree_go(&it.tree, 0);
    psi_tree_free(&it.tree);
    psi_places_free(&it.places);
    return ok;
}
