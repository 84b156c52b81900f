/* A route that has been found: checking it, and writing it as a scene. */
#include "replay/rewrite.h"
#include "solve/solve.h"

#include <stdlib.h>

bool psi_still_reaches(psi_search *search) {
    const psi_scene *scene = search->scene;
    ps_world *world = psi_scene_start(scene, false, NULL);
    bool reached = world && psi_test_holds(world, search->goal);
    for (int32_t frame = 0; world && !reached && frame < scene->frames; frame++) {
        if (!search->go_on(search->context, search->progress) ||
            !psi_scene_step(scene, world, true, NULL))
            break;
        reached = psi_test_holds(world, search->goal);
    }
    ps_world_destroy(world);
    return reached;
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
    for (size_t i = 0; ok && i < search->route.count; i++) {
        ok = psi_scene_step_as(search->scene, world, search->seat, search->route.items[i], error) &&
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

static void write_route(FILE *stream, const psi_search *search, const char *goal) {
    if (goal) fprintf(stream, "goal %.*s\n\n", (int)strcspn(goal, "\r\n"), goal);
    psi_input before = {0};
    for (size_t i = 0; i < search->route.count; i++) {
        psi_input now = before;
        psi_scene_input_as(search->scene, (int64_t)i + 1, search->seat, search->route.items[i],
                           &now);
        psi_write_input(stream, search->scene->assets, (int64_t)i + 1, before, now);
        before = now;
    }
    fprintf(stream, "frames %zu\n", search->route.count);
}

bool psi_write_route(const psi_search *search, const char *path, const char *goal,
                     void (*dropped)(const psi_statement *statement), ps_error *error) {
    const psi_scene *scene = search->scene;
    bool *broken = psi_alloc(scene->source.statements.count, sizeof *broken, error);
    const psi_rewrite how = {(int32_t)search->route.count, broken, .other_goal = goal != NULL};
    psi_output output;
    bool ok = broken && replay(search, broken, error) && psi_output_open(&output, path, error);
    if (ok && !psi_write_setup(output.stream, path, scene, how, error)) {
        psi_output_abandon(&output);
        ok = false;
    }
    if (ok) write_route(output.stream, search, goal);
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
