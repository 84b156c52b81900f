/* `sweep`: runs or solves scenes for each of a field's values, and prints a table. */
#include "app/command.h"
#include "base/number.h"
#include "check/jobs.h"
#include "solve/solve.h"
#include "solve/vary.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 1000, MOST_TRIALS = 100000, USUAL_SECONDS = 30 };
enum { NOTE_OVERWRITTEN = 'w' };

typedef struct {
    const psi_arguments *arguments;
    ps_assets *assets;
    char *field;
    psi_paths scenes, values;
    psi_result *results; /* by scene, and then by value */
    double deadline, progress_due;
    ps_error error;
} sweep;

/* ---- The values */

/* 1 for "4", and 0.01 for "4.50". */
static double last_place(const char *number) {
    const char *point = strchr(number, '.'), *exponent = strpbrk(number, "eE");
    const size_t decimals = point ? strspn(point + 1, "0123456789") : 0;
    return pow(10, (exponent ? (double)strtol(exponent + 1, NULL, 10) : 0) - (double)decimals);
}

static bool add_range(sweep *all, const char *first, const char *last) {
    double low, high;
    if (!psi_parse_number(first, &low, &all->error) || !psi_parse_number(last, &high, &all->error))
        return false;
    if (high < low) return PSI_FAIL(&all->error, PS_ERROR_USAGE, "the range goes backwards");
    const double step =
        all->arguments->step > 0 ? all->arguments->step : fmin(last_place(first), last_place(last));
    const double steps = high > low ? (high - low) / step + 1e-9 : 0;
    if (!(steps + (double)all->values.count < MOST_VALUES))
        return PSI_FAIL(&all->error, PS_ERROR_LIMIT,
                        "a sweep is limited to %d values; take a larger --step", MOST_VALUES);
    for (int32_t i = 0; i <= steps; i++) {
        char text[PSI_NUMBER_SIZE];
        /* Rounding makes 0.1 + 0.2 the 0.3 that a scene would give. */
        const char *value = psi_format_rounded(i ? low + i * step : low, 1e9, text);
        if (!psi_keep_path(&all->values, value, &all->error)) return false;
    }
    return true;
}

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (size_t end = strlen(text); end && strchr(" \t", text[end - 1]);) text[--end] = '\0';
    return text;
}

/* "hero.jump=4,4.5,5..6" */
static bool read_values(sweep *all, char *text) {
    char *rest = strchr(text, '=');
    if (!rest) return PSI_FAIL(&all->error, PS_ERROR_USAGE, "write NAME.field=LOW..HIGH");
    *rest++ = '\0';
    all->field = trimmed(text);
    for (char *item = rest; item; item = rest) {
        rest = strchr(item, ',');
        if (rest) *rest++ = '\0';
        char *dots = strstr(item, "..");
        if (dots) *dots = '\0';
        if (!*trimmed(item)) return PSI_FAIL(&all->error, PS_ERROR_USAGE, "a value is missing");
        if (!(dots ? add_range(all, trimmed(item), trimmed(dots + 2))
                   : psi_keep_path(&all->values, trimmed(item), &all->error)))
            return false;
    }
    return all->values.count <= MOST_VALUES ||
           PSI_FAIL(&all->error, PS_ERROR_LIMIT, "a sweep is limited to %d values", MOST_VALUES);
}

/* ---- One trial, in a process of its own, which may therefore change the assets */

static double seconds_of(const psi_arguments *arguments) {
    return arguments->seconds > 0 ? arguments->seconds : USUAL_SECONDS;
}

static bool go_on(void *context, psi_progress progress) {
    (void)progress;
    return psi_seconds() < ((const sweep *)context)->deadline;
}

static psi_verdict solve(sweep *all, const psi_scene *scene) {
    const psi_arguments *arguments = all->arguments;
    all->deadline = psi_seconds() + seconds_of(arguments);
    psi_search search = {scene, 0,   (uint64_t)psi_max(arguments->seed, 0),
                         go_on, all, .any_route = true};
    const bool works = psi_still_reaches(&search);
    const psi_verdict verdict = !works && !psi_solve(&search)
                                    ? psi_report_error(arguments, &search.error)
                                : works || search.found ? PSI_PASSED
                                                        : PSI_FAILED;
    psi_search_free(&search);
    return verdict;
}

static bool prepare(const sweep *all, psi_scene *scene, const char *value) {
    const psi_arguments *arguments = all->arguments;
    psi_varied varied;
    psi_give_hooks(scene, arguments->game);
    if (arguments->goal && !psi_scene_set_goal(scene, arguments->goal)) return false;
    if (arguments->solve && !scene->has_goal)
        return PSI_FAIL(&scene->error, PS_ERROR_USAGE, "it has no goal to solve; --goal gives one");
    ps_world *world = psi_find_varied(scene->assets, all->field, &varied, &scene->error) &&
                              psi_vary(scene->assets, &varied, value, &scene->error)
                          ? psi_scene_start(scene, false, &scene->error)
                          : NULL;
    if (world && psi_is_overwritten(world, &varied, value)) psi_send_note(NOTE_OVERWRITTEN, "");
    ps_world_destroy(world);
    return world != NULL;
}

