/* `audit`: explores a level, and reports its flaws. */
#include "audit/audit.h"
#include "app/command.h"

enum { USUAL_SECONDS = 50, SECONDS_A_LOG_LINE = 5 };

/* A terminal has one line that is rewritten, and a log gets a line now and then. */
static void show(void *context, const psi_audit *audit) {
    double *shown = context;
    const double elapsed = psi_seconds() - audit->started;
    if (elapsed - *shown < 0.1) return;
    const bool live = psi_stderr_is_terminal();
    const bool due =
        live || (int64_t)elapsed / SECONDS_A_LOG_LINE > (int64_t)*shown / SECONDS_A_LOG_LINE;
    *shown = elapsed;
    if (!due) return;
    char summary[200], text[240];
    psi_audit_summary(audit, false, summary, sizeof summary);
    snprintf(text, sizeof text, live ? "%.0f s: %.72s" : "%.0f s: %s", elapsed, summary);
    if (live)
        psi_show_progress(text);
    else
        psi_print_message(stderr, audit->scene->path, 0, text);
}

static void report(const psi_audit *audit, const char *folder) {
    const char *slash = psi_is_separator(folder[strlen(folder) - 1]) ? "" : "/";
    for (size_t i = 0; i < audit->findings.count; i++) {
        const psi_finding *it = &audit->findings.items[i];
        if (*it->file)
            psi_say(stdout, psi_flaw_names[it->kind], 0, "%s; %s%s%s replays it", it->text, folder,
                    slash, it->file);
        else
            psi_print_message(stdout, psi_flaw_names[it->kind], 0, it->text);
    }
    fflush(stdout);
    char summary[400];
    psi_audit_summary(audit, true, summary, sizeof summary);
    psi_say(stderr, audit->scene->path, 0, "%zu finding%s in %.1f s: %s The map is %s%sindex.html",
            audit->findings.count, audit->findings.count == 1 ? "" : "s",
            psi_seconds() - audit->started, summary, folder, slash);
}

/* Before the search, so that none is wasted. */
static bool prepare_folder(const psi_scene *scene, const char *folder, ps_error *error) {
    char path[2 * PSI_PATH_SIZE];
    for (size_t i = 0; i < scene->source.statements.count; i++) {
        const char *file = scene->source.statements.items[i].file;
        if (!psi_is_replay_name(psi_file_name(file))) continue;
        snprintf(path, sizeof path, "%s/%s", folder, psi_file_name(file));
        if (psi_same_file(path, file))
            return PSI_FAIL(error, PS_ERROR_USAGE,
                            "the audit would write over %.600s, so give -o another folder", file);
    }
    snprintf(path, sizeof path, "%s/index.html", folder);
    return psi_make_parents(path, error);
}

static psi_verdict audit_scene(const psi_arguments *arguments, psi_scene *scene) {
    if (arguments->goal && !psi_scene_set_goal(scene, arguments->goal))
        return psi_misuse(arguments, "--goal: %s", scene->error.cause);
    if (!scene->has_goal)
        return psi_misuse(
            arguments,
            "an audit needs a goal: give --goal TEST, or put a 'goal' line in the scene");
    double shown = 0;
    psi_audit audit = {.scene = scene,
                       .collect = arguments->collect,
                       .from = psi_max(arguments->from, 0),
                       .wanted_seat = psi_max(arguments->seat, 0),
                       .seed = (uint64_t)psi_max(arguments->seed, 0),
                       .jobs = psi_min(psi_jobs_wanted(arguments), PSI_MAX_WORKERS),
                       .effort = arguments->effort > 0 ? arguments->effort : 1,
                       .seconds = arguments->seconds > 0 ? arguments->seconds : USUAL_SECONDS,
                       .first_only = arguments->first,
                       .show = show,
                       .context = &shown};
    const char *folder = arguments->output;
    const bool ok = prepare_folder(scene, folder, &audit.error) && psi_run_audit(&audit) &&
                    psi_write_replays(&audit, folder) && psi_write_audit_page(&audit, folder);
    psi_show_progress("");
    if (ok) report(&audit, folder);
    const psi_verdict verdict = !ok                    ? psi_report_error(arguments, &audit.error)
                                : audit.findings.count ? PSI_FAILED
                                                       : PSI_PASSED;
    psi_audit_free(&audit);
    return verdict;
}

static psi_verdict audit_command(const psi_arguments *arguments) {
    if (!arguments->output) return psi_misuse(arguments, "say where the page goes, with -o DIR");
    /* All of the game is loaded, since --collect may name a type that the scene does not. */
    const ps_level_options options = psi_level_options(arguments);
    psi_scene scene = {0};
    ps_assets *assets = psi_load_game(arguments->game, &options, &scene.error);
    const bool read =
        assets && psi_scene_read(&scene, assets, arguments->paths.items[0], NULL, NULL, &options);
    psi_give_hooks(&scene, arguments->game);
    const psi_verdict verdict =
        read ? audit_scene(arguments, &scene) : psi_report_error(arguments, &scene.error);
    psi_close_scene(&scene);
    return verdict;
}

static const psi_flag flags[] = {
    {"--output", "DIR", "where the page and the scenes go; also -o", PSI_TAKES_WORD(output)},
    {"--collect", "TYPE,...", "the pickups, or none (default: what goes when the hero touches it)",
     PSI_TAKES_WORD(collect)},
    {"--goal", "TEST", "what ends the level (default: the scene's own goal)", PSI_TAKES_WORD(goal)},
    {"--seconds", "N", "when to stop if it is not done (default 50)",
     PSI_TAKES(PSI_REAL, seconds, 0.001, 1e6)},
    {"--effort", "X", "try X times as hard before giving anything up (default 1)",
     PSI_TAKES(PSI_REAL, effort, 0.01, 100)},
    {"--first", "", "stop at the first finding", PSI_SETS(first)},
    PSI_JOBS_FLAG("threads", PSI_MAX_WORKERS),
    PSI_SEED_FLAG,
    {"--from", "N", "keep the scene's input up to that frame, and explore from there",
     PSI_TAKES(PSI_WHOLE, from, 0, PSI_MAX_FRAMES - 1000)},
    {"--seat", "N", "whose input to try (default: the hero's)",
     PSI_TAKES(PSI_WHOLE, seat, 1, PS_SEATS)},
    PSI_MAP_FLAGS,
    {0},
};

const psi_command psi_audit_command = {
    .name = "audit",
    .usage = "SCENE -o DIR",
    .summary = "explore a level for traps, escapes and pickups out of reach",
    .least_paths = 1,
    .most_paths = 1,
    .flags = flags,
    .run = audit_command,
};
