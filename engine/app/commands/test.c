/* `test`: many scenes, with a count and a JUnit report. */
#include "app/command.h"
#include "app/commands/sound_check.h"
#include "check/junit.h"

#include <stdlib.h>

enum { USUAL_TIMEOUT = 30 };

typedef struct {
    const psi_arguments *arguments;
    ps_assets *assets;
    psi_paths paths;
    psi_result *results;
    size_t counts[PSI_BAD_INPUT + 1];
    double progress_due;
    ps_error error;
} suite;

/* It runs in its own process, so the scene may add to the assets. */
static psi_verdict test_one(void *context, size_t job, psi_run_position *position) {
    const suite *all = context;
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    const psi_test_options test = {.plain = arguments->plain,
                                   .golden = true,
                                   .update = arguments->update,
                                   .self_check = arguments->check,
                                   .messages = stderr,
                                   .position = position};
    psi_scene scene;
    const bool read =
        psi_scene_read(&scene, all->assets, all->paths.items[job], NULL, NULL, &options);
    scene.user_data = arguments->game->user_data;
    const psi_verdict verdict = read ? psi_run_test_with_sounds(arguments->game, &scene, &test)
                                     : psi_report_error(arguments, &scene.error);
    psi_scene_free(&scene);
    return verdict;
}

static size_t failures(const suite *all) {
    return all->counts[PSI_FAILED] + all->counts[PSI_BAD_INPUT];
}

static void show_progress(void *context, size_t done, size_t awaited) {
    enum { NAME_LENGTH = 36 }; /* so that the line never wraps */
    suite *all = context;
    if (psi_seconds() < all->progress_due) return;
    all->progress_due = psi_seconds() + 0.05;
    char text[128];
    snprintf(text, sizeof text, "%zu of %zu scenes, %zu failed: %.*s", done, all->paths.count,
             failures(all), NAME_LENGTH, psi_file_name(all->paths.items[awaited]));
    psi_make_plain(text);
    psi_show_progress(text);
}

static void report_one(void *context, size_t job) {
    suite *all = context;
    const psi_result *result = &all->results[job];
    const char *path = all->paths.items[job];
    all->counts[result->verdict]++;
    if (result->output.count || result->verdict) psi_show_progress("");
    if (result->output.count) {
        fwrite(result->output.items, 1, result->output.count, stderr);
        if (result->output.items[result->output.count - 1] != '\n') fputc('\n', stderr);
    }
    if (result->cut)
        psi_say(stderr, path, 0, "what it printed past %d MiB is left out",
                PSI_MAX_JOB_OUTPUT >> 20);
    if (*result->trouble) psi_print_message(stderr, path, 0, result->trouble);
    if (result->verdict) psi_print_message(stdout, "FAIL", 0, path);
    fflush(stdout);
}

static bool gather(suite *all) {
    const psi_arguments *arguments = all->arguments;
    for (size_t i = 0; i < arguments->paths.count; i++)
        if (!psi_find_scenes(&all->paths, arguments->paths.items[i], &all->error)) return false;
    size_t kept = 0;
    for (size_t i = 0; i < all->paths.count; i++) {
        if (!arguments->filter || strstr(all->paths.items[i], arguments->filter))
            all->paths.items[kept++] = all->paths.items[i];
        else
            free(all->paths.items[i]);
    }
    const bool filtered_out = kept < all->paths.count;
    all->paths.count = kept;
    if (!kept && filtered_out)
        return PSI_FAIL(&all->error, PS_ERROR_USAGE, "no scene has '%.200s' in its path",
                        arguments->filter);
    if (!kept)
        return PSI_FAIL(&all->error, PS_ERROR_USAGE, "there is no .scene file in '%.600s'",
                        arguments->paths.items[0]);
    if (arguments->junit && psi_has_extension(arguments->junit, ".scene"))
        return PSI_FAIL(&all->error, PS_ERROR_USAGE,
                        "--junit takes the report's name, and '%.600s' is a scene's",
                        arguments->junit);
    return true;
}

static bool run_all(suite *all) {
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    all->assets = psi_load_game(arguments->game, &options, &all->error);
    psi_check_sound_files(arguments);
    all->results =
        all->assets ? psi_alloc(all->paths.count, sizeof(psi_result), &all->error) : NULL;
    const psi_jobs jobs = {.count = all->paths.count,
                           .at_once = arguments->jobs > 0 ? arguments->jobs : psi_core_count(),
                           .timeout = arguments->timeout > 0 ? arguments->timeout : USUAL_TIMEOUT,
                           .work = test_one,
                           .finished = report_one,
                           .waiting = show_progress,
                           .context = all,
                           .results = all->results};
    const bool ran = all->results && psi_run_jobs(&jobs, &all->error);
    psi_show_progress("");
    if (!ran) return false;
    /* The report goes first, since it may be going to standard output too. */
    const bool reported = !arguments->junit ||
                          psi_write_junit(arguments->junit, &all->paths, all->results, &all->error);
    printf("%zu passed, %zu failed\n", all->counts[PSI_PASSED], failures(all));
    return reported;
}

static psi_verdict test_command(const psi_arguments *arguments) {
    suite all = {.arguments = arguments};
    const bool ok = gather(&all) && run_all(&all);
    for (size_t i = 0; all.results && i < all.paths.count; i++) free(all.results[i].output.items);
    free(all.results);
    psi_paths_free(&all.paths);
    ps_assets_destroy(all.assets);
    if (!ok) return psi_report_error(arguments, &all.error);
    return all.counts[PSI_BAD_INPUT] ? PSI_BAD_INPUT
           : all.counts[PSI_FAILED]  ? PSI_FAILED
                                     : PSI_PASSED;
}

static const psi_flag flags[] = {
    {"--update", "", "record each scene's golden trace beside it", PSI_SETS(update)},
    {"--junit", "FILE", "also write a JUnit report", PSI_TAKES_WORD(junit)},
    {"--filter", "TEXT", "only scenes with TEXT in their path", PSI_TAKES_WORD(filter)},
    {"--jobs", "N", "scenes at a time (default: one a core); also -j",
     PSI_TAKES(PSI_WHOLE, jobs, 1, PSI_MAX_PROCESSES)},
    {"--timeout", "SECONDS", "when a scene counts as hung (default 30)",
     PSI_TAKES(PSI_REAL, timeout, 0.001, 1e6)},
    PSI_CHECK_FLAGS,
    {0},
};

const psi_command psi_test_command = {
    .name = "test",
    .usage = "PATH...",
    .summary = "run scenes, and folders of them, as tests",
    .least_paths = 1,
    .most_paths = SIZE_MAX,
    .flags = flags,
    .run = test_command,
};