static psi_verdict try_one(void *context, size_t job, psi_run_position *position) {
    sweep *all = context;
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    const psi_test_options test = {.messages = stderr, .position = position};
    const char *path = all->scenes.items[job / all->values.count];
    psi_scene scene;
    const bool ready = (psi_scene_read(&scene, all->assets, path, NULL, NULL, &options) &&
                        prepare(all, &scene, all->values.items[job % all->values.count])) ||
                       psi_fail_at(&scene.error, path, 0);
    if (arguments->solve) position->stage = "while it was solved";
    const psi_verdict verdict = !ready             ? psi_report_error(arguments, &scene.error)
                                : arguments->solve ? solve(all, &scene)
                                                   : psi_run_test(&scene, &test);
    psi_scene_free(&scene);
    return verdict;
}

/* ---- What is said */

static void show_progress(void *context, size_t done, size_t awaited) {
    sweep *all = context;
    if (psi_seconds() < all->progress_due) return;
    all->progress_due = psi_seconds() + 0.1;
    char text[128];
    snprintf(text, sizeof text, "%zu of %zu tried: %.32s at %.16s", done,
             all->scenes.count * all->values.count,
             psi_file_name(all->scenes.items[awaited / all->values.count]),
             all->values.items[awaited % all->values.count]);
    psi_make_plain(text);
    psi_show_progress(text);
}

static bool was_overwritten(const psi_result *result) {
    return psi_note_on(result, NOTE_OVERWRITTEN);
}

/* A failure is an answer, so only faults are printed, and the same one once for a scene. */
static void report_one(void *context, size_t job) {
    const sweep *all = context;
    const psi_result *result = &all->results[job];
    const char *path = all->scenes.items[job / all->values.count];
    bool new_fault = result->verdict == PSI_BAD_INPUT && result->output.count;
    bool new_warning = was_overwritten(result);
    for (const psi_result *old = result - job % all->values.count; old < result; old++) {
        new_warning &= !was_overwritten(old);
        new_fault =
            new_fault && (old->output.count != result->output.count ||
                          memcmp(old->output.items, result->output.items, old->output.count) != 0);
    }
    if (new_fault || new_warning || *result->trouble) psi_show_progress("");
    if (new_fault) fwrite(result->output.items, 1, result->output.count, stderr);
    if (new_warning)
        psi_say(stderr, path, 0, "warning: a create event or the scene sets %s again by frame 0",
                all->field);
    if (*result->trouble)
        psi_say(stderr, path, 0, "with %s at %s, %s", all->field,
                all->values.items[job % all->values.count], result->trouble);
}

static const char *word_for(const sweep *all, size_t scene, size_t value) {
    static const char *const words[2][PSI_BAD_INPUT + 1] = {{"passed", "FAILED", "ERROR"},
                                                            {"solved", "NO ROUTE", "ERROR"}};
    const psi_result *result = &all->results[scene * all->values.count + value];
    return words[all->arguments->solve][*result->trouble ? PSI_BAD_INPUT : result->verdict];
}

/* Row 0 and column 0 are the headings. The values go down, unless the scenes are more. */
static const char *cell_at(const sweep *all, size_t row, size_t column) {
    const bool turned = all->scenes.count > all->values.count;
    const size_t scene = turned ? row : column, value = turned ? column : row;
    return scene && value ? word_for(all, scene - 1, value - 1)
           : scene        ? all->scenes.items[scene - 1]
           : value        ? all->values.items[value - 1]
                          : all->field;
}

static size_t width_of(const char *text) {
    size_t width = 0;
    for (; *text; text++) width += ((uint8_t)*text & 0xc0) != 0x80;
    return width;
}

static void print_table(const sweep *all) {
    const size_t most =
        all->scenes.count > all->values.count ? all->scenes.count : all->values.count;
    const size_t rows = most + 1, columns = all->scenes.count + all->values.count - most + 1;
    size_t widths[MOST_VALUES + 1] = {0};
    for (size_t i = 0; i < rows * columns; i++) {
        const size_t width = width_of(cell_at(all, i / columns, i % columns));
        if (width > widths[i % columns]) widths[i % columns] = width;
    }
    for (size_t i = 0; i < rows * columns; i++) {
        char text[PSI_PATH_SIZE];
        snprintf(text, sizeof text, "%s", cell_at(all, i / columns, i % columns));
        psi_make_plain(text);
        if (i % columns + 1 < columns)
            printf("%s%*s", text, (int)(widths[i % columns] + 2 - width_of(text)), "");
        else
            puts(text);
    }
}

static bool all_pass(const sweep *all, size_t value) {
    for (size_t i = 0; i < all->scenes.count; i++)
        if (all->results[i * all->values.count + value].verdict != PSI_PASSED) return false;
    return true;
}

