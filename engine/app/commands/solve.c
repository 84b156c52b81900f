/* `solve`: finds a route for one scene, or refreshes the routes of many. */
#include "solve/solve.h"
#include "app/command.h"
#include "level/map.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double started, limit, shown;
} stopwatch;

static bool go_on(void *context, psi_progress progress) {
    stopwatch *watch = context;
    const double elapsed = psi_seconds() - watch->started;
    if (elapsed - watch->shown > 0.1) {
        char text[160];
        snprintf(text, sizeof text, "%.0f of %g s: %zu places reached, %lld frames tried%s",
                 elapsed, watch->limit, progress.places, (long long)progress.frames_run,
                 progress.shrinking ? "; found, shortening" : "");
        psi_show_progress(text);
        watch->shown = elapsed;
    }
    return elapsed < watch->limit;
}

static bool draw_reach(psi_search *search, const char *path) {
    enum { MOST_SIDE = 4096 };
    ps_canvas canvas = {0};
    const psi_stroke first = search->reached.count ? search->reached.items[0] : (psi_stroke){0};
    search->stopped = false;
    ((stopwatch *)search->context)->limit = HUGE_VAL;
    ps_world *world = psi_search_replay(search, search->from);
    if (!world) return false;
    const ps_rect focus = {first.x1, first.y1, 1, 1};
    const ps_rect area = psi_crop(ps_room_bounds(world), focus, MOST_SIDE, MOST_SIDE);
    bool ok = psi_backdrop(&canvas, world, area, &search->error);
    if (ok) psi_draw_trails(&canvas, &search->reached, 0x5fe3ffffU);
    ok = ok && psi_save_png(path, &canvas.image, &search->error);
    free(canvas.image.rgba);
    ps_world_destroy(world);
    return ok;
}

static psi_verdict report_nothing(const psi_arguments *arguments, psi_search *search,
                                  const char *picture, double seconds) {
    char message[PSI_PATH_SIZE + 500];
    const psi_check *check = search->obstacle;
    const psi_statement *rule =
        check ? &search->scene->source.statements.items[check->statement] : NULL;
    if (rule && search->hopeless) {
        snprintf(message, sizeof message,
                 "there is no route, because this is broken in frame %d, before the search begins",
                 search->hopeless - 1);
        psi_print_message(stderr, rule->file, rule->line, message);
        return PSI_FAILED;
    }
    const bool drawn = draw_reach(search, picture);
    snprintf(message, sizeof message,
             "no route to '%.300s' was found in %g s. This is no proof that there is none: try "
             "more --seconds or another --seed.%s%s%s",
             search->scene->goal.text, seconds, drawn ? " " : "", drawn ? picture : "",
             drawn ? " shows where the search got to." : "");
    psi_print_message(stderr, search->scene->path, 0, message);
    if (rule)
        psi_print_message(stderr, rule->file, rule->line, "it passed over routes that break this");
    if (!drawn) psi_report_error(arguments, &search->error);
    return PSI_FAILED;
}

static void warn_dropped(const psi_statement *statement) {
    psi_print_message(stderr, statement->file, statement->line,
                      "warning: this does not fit the new route, and is written as a comment");
}

static void report_route(const psi_search *search, const char *output) {
    char message[200];
    snprintf(message, sizeof message, "reaches the goal in %zu frames%s",
             (size_t)search->from + search->route.count,
             search->stopped ? "; with more --seconds the route may be shorter" : "");
    psi_print_message(stdout, output, 0, message);
}

static psi_verdict search_and_write(const psi_arguments *arguments, psi_search *search,
                                    const char *picture, double seconds) {
    const char *output = arguments->output ? arguments->output : search->scene->path;
    const bool searched = psi_solve(search);
    psi_show_progress("");
    if (searched && !search->found) return report_nothing(arguments, search, picture, seconds);
    if (!searched ||
        !psi_write_route(search, output, arguments->goal, warn_dropped, &search->error))
        return psi_report_error(arguments, &search->error);
    report_route(search, output);
    return PSI_PASSED;
}

