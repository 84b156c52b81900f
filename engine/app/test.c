/* `test`: many scenes, with a count and a JUnit report. */
#include "app/commands.h"
#include "app/jobs.h"
#include "app/markup.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const psi_arguments *arguments;
    ps_assets *assets;
    psi_paths paths;
    psi_result *results;
    size_t counts[PSI_BAD_INPUT + 1];
    ps_error error;
} suite;

/* It runs in its own process, so the scene may add to the assets. */
static psi_verdict test_one(void *context, size_t job) {
    const suite *all = context;
    const psi_arguments *arguments = all->arguments;
    const ps_level_options options = psi_level_options(arguments);
    const psi_trial trial = {arguments->plain, true, arguments->update, arguments->check,
                             .messages = stderr};
    psi_scene scene;
    const psi_verdict verdict =
        psi_scene_read(&scene, all->assets, all->paths.items[job], NULL, NULL, &options)
            ? psi_run_trial(&scene, &trial)
            : psi_complain(arguments, &scene.error);
    psi_scene_free(&scene);
    return verdict;
}

static void report_one(void *context, size_t job) {
    suite *all = context;
    const psi_result *result = &all->results[job];
    char progress[80];
    all->counts[result->verdict]++;
    if (result->output.count || result->verdict) psi_show_progress("");
    if (result->output.count) fwrite(result->output.items, 1, result->output.count, stderr);
    if (*result->trouble) psi_print_message(stderr, all->paths.items[job], 0, result->trouble);
    if (result->verdict) psi_print_message(stdout, "FAIL", 0, all->paths.items[job]);
    fflush(stdout);
    snprintf(progress, sizeof progress, "%zu of %zu scenes, %zu failed", job + 1, all->paths.count,
             all->counts[PSI_FAILED] + all->counts[PSI_BAD_INPUT]);
    psi_show_progress(job + 1 < all->paths.count ? progress : "");
}

/* The first line that is not a warning. */
static void write_summary(FILE *stream, const psi_result *result) {
    const char *line = result->output.items, *end = line ? line + result->output.count : NULL;
    psi_write_escaped(stream, result->trouble, strlen(result->trouble));
    while (!*result->trouble && line < end) {
        char text[1024];
        const char *stop = memchr(line, '\n', (size_t)(end - line));
        snprintf(text, sizeof text, "%.*s", (int)((stop ? stop : end) - line), line);
        line = stop ? stop + 1 : end;
        if (strstr(text, ": warning: ")) continue;
        psi_write_escaped(stream, text, strlen(text));
        return;
    }
}

static void write_case(FILE *stream, const char *path, const psi_result *result) {
    static const char *const elements[] = {"system-err", "failure", "error"};
    const char *slash = strrchr(path, '/');
    const long long milliseconds = (long long)(result->seconds * 1000);
    fputs("    <testcase classname=\"", stream);
    psi_write_escaped(stream, slash ? path : ".", slash ? (size_t)(slash - path) : 1);
    fputs("\" name=\"", stream);
    psi_write_escaped(stream, path, strlen(path));
    fprintf(stream, "\" time=\"%lld.%03lld\">", milliseconds / 1000, milliseconds % 1000);
    if (result->verdict || result->output.count) {
        fprintf(stream, "<%s%s", elements[result->verdict], result->verdict ? " message=\"" : "");
        if (result->verdict) write_summary(stream, result);
        fputs(result->verdict ? "\">" : ">", stream);
        if (result->output.count)
            psi_write_escaped(stream, result->output.items, result->output.count);
        fprintf(stream, "</%s>", elements[result->verdict]);
    }
    fputs("</testcase>\n", stream);
}

static bool write_junit(suite *all) {
    psi_output output;
    if (!psi_output_open(&output, all->arguments->junit, &all->error)) return false;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", output.stream);
    for (int32_t inner = 0; inner < 2; inner++)
        fprintf(output.stream,
                "%s name=\"scenes\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                inner ? "  <testsuite" : "<testsuites", all->paths.count, all->counts[PSI_FAILED],
                all->counts[PSI_BAD_INPUT]);
    for (size_t i = 0; i < all->paths.count; i++)
        write_case(output.stream, all->paths.items[i], &all->results[i]);
    fputs("  </testsuite>\n</testsuites>\n", output.stream);
    return psi_output_commit(&output, &all->error);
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
    all->results =
        all->assets ? psi_alloc(all->paths.count, sizeof(psi_result), &all->error) : NULL;
    const psi_jobs jobs = {all->paths.count,
                           arguments->jobs > 0 ? arguments->jobs
                                               : (int32_t)sysconf(_SC_NPROCESSORS_ONLN),
                           arguments->timeout > 0 ? arguments->timeout : 30,
                           test_one,
                           report_one,
                           all,
                           all->results};
    if (!all->results || !psi_run_jobs(&jobs, &all->error)) return false;
    printf("%zu passed, %zu failed\n", all->counts[PSI_PASSED],
           all->counts[PSI_FAILED] + all->counts[PSI_BAD_INPUT]);
    return !arguments->junit || write_junit(all);
}

psi_verdict psi_test_command(const psi_arguments *arguments) {
    suite all = {.arguments = arguments};
    const bool ok = gather(&all) && run_all(&all);
    for (size_t i = 0; all.results && i < all.paths.count; i++) free(all.results[i].output.items);
    free(all.results);
    psi_paths_free(&all.paths);
    ps_assets_destroy(all.assets);
    if (!ok) return psi_complain(arguments, &all.error);
    return all.counts[PSI_BAD_INPUT] ? PSI_BAD_INPUT
           : all.counts[PSI_FAILED]  ? PSI_FAILED
                                     : PSI_PASSED;
}