/* "solved with hero.jump at 4.5..6, 8" */
static bool print_answer(sweep *all) {
    psi_text text = {0};
    for (size_t first = 0, last = 0; first < all->values.count; first = ++last) {
        if (!all_pass(all, first)) continue;
        while (strstr(all->arguments->vary, "..") && last + 1 < all->values.count &&
               all_pass(all, last + 1))
            last++;
        psi_text_add(&text, "%s%s%s%s", text.bytes.count ? ", " : "", all->values.items[first],
                     last > first ? ".." : "", last > first ? all->values.items[last] : "");
    }
    if (!text.bytes.count) psi_text_add(&text, "none of these values");
    char *values = psi_text_finish(&text, &all->error);
    if (values)
        psi_say(stdout, "", 0, "%s%s with %s at %s", all->scenes.count > 1 ? "all " : "",
                all->arguments->solve ? "solved" : "passed", all->field, values);
    free(values);
    return values != NULL;
}

static bool gather(sweep *all) {
    const psi_arguments *arguments = all->arguments;
    for (size_t i = 0; i < arguments->paths.count; i++)
        if (!psi_find_scenes(&all->scenes, arguments->paths.items[i], &all->error)) return false;
    if (!all->scenes.count)
        return PSI_FAIL(&all->error, PS_ERROR_USAGE, "there is no .scene file in '%.600s'",
                        arguments->paths.items[0]);
    return all->scenes.count * all->values.count <= MOST_TRIALS ||
           PSI_FAIL(&all->error, PS_ERROR_LIMIT, "a sweep is limited to %d scenes times values",
                    MOST_TRIALS);
}

static bool run_all(sweep *all) {
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    const size_t count = all->scenes.count * all->values.count;
    all->assets = psi_load_game(arguments->game, &options, &all->error);
    all->results = all->assets ? psi_alloc(count, sizeof(psi_result), &all->error) : NULL;
    const psi_jobs jobs = {.count = count,
                           .at_once = psi_jobs_wanted(arguments),
                           .timeout =
                               seconds_of(arguments) + (arguments->solve ? USUAL_SECONDS : 0),
                           .timeout_name = arguments->solve ? "time limit" : "--seconds limit",
                           .work = try_one,
                           .finished = report_one,
                           .waiting = show_progress,
                           .context = all,
                           .results = all->results};
    const bool ran = all->results && psi_run_jobs(&jobs, &all->error);
    psi_show_progress("");
    size_t errors = 0;
    for (size_t i = 0; ran && i < count; i++) errors += all->results[i].verdict == PSI_BAD_INPUT;
    if (errors == count) return true;
    if (ran) print_table(all);
    return ran && print_answer(all);
}

static psi_verdict sweep_command(const psi_arguments *arguments) {
    if (!arguments->vary)
        return psi_misuse(arguments, "say what to vary, as in --vary player.jump=4.0..6.0");
    if (arguments->goal && !arguments->solve) return psi_misuse(arguments, "--goal is for --solve");
    sweep all = {.arguments = arguments};
    char *text = psi_copy_text(arguments->vary, &all.error);
    psi_verdict verdict = !text || !read_values(&all, text)
                              ? psi_misuse(arguments, "--vary: %s", all.error.cause)
                          : gather(&all) && run_all(&all) ? PSI_PASSED
                                                          : psi_report_error(arguments, &all.error);
    for (size_t i = 0; all.results && i < all.scenes.count * all.values.count; i++) {
        if (*all.results[i].trouble && verdict == PSI_PASSED) verdict = PSI_FAILED;
        if (all.results[i].verdict == PSI_BAD_INPUT) verdict = PSI_BAD_INPUT;
        psi_result_free(&all.results[i]);
    }
    free(all.results);
    free(text);
    psi_paths_free(&all.scenes);
    psi_paths_free(&all.values);
    ps_assets_destroy(all.assets);
    return verdict;
}

static const psi_flag flags[] = {
    {"--vary", "FIELD=VALUES", "as in player.jump=4.0..6.0, or hero.mover=classic,smooth",
     PSI_TAKES_WORD(vary)},
    {"--step", "X", "between a range's values (default: 1 in the last digit written)",
     PSI_TAKES(PSI_REAL, step, 1e-9, 1e9)},
    {"--solve", "", "look for a route to each scene's goal, in place of testing it",
     PSI_SETS(solve)},
    {"--goal", "TEST", "for --solve (default: the scene's own goal)", PSI_TAKES_WORD(goal)},
    {"--seconds", "N", "when to give up on one scene at one value (default 30)",
     PSI_TAKES(PSI_REAL, seconds, 0.001, 1e6)},
    PSI_SEED_FLAG,
    PSI_JOBS_FLAG("trials at a time", PSI_MAX_PROCESSES),
    {0},
};

const psi_command psi_sweep_command = {
    .name = "sweep",
    .usage = "PATH...",
    .summary = "test or solve scenes over a range of a field's values",
    .least_paths = 1,
    .most_paths = SIZE_MAX,
    .flags = flags,
    .run = sweep_command,
};
