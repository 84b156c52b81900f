/* Goes along a route trying edits, each of which takes away frames or key presses, and keeps those
 * after which the goal is still reached. */
#include "solve/search.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUDGET = 80000,      /* in frames and not in seconds, so that a seed gives one result */
    MOST_DEVIATION = 32, /* pixels that a hasty trial may stray from the old path */
    SAME_SPOT = 3,
    GRACE = 12 /* frames that saving a key press may add */
};

typedef struct {
    uint32_t held;
    psi_ivec at; /* of the hero, after the frame */
} route_frame;

/* Drops `cut` frames, and then flips the actions `flip` for `span` frames. */
typedef struct {
    size_t cut, span;
    uint32_t flip;
} edit;

typedef struct {
    psi_search *search;
    ps_world *world;
    const psi_hero *hero;
    PSI_ARRAY(route_frame) route, trial;
    size_t at;
    ps_snapshot *before; /* the world before frame `at` of the route */
    psi_ivec here;
    int32_t met; /* as in the world's notes, on the route */
    int64_t limit;
    bool hasty, improved;
} shrinker;

static bool within(psi_ivec a, psi_ivec b, int32_t reach) {
    return llabs((int64_t)a.x - b.x) <= reach && llabs((int64_t)a.y - b.y) <= reach;
}

static psi_ivec hero_now(const shrinker *it) {
    return psi_middle_of(it->world, psi_hero_in(it->world, it->hero));
}

static bool may_go_on(const shrinker *it) {
    return it->search->progress.frames_run < it->limit && psi_search_may_go_on(it->search);
}

static bool try_edit(shrinker *it, edit change) {
    psi_search *search = it->search;
    const size_t left = it->route.count - it->at, last = it->route.count - 1;
    /* A route cannot end before the last range does, so there a cut has to meet the goal sooner. */
    const bool as_long = it->route.count == (size_t)(search->least_frames - search->from);
    const size_t most = !change.cut ? left + GRACE : as_long ? left : left - 1;
    if (!may_go_on(it) || !PSI_RESERVE(it->trial, most, &search->error) ||
        !PSI_RESERVE(it->route, it->at + most, &search->error) ||
        !ps_world_restore(it->world, it->before, &search->error))
        return false;
    for (size_t i = 0; i < most; i++) {
        const size_t source = it->at + change.cut + i < last ? it->at + change.cut + i : last;
        const route_frame old = it->route.items[source];
        const uint32_t held = old.held ^ (source < it->at + change.span ? change.flip : 0);
        if (!psi_search_step(search, it->world, held)) return false;
        it->trial.items[i] = (route_frame){held, hero_now(it)};
        if (psi_is_dead_end(it->world)) break;
        if (psi_has_arrived(search, it->world)) {
            if (change.cut && as_long && it->world->state.goal.met >= it->met) break;
            it->met = it->world->state.goal.met;
            memcpy(it->route.items + it->at, it->trial.items, (i + 1) * sizeof(route_frame));
            it->route.count = it->at + i + 1;
            return it->improved = true;
        }
        if (it->hasty && i > change.span + 40 &&
            !within(it->trial.items[i].at, old.at, MOST_DEVIATION))
            break;
    }
    return false;
}

/* For how many frames from here on some actions stay as they are. */
static size_t span_of(const shrinker *it, uint32_t actions) {
    const route_frame *from = it->route.items + it->at;
    size_t span = 1;
    while (it->at + span < it->route.count && !((from[span].held ^ from->held) & actions)) span++;
    return span;
}

/* A stretch that ends where it began is a detour or a wait. */
static bool cut_detour(shrinker *it) {
    size_t cut = it->route.count - it->at - 1;
    for (int32_t tries = 0; cut >= 4 && tries < 4; cut--) {
        if (!within(it->route.items[it->at + cut - 1].at, it->here, SAME_SPOT)) continue;
        if (try_edit(it, (edit){.cut = cut})) return true;
        cut = cut * 2 / 3 + 1;
        tries++;
    }
    return false;
}

/* Undoes a press, or a release. */
static bool spare_a_key(shrinker *it) {
    const uint32_t before = it->at ? it->route.items[it->at - 1].held : 0;
    for (uint32_t keys = before ^ it->route.items[it->at].held; keys; keys &= keys - 1) {
        const uint32_t key = 1U << psi_lowest_bit(keys);
        if (try_edit(it, (edit){.span = span_of(it, key), .flip = key})) return true;
    }
    return false;
}

static bool cut_frames(shrinker *it) {
    for (size_t cut = span_of(it, UINT32_MAX); cut > 0; cut /= 2)
        if (it->at + cut < it->route.count && try_edit(it, (edit){.cut = cut})) return true;
    return false;
}

static void sweep(shrinker *it, const ps_snapshot *start) {
    psi_search *search = it->search;
    it->improved = false;
    if (!ps_world_restore(it->world, start, &search->error)) return;
    for (it->at = 0; it->at < it->route.count && may_go_on(it);) {
        it->before = ps_world_save(it->world, &search->error);
        it->here = hero_now(it);
        while (it->before && (cut_detour(it) || spare_a_key(it) || (!it->hasty && cut_frames(it))))
            continue;
        bool ok = it->before && ps_world_restore(it->world, it->before, &search->error);
        for (size_t left = span_of(it, UINT32_MAX); left > 0; left--, it->at++)
            ok = ok && psi_search_step(search, it->world, it->route.items[it->at].held);
        ps_snapshot_destroy(it->before);
    }
}

bool psi_shrink(psi_search *search, ps_world *world, const psi_hero *hero) {
    shrinker it = {search, world, hero, .hasty = true};
    psi_route *route = &search->route;
    ps_snapshot *start = ps_world_save(world, &search->error);
    bool ok = start != NULL;
    for (size_t i = 0; ok && i < route->count; i++)
        ok = psi_search_step(search, world, route->items[i]) &&
             PSI_PUSH(it.route, ((route_frame){route->items[i], hero_now(&it)}), &search->error);
    it.met = world->state.goal.met;
    /* Hasty sweeps are cheap, and take most of what there is to take. */
    it.limit = search->progress.frames_run + BUDGET;
    for (bool more = ok; more && may_go_on(&it); it.hasty &= it.improved) {
        sweep(&it, start);
        more = it.hasty || it.improved;
    }
    if (ok) route->count = 0;
    for (size_t i = 0; ok && i < it.route.count; i++)
        ok = PSI_PUSH(*route, it.route.items[i].held, &search->error);
    free(it.route.items);
    free(it.trial.items);
    ps_snapshot_destroy(start);
    return search->error.status == PS_OK;
}
