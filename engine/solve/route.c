/* A route that has been found: checking it, and writing it as a scene. */
#include "replay/rewrite.h"
#include "scene/goal.h"
#include "solve/search.h"

#include <stdlib.h>

bool psi_still_reaches(psi_search *search) {
    psi_search trial = *search;
    ps_world *world = psi_search_replay(&trial, search->scene->frames);
    const bool reached =
        world && !trial.stopped && world->state.goal.met && !psi_is_dead_end(world);
    ps_world_destroy(world);
    psi_search_free(&trial);
    return reached;
}

static int32_t length_of(const psi_search *search) {
    return search->from + (int32_t)search->route.count;
}

/* Up to `from`, no seat is the search's. */
static void input_for(const psi_search *search, int32_t frame, psi_input *input) {
    const bool searched = frame > search->from;
    psi_scene_input_as(search->scene, frame, searched ? search->seat : -1,
                       searched ? search->route.items[frame - search->from - 1] : 0, input);
}

static void mark_broken(void *context, const psi_check *check, const char *message) {
    (void)message;
    ((bool *)context)[check->statement] = true;
}

/* Finds which of the scene's checks the new route breaks. */
static bool replay(const psi_search *search, void *broken, ps_error *error) {
    psi_checker checker = {.scene = search->scene, .report = mark_broken, .context = broken};
    ps_world *world = psi_scene_start(search->scene, false, error);
    bool ok = world && psi_check_frame(&checker, world, error);
    bool met = ok && psi_goal_holds(search->scene, world);
    for (int32_t frame = 1; ok && frame <= length_of(search); frame++) {
        input_for(search, frame, &world->state.input.next);
        ok = psi_scene_step(search->scene, world, false, error) &&
             psi_check_frame(&checker, world, error);
        met |= ok && psi_goal_holds(search->scene, world);
    }
    for (size_t i = 0; i < search->constraints.count; i++)
        met &= !((bool *)broken)[search->constraints.items[i]->statement];
    if (ok && !met)
        ok = PSI_FAIL(error, PS_ERROR_USAGE,
                      "the route does not replay, so the game keeps state outside its world; 'test "
                      "--check' finds it");
    free(checker.open.items);
    ps_world_destroy(world);
    return ok || psi_fail_at(error, search->scene->path, 0);
}

void psi_write_route_input(FILE *stream, const psi_search *search) {
    psi_input before = {0};
    for (int32_t frame = 1; frame <= length_of(search); frame++) {
        psi_input now = before;
        input_for(search, frame, &now);
        psi_write_input(stream, search->scene->assets, frame, before, now);
        before = now;
    }
    fprintf(stream, "frames %d\n", length_of(search));
}

bool psi_write_route(const psi_search *search, const char *path, const char *goal,
                     void (*dropped)(const psi_statement *statement), ps_error *error) {
    const psi_scene *scene = search->scene;
    bool *broken = psi_alloc(scene->source.statements.count, sizeof *broken, error);
    const psi_rewrite how = {length_of(search), broken, .other_goal = goal != NULL};
    psi_output output;
    bool ok = broken && replay(search, broken, error) && psi_output_open(&output, path, error);
    if (ok && !psi_write_setup(output.stream, path, scene, how, error)) {
        psi_output_abandon(&output);
        ok = false;
    }
    if (ok && goal) fprintf(output.stream, "goal %.*s\n\n", (int)strcspn(goal, "\r\n"), goal);
    if (ok) psi_write_route_input(output.stream, search);
    ok = ok && psi_output_commit(&output, error);
    for (size_t i = 0; ok && i < scene->source.statements.count; i++) {
        const psi_statement *statement = &scene->source.statements.items[i];
        const bool timed =
            statement->purpose == PSI_IS_CHECK || statement->purpose == PSI_IS_CHANGE;
        if (timed && (broken[i] || statement->frame > how.last_frame)) dropped(statement);
    }
    free(broken);
    return ok;
}
