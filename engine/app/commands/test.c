/* `test`: many scenes, with a count, and reports for CI and for a reviewer. */
#include "app/command.h"
#include "app/commands/sound_check.h"
#include "check/junit.h"
#include "report/suite.h"

#include <stdlib.h>

enum { USUAL_TIMEOUT = 30 };

typedef struct {
    const psi_arguments *arguments;
    ps_assets *assets;
    psi_paths paths;
    psi_result *results;
    size_t counts[PSI_BAD_INPUT + 1];
    psi_failures failures;
    size_t html_bytes; /* that the jobs have sent for the report */
    double progress_due;
    ps_error error;
} suite;

/* It runs in its own process, so the scene may add to the assets. */
static psi_verdict test_one(void *context, size_t job, psi_run_position *position) {
    const suite *all = context;
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    psi_outcome outcome = {0};
    const psi_test_options test = {.plain = arguments->plain,
                                   .golden = true,
                                   .update = arguments->update,
                                   .self_check = arguments->check,
                                   .messages = stderr,
                                   .position = position,
                                   .strict = arguments->strict,
                                   .outcome = &outcome};
    psi_scene scene;
    const bool read =
        psi_scene_read(&scene, all->assets, all->paths.items[job], NULL, NULL, &options);
    psi_give_hooks(&scene, arguments->game);
    const psi_verdict verdict = read ? psi_run_test_with_sounds(arguments->game, &scene, &test)
                                     : psi_report_error(arguments, &scene.error);
    if (verdict) psi_send_outcome(&outcome);
    if (verdict == PSI_FAILED && arguments->report && all->html_bytes < PSI_MAX_REPORT_BYTES) {
        position->stage = "while it was drawn for the report";
        psi_send_evidence(&scene, &outcome);
    }
    psi_paths_free(&outcome.pictures);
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

static void print_result(const suite *all, size_t job, bool with_picture) {
    const psi_result *result = &all->results[job];
    const char *path = all->paths.items[job];
    const char *picture = psi_note_on(result, PSI_NOTE_PATHS);
    if (result->output.count || result->verdict) psi_show_progress("");
    if (result->output.count) {
        fwrite(result->output.items, 1, result->output.count, stderr);
        if (result->output.items[result->output.count - 1] != '\n') fputc('\n', stderr);
    }
    if (result->cut)
        psi_say(stderr, path, 0, "what it printed past %d MiB is left out",
                PSI_MAX_JOB_OUTPUT >> 20);
    if (picture && with_picture)
        psi_say(stderr, picture, 0, "shows the old and new paths; --update accepts the change");
    if (*result->trouble) psi_print_message(stderr, path, 0, result->trouble);
    if (result->verdict) psi_print_message(stdout, "FAIL", 0, path);
    fflush(stdout);
}

/* One that differs from what --update kept waits for the others that have its cause. */
static bool is_held_back(const psi_result *result) { return psi_note_on(result, PSI_NOTE_CAUSE); }

static void report_one(void *context, size_t job) {
    suite *all = context;
    const psi_result *result = &all->results[job];
    const char *html = psi_note_on(result, PSI_NOTE_HTML);
    all->counts[result->verdict]++;
    if (html) all->html_bytes += strlen(html);
    if (!is_held_back(result)) print_result(all, job, true);
}

static void print_causes(const suite *all) {
    static const char *const ranks[PSI_RANKS] = {"Paths changed", "Failed", "No path changed"};
    for (size_t i = 0; i < all->failures.count; i++) {
        const psi_failure *it = &all->failures.items[i];
        if (!is_held_back(&all->results[it->job])) continue;
        if (it->group_size && all->failures.count > 1) {
            putchar('\n');
            psi_say(stdout, "", 0, "%s in %zu scene%s: %s", ranks[it->rank], it->group_size,
                    it->group_size == 1 ? "" : "s", it->cause);
            fflush(stdout);
        }
        print_result(all, it->job, it->group_size || it->rank != PSI_PATHS_KEPT);
    }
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
    const psi_file_kind taken =
        arguments->report ? psi_file_info_of(arguments->report).kind : PSI_NO_FILE;
    return taken == PSI_NO_FILE || taken == PSI_FOLDER ||
           PSI_FAIL(&all->error, PS_ERROR_USAGE, "--report takes a folder, and '%.600s' is a file",
                    arguments->report);
}

/* The page goes first, since JUnit's file may be meant for its folder. */
static bool write_reports(suite *all) {
    const psi_arguments *arguments = all->arguments;
    const bool paged =
        !arguments->report ||
        psi_write_report(arguments->report, &all->paths, all->results, &all->failures, &all->error);
    return (!arguments->junit ||
            psi_write_junit(arguments->junit, &all->paths, all->results, &all->error)) &&
           paged;
}

static bool run_all(suite *all) {
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    all->assets = psi_load_game(arguments->game, &options, &all->error);
    psi_check_sound_files(arguments);
    all->results =
        all->assets ? psi_alloc(all->paths.count, sizeof(psi_result), &all->error) : NULL;
    const psi_jobs jobs = {.count = all->paths.count,
                           .at_once = psi_jobs_wanted(arguments),
                           .timeout = arguments->timeout > 0 ? arguments->timeout : USUAL_TIMEOUT,
                           .timeout_name = "--timeout",
                           .work = test_one,
                           .finished = report_one,
                           .waiting = show_progress,
                           .context = all,
                           .results = all->results};
    const bool ran = all->results && psi_run_jobs(&jobs, &all->error);
    psi_show_progress("");
    if (!ran || !psi_sort_failures(&all->failures, all->results, all->paths.count, &all->error))
        return false;
    print_causes(all);
    /* Before the count, since JUnit may be going to standard output too. */
    const bool reported = write_reports(all);
    printf("%zu passed, %zu failed\n", all->counts[PSI_PASSED], failures(all));
    return reported;
}

static psi_verdict test_command(const psi_arguments *arguments) {
    suite all = {.arguments = arguments};
    const bool ok = gather(&all) && run_all(&all);
    for (size_t i = 0; all.results && i < all.paths.count; i++) psi_result_free(&all.results[i]);
    free(all.results);
    free(all.failures.items);
    psi_paths_free(&all.paths);
    ps_assets_destroy(all.assets);
    if (!ok) return psi_report_error(arguments, &all.error);
    return all.counts[PSI_BAD_INPUT] ? PSI_BAD_INPUT
           : all.counts[PSI_FAILED]  ? PSI_FAILED
                                     : PSI_PASSED;
}

static const psi_flag flags[] = {
    {"--update", "", "record each scene's golden trace and pictures beside it", PSI_SETS(update)},
    {"--strict", "", "fail when a golden trace has a field that the game has lost",
     PSI_SETS(strict)},
    {"--report", "DIR", "also write DIR/index.html, where old and new runs play",
     PSI_TAKES_WORD(report)},
    {"--junit", "FILE", "also write a JUnit report", PSI_TAKES_WORD(junit)},
    {"--filter", "TEXT", "only scenes with TEXT in their path", PSI_TAKES_WORD(filter)},
    PSI_JOBS_FLAG("scenes at a time", PSI_MAX_PROCESSES),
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
