/* Finds any route, searches again along it for a straighter one, and then cuts that down. */
#include "solve/solve.h"
#include "solve/guide.h"

/* Efforts are counted in frames and not in seconds, so that a seed gives one result. */
enum { LEAST_EFFORT = 40000, MOST_EFFORT = 200000, EFFORT_A_FRAME = 20, ROUNDS = 3 };

static bool straighten(psi_search *search, ps_world *world, const psi_hero *hero) {
    ps_snapshot *start = ps_world_save(world, &search->error);
    bool ok = start != NULL, by_subgoals = false;
    for (int32_t round = 0; ok && round < ROUNDS && psi_search_may_go_on(search); round++) {
        const int32_t before = psi_route_cost(&search->route);
        const int32_t effort =
            psi_clamp(psi_min(before, MOST_EFFORT) * EFFORT_A_FRAME, LEAST_EFFORT, MOST_EFFORT);
        psi_guide guide = {.by_subgoals = by_subgoals};
        ok = psi_make_guide(&guide, search, world, hero) &&
             ps_world_restore(world, start, &search->error) &&
             psi_explore(search, world, hero, &guide, search->progress.frames_run + effort);
        psi_places_free(&guide.cells);
        const int32_t saved = before - psi_route_cost(&search->route);
        if (saved < before / 5 && (saved || by_subgoals)) break;
        by_subgoals |= !saved;
    }
    ps_snapshot_destroy(start);
    return ok;
}

bool psi_shorten(psi_search *search, ps_world *world, const psi_hero *hero) {
    search->progress.shrinking = true;
    return straighten(search, world, hero) && psi_shrink(search, world, hero);
}

static bool find_route(psi_search *search, ps_world *world) {
    psi_hero hero = {0};
    search->hopeless = world->state.goal.broken;
    search->found = psi_has_arrived(search, world);
    if (search->found || search->hopeless || search->stopped) return true;
    if (!psi_find_hero(search, world, &hero) || !psi_explore(search, world, &hero, NULL, INT64_MAX))
        return false;
    return !search->found || search->any_route || psi_shorten(search, world, &hero);
}

bool psi_solve(psi_search *search) {
    ps_world *world = psi_search_replay(search, search->from);
    const bool ok = world && find_route(search, world);
    ps_world_destroy(world);
    return ok || psi_fail_at(&search->error, search->scene->path, 0);
}
