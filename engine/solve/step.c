/* Running a search's frames, and judging each. */
#include "scene/goal.h"
#include "solve/search.h"

#include <stdlib.h>

/* NULL when all hold. */
static const psi_check *broken_constraint(const psi_search *search, ps_world *world) {
    for (size_t i = 0; i < search->constraints.count; i++) {
        const psi_check *check = search->constraints.items[i];
        if (check->first > world->state.frame) break;
        if (check->last >= world->state.frame && !psi_test_holds(world, &check->test)) return check;
    }
    return NULL;
}

static void judge(psi_search *search, ps_world *world) {
    if (search->hooks) {
        if (search->hooks->judge) search->hooks->judge(search->hooks->context, world);
        return;
    }
    psi_goal_notes *notes = &world->state.goal;
    const int32_t after = (int32_t)world->state.frame + 1;
    if (!notes->met && search->scene->has_goal && psi_goal_holds(search->scene, world))
        notes->met = after;
    const psi_check *check = notes->broken ? NULL : broken_constraint(search, world);
    if (!check) return;
    notes->broken = after;
    if (notes->met || !search->obstacle) search->obstacle = check;
}

static bool find_constraints(psi_search *search) {
    const psi_scene *scene = search->scene;
    search->constraints.count = 0;
    search->least_frames = search->from;
    for (size_t i = 0; i < scene->checks.count; i++) {
        const psi_check *check = &scene->checks.items[i];
        if (check->kind != PSI_DURING) continue;
        if (!PSI_PUSH(search->constraints, check, &search->error)) return false;
        if (check->last < INT32_MAX)
            search->least_frames = psi_max(search->least_frames, check->last);
    }
    return true;
}

ps_world *psi_search_replay(psi_search *search, int32_t frames) {
    ps_world *world =
        find_constraints(search) ? psi_scene_start(search->scene, false, &search->error) : NULL;
    if (world) judge(search, world);
    while (world && world->state.frame < frames && !psi_is_dead_end(world) &&
           psi_search_may_go_on(search) &&
           psi_scene_step(search->scene, world, true, &search->error))
        judge(search, world);
    if (search->error.status == PS_OK) return world;
    ps_world_destroy(world);
    return NULL;
}

bool psi_search_step(psi_search *search, ps_world *world, uint32_t held) {
    search->progress.frames_run++;
    if (!psi_scene_step_as(search->scene, world, search->seat, held, &search->error)) return false;
    judge(search, world);
    return true;
}

uint64_t psi_search_period(const psi_search *search, const ps_world *world) {
    uint64_t period = 0;
    for (size_t i = 0; i < search->constraints.count; i++) {
        const psi_check *check = search->constraints.items[i];
        period += check->first > 0 && world->state.frame >= check->first;
        period += world->state.frame >= check->last;
    }
    return period;
}

void psi_search_free(psi_search *search) {
    free(search->route.items);
    free(search->reached.items);
    free(search->constraints.items);
}
