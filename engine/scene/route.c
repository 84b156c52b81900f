/* What becomes of a route once it is found: it is cut down, and written as a scene. */
#include "pixelstep/snapshot.h"
#include "scene/rewrite.h"
#include "scene/solve.h"

#include <stdlib.h>

/* Counted in frames and not in seconds, so that a seed gives one result. */
enum { SHRINK_FRAMES = 400000 };

typedef struct {
    psi_search *search;
    ps_world *world;
    ps_snapshot *before; /* the world before leg `at` */
    size_t at;
    psi_route trial;
    int64_t limit;
    bool improved;
} shrinker;

static bool may_go_on(const shrinker *it) {
    const psi_search *search = it->search;
    return search->error.status == PS_OK && search->progress.frames_run < it->limit &&
           search->go_on(search->context, search->progress);
}

static void join_alike(psi_route *route, size_t from) {
    size_t count = from;
    for (size_t i = from; i < route->count; i++) {
        if (count > from && route->items[count - 1].held == route->items[i].held)
            route->items[count - 1].frames += route->items[i].frames;
        else if (route->items[i].frames > 0)
            route->items[count++] = route->items[i];
    }
    route->count = count;
}

/* Tries `with` in place of the next `legs` legs, and keeps it if the goal is still reached. */
static bool try_replacing(shrinker *it, size_t legs, psi_leg with) {
    psi_route *route = &it->search->route, *trial = &it->trial;
    if (it->at + legs > route->count || !may_go_on(it) ||
        !ps_world_restore(it->world, it->before, &it->search->error))
        return false;
    bool reached = false;
    trial->count = 0;
    for (size_t i = it->at + legs - 1; i < route->count && !reached; i++) {
        psi_leg leg = trial->count ? route->items[i] : with;
        leg.frames = psi_run_leg(it->search, it->world, leg, &reached);
        if (leg.frames < 0) return false;
        trial->items[trial->count++] = leg;
    }
    if (!reached) return false;
    memcpy(route->items + it->at, trial->items, trial->count * sizeof(psi_leg));
    route->count = it->at + trial->count;
    join_alike(route, it->at);
    return it->improved = true;
}

static bool cut_legs(shrinker *it, size_t most) {
    for (size_t legs = most; legs > 0; legs /= 2)
        if (try_replacing(it, legs, (psi_leg){0, 0})) return true;
    return false;
}

static bool simplify_leg(shrinker *it, bool finely) {
    const psi_route *route = &it->search->route;
    const psi_leg leg = route->items[it->at];
    if (it->at + 1 < route->count) {
        const psi_leg next = route->items[it->at + 1];
        if (try_replacing(it, 2, (psi_leg){leg.held, leg.frames + next.frames}) ||
            try_replacing(it, 2, (psi_leg){next.held, leg.frames + next.frames}))
            return true;
    }
    for (uint32_t bits = leg.held; bits; bits &= bits - 1)
        if (try_replacing(it, 1, (psi_leg){leg.held & ~(bits & (0 - bits)), leg.frames}))
            return true;
    for (int32_t less = leg.frames / 2; finely && it->at + 1 < route->count && less > 0; less /= 2)
        if (try_replacing(it, 1, (psi_leg){leg.held, leg.frames - less})) return true;
    return false;
}

/* Goes along the route once. Later passes make finer changes. */
static void sweep(shrinker *it, const ps_snapshot *start, int32_t pass) {
    psi_search *search = it->search;
    bool reached = false;
    if (!ps_world_restore(it->world, start, &search->error)) return;
    for (it->at = 0; it->at < search->route.count && may_go_on(it); it->at++) {
        it->before = ps_world_save(it->world, &search->error);
        while (it->before && it->at < search->route.count &&
               (cut_legs(it, pass ? 2 : 8) || (pass && simplify_leg(it, pass > 1))))
            continue;
        if (it->before && it->at < search->route.count &&
            ps_world_restore(it->world, it->before, &search->error))
            psi_run_leg(search, it->world, search->route.items[it->at], &reached);
        ps_snapshot_destroy(it->before);
    }
}

bool psi_shrink(psi_search *search, ps_world *world) {
    shrinker it = {.search = search,
                   .world = world,
                   .limit = search->progress.frames_run + SHRINK_FRAMES,
                   .improved = true};
    ps_world *fresh = psi_scene_start(search->scene, false, &search->error);
    ps_snapshot *start = fresh ? ps_world_save(fresh, &search->error) : NULL;
    const bool ready = start && PSI_RESERVE(it.trial, search->route.count + 1, &search->error);
    for (int32_t pass = 0; ready && (it.improved || pass < 3) && may_go_on(&it); pass++) {
        it.improved = false;
        join_alike(&search->route, 0);
        sweep(&it, start, pass);
    }
    join_alike(&search->route, 0);
    free(it.trial.items);
    ps_snapshot_destroy(start);
    ps_world_destroy(fresh);
    return search->error.status == PS_OK;
}

static void mark_broken(void *context, const psi_check *check, const char *message) {
    (void)message;
    ((bool *)context)[check->statement] = true;
}

/* Finds which of the scene's checks the new route breaks. */
static bool replay(const psi_search *search, bool *broken, ps_error *error) {
    psi_checker checker = {.scene = search->scene, .report = mark_broken, .context = broken};
    ps_world *world = psi_scene_start(search->scene, false, error);
    bool ok = world && psi_check_frame(&checker, world, error);
    for (size_t i = 0; ok && i < search->route.count; i++) {
        ps_world_set_input(world, (ps_input){.held = search->route.items[i].held});
        for (int32_t left = search->route.items[i].frames; ok && left > 0; left--)
            ok = psi_scene_step(search->scene, world, false, error) &&
                 psi_check_frame(&checker, world, error);
    }
    if (ok && !psi_test_holds(world, search->goal))
        ok = PSI_FAIL(error, PS_ERROR_USAGE,
                      "the route does not replay, so the game keeps state outside its world; 'test "
                      "--check' finds it");
    free(checker.open.items);
    ps_world_destroy(world);
    return ok || psi_fail_at(error, search->scene->path, 0);
}

bool psi_write_route(const psi_search *search, const char *path, const char *goal,
                     ps_error *error) {
    const psi_scene *scene = search->scene;
    const psi_route *route = &search->route;
    bool *broken = psi_alloc(scene->source.statements.count, sizeof *broken, error);
    psi_rewrite how = {.broken = broken, .other_goal = goal != NULL};
    for (size_t i = 0; i < route->count; i++) how.last_frame += route->items[i].frames;
    psi_output output;
    bool ok = broken && replay(search, broken, error) && psi_output_open(&output, path, error);
    if (ok && !psi_write_setup(output.stream, path, scene, how, error)) {
        psi_output_abandon(&output);
        ok = false;
    }
    free(broken);
    if (!ok) return false;
    if (goal) fprintf(output.stream, "goal %.*s\n\n", (int)strcspn(goal, "\r\n"), goal);
    ps_input before = {0};
    for (size_t i = 0, frame = 1; i < route->count; frame += (size_t)route->items[i++].frames) {
        const ps_input now = {.held = route->items[i].held};
        psi_write_input(output.stream, scene->assets, (int64_t)frame, before, now);
        before = now;
    }
    fprintf(output.stream, "frames %d\n", how.last_frame);
    return psi_output_commit(&output, error);
}