static psi_verdict solve(const psi_arguments *arguments, psi_scene *scene) {
    if (arguments->goal && !psi_scene_set_goal(scene, arguments->goal))
        return psi_misuse(arguments, "--goal: %s", scene->error.cause);
    char picture[PSI_PATH_SIZE];
    psi_swap_extension(arguments->output ? arguments->output : scene->path, ".reach.png", picture);
    stopwatch watch = {psi_seconds(), arguments->seconds > 0 ? arguments->seconds : 30, 0};
    psi_search search = {
        scene, psi_max(arguments->from, 0), (uint64_t)psi_max(arguments->seed, 0),
        go_on, .context = &watch,           .wanted_seat = psi_max(arguments->seat, 0)};
    /* A route that still works is left alone, so a refresh changes only what it must. */
    const bool good = !arguments->output && psi_still_reaches(&search);
    const psi_verdict verdict =
        good ? PSI_PASSED : search_and_write(arguments, &search, picture, watch.limit);
    psi_show_progress("");
    if (good) psi_print_message(stdout, scene->path, 0, "still reaches the goal");
    if (verdict == PSI_PASSED) psi_remove_file(picture);
    fflush(stdout);
    psi_search_free(&search);
    return verdict;
}

static psi_verdict solve_each(const psi_arguments *arguments, const psi_paths *paths) {
    const ps_level_options options = psi_level_options(arguments);
    psi_verdict worst = PSI_PASSED;
    bool any = false;
    for (size_t i = 0; i < paths->count; i++) {
        psi_scene scene;
        const bool opened =
            psi_open_scene(&scene, arguments->game, paths->items[i], NULL, &options);
        if (!opened || scene.has_goal || arguments->goal) {
            const psi_verdict verdict =
                opened ? solve(arguments, &scene) : psi_report_error(arguments, &scene.error);
            if (verdict > worst) worst = verdict;
            any = true;
        }
        psi_close_scene(&scene);
    }
    return any ? worst
               : psi_misuse(arguments,
                            "nothing to solve: give --goal TEST, or put a 'goal' line in a scene");
}

static psi_verdict solve_command(const psi_arguments *arguments) {
    if (arguments->goal && !arguments->output)
        return psi_misuse(arguments, "say where the route goes, with -o OUT.scene");
    if (arguments->output && psi_is_map_file(arguments->output))
        return psi_misuse(arguments, "a route is a scene, so give -o a name that ends in .scene");
    psi_paths paths = {0};
    ps_error error;
    bool ok = true;
    for (size_t i = 0; ok && i < arguments->paths.count; i++)
        ok = psi_find_scenes(&paths, arguments->paths.items[i], &error);
    if (ok && arguments->output && paths.count > 1)
        ok = PSI_FAIL(&error, PS_ERROR_USAGE,
                      "-o is for one scene; without it each scene's route is refreshed in place");
    const psi_verdict verdict =
        ok ? solve_each(arguments, &paths) : psi_report_error(arguments, &error);
    psi_paths_free(&paths);
    return verdict;
}

static const psi_flag flags[] = {
    PSI_OUTPUT_FLAG,
    {"--goal", "TEST", "what to make true (default: the scene's own goal)", PSI_TAKES_WORD(goal)},
    {"--from", "N", "keep the scene's input up to that frame, and search on from there",
     PSI_TAKES(PSI_WHOLE, from, 0, PSI_MAX_FRAMES - 1000)},
    {"--seconds", "N", "when to give up on a scene (default 30)",
     PSI_TAKES(PSI_REAL, seconds, 0.001, 1e6)},
    PSI_SEED_FLAG,
    {"--seat", "N", "whose input to search for (default: the hero's)",
     PSI_TAKES(PSI_WHOLE, seat, 1, PS_SEATS)},
    {0},
};

const psi_command psi_solve_command = {
    .name = "solve",
    .usage = "PATH...",
    .summary = "search for input that reaches a goal, and write it as a scene",
    .least_paths = 1,
    .most_paths = SIZE_MAX,
    .flags = flags,
    .run = solve_command,
};
