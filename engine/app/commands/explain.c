/* `explain`: the probes of a move, as text or as a page. */
#include "app/command.h"
#include "base/number.h"
#include "explain/page.h"
#include "world/view/protagonist.h"

typedef struct {
    const psi_arguments *arguments;
    const psi_scene *scene;
    ps_world *world;
    int32_t subject; /* a name, or -1 */
    psi_explained explained;
    psi_page page;
    ps_error error;
} explainer;

static void print_motion(const char *when, ps_motion at) {
    char numbers[4][PSI_NUMBER_SIZE];
    printf("  %s: x=%d y=%d vx=%s vy=%s cx=%s cy=%s\n", when, at.x, at.y,
           psi_format_number(at.vx, numbers[0]), psi_format_number(at.vy, numbers[1]),
           psi_format_number(at.cx, numbers[2]), psi_format_number(at.cy, numbers[3]));
}

static void print_probe(const psi_probe_log *probe_log, size_t index) {
    char fact[PSI_SENTENCE_SIZE], sentence[PSI_SENTENCE_SIZE];
    psi_probe_fact(&probe_log->probes.items[index], fact);
    psi_probe_sentence(probe_log, index, sentence);
    if (probe_log->probes.items[index].kind == PS_PROBE_GATHER)
        printf("  %4zu  %s\n%44s%s\n", index + 1, fact, "", sentence);
    else
        printf("  %4zu  %-34s  %s\n", index + 1, fact, sentence);
}

static void print_contact(const psi_encounter *contact) {
    char line[PSI_SENTENCE_SIZE + 48];
    snprintf(line, sizeof line, "%8s%s", "", contact->fact);
    psi_print_message(stdout, "", 0, line);
    snprintf(line, sizeof line, "%44s%s", "", contact->sentence);
    psi_print_message(stdout, "", 0, line);
}

static void print_frame(const psi_explained *it) {
    char text[PSI_SENTENCE_SIZE];
    const psi_probe_log *probe_log = &it->probe_log;
    const bool moved = probe_log->probes.count > 0;
    snprintf(text, sizeof text, "frame %lld: %.150s%s%s", (long long)it->frame, it->name,
             moved ? ", " : "", moved ? psi_method_name(probe_log->mover) : "");
    psi_print_message(stdout, "", 0, text);
    if (psi_gravity_note(probe_log)) printf("  %s\n", psi_gravity_note(probe_log));
    print_motion("before", it->before);
    size_t contact = 0;
    for (size_t i = 0; i <= probe_log->probes.count && !ferror(stdout); i++) {
        for (; contact < it->contacts.count && it->contacts.items[contact].after == i; contact++)
            print_contact(&it->contacts.items[contact]);
        if (i < probe_log->probes.count) print_probe(probe_log, i);
    }
    if (probe_log->cut_short)
        printf("  the account stops here, at its limit of %d probes\n", PSI_MAX_PROBES);
    print_motion("after", it->after);
    psi_probe_log_summary(probe_log, text);
    printf("  %s\n", text);
}

static const ps_instance *find_subject(explainer *it) {
    const char *name = it->arguments->instance;
    const int32_t number = it->subject;
    const ps_instance *instance = number >= 0
                                      ? psi_by_name(it->world, number)
                                      : psi_protagonist(it->world, it->arguments->game->follow);
    if (!instance)
        psi_set_error(&it->error, PS_ERROR_INPUT, "%.200s is not there at frame %lld",
                      name ? name : "a body to explain", (long long)ps_frame(it->world) + 1);
    return instance;
}

/* Runs the next frame and tells of it. `gone` is set when the instance does not outlive it. */
static bool explain_frame(explainer *it, bool *gone) {
    psi_explained *explained = &it->explained;
    const ps_instance *instance = find_subject(it);
    if (!instance) return false;
    psi_explain_begin(explained, it->world, instance);
    if (!psi_scene_step(it->scene, it->world, true, &it->error) ||
        !psi_explain_end(explained, &it->error))
        return false;
    *gone = explained->gone;
    if (!it->arguments->html) {
        print_frame(explained);
        return true;
    }
    if (explained->probe_log.mask) return psi_page_frame(&it->page, explained);
    return it->page.frames || PSI_FAIL(&it->error, PS_ERROR_INPUT, "%s is gone at frame %lld",
                                       explained->name, (long long)explained->frame);
}

static bool check_range(explainer *it) {
    const psi_arguments *arguments = it->arguments;
    if (it->scene->frames && arguments->last_frame > it->scene->frames)
        return PSI_FAIL(&it->error, PS_ERROR_INPUT,
                        "frame %d is after the scene's last, which is %d", arguments->last_frame,
                        it->scene->frames);
    return !arguments->html || arguments->last_frame - arguments->frame < PSI_MAX_PAGE_FRAMES ||
           PSI_FAIL(&it->error, PS_ERROR_LIMIT, "a page is limited to %d frames",
                    PSI_MAX_PAGE_FRAMES);
}

static bool explain_frames(explainer *it) {
    const psi_arguments *arguments = it->arguments;
    it->world = check_range(it) ? psi_scene_start(it->scene, false, &it->error) : NULL;
    if (!it->world ||
        (arguments->html && !psi_page_open(&it->page, arguments->html, it->scene, &it->error)))
        return false;
    bool ok = true, gone = false;
    int32_t frame = 1;
    for (; ok && !gone && frame <= arguments->last_frame && !ferror(stdout); frame++)
        ok = frame < arguments->frame ? psi_scene_step(it->scene, it->world, true, &it->error)
                                      : explain_frame(it, &gone);
    if (ok && gone && frame <= arguments->last_frame) {
        char note[100];
        snprintf(note, sizeof note, "the instance is gone at frame %d, so the account ends there",
                 frame - 1);
        psi_print_message(stderr, it->scene->path, 0, note);
    }
    return arguments->html ? psi_page_close(&it->page, ok) : ok;
}

static psi_verdict explain(const psi_arguments *arguments, psi_scene *scene) {
    explainer it = {.arguments = arguments, .scene = scene, .subject = scene->lesson.watched};
    if (arguments->instance) it.subject = psi_scene_read_name(scene, arguments->instance);
    it.error = scene->error;
    const bool ok =
        (it.error.status == PS_OK && explain_frames(&it)) || psi_fail_at(&it.error, scene->path, 0);
    psi_explained_free(&it.explained);
    ps_world_destroy(it.world);
    return ok ? PSI_PASSED : psi_report_error(arguments, &it.error);
}

static psi_verdict explain_command(const psi_arguments *arguments) {
    if (arguments->frame < 0)
        return psi_misuse(arguments, "say which frame, with --frame N or --frame N..M");
    if (arguments->html && psi_has_extension(arguments->html, ".scene"))
        return psi_misuse(arguments, "--html takes the page's name, and '%.600s' is a scene's",
                          arguments->html);
    if (arguments->html && psi_same_file(arguments->html, arguments->paths.items[0]))
        return psi_misuse(arguments, "the page would replace the file that it is of");
    return psi_with_scene(arguments, explain);
}

static const psi_flag flags[] = {
    {"--frame", "N[..M]", "the frame, or a range of frames",
     PSI_TAKES(PSI_FRAME_RANGE, frame, 1, PSI_MAX_FRAMES)},
    {"--instance", "NAME", "whose move (default: whom the scene watches, or the camera follows)",
     PSI_TAKES_WORD(instance)},
    {"--html", "FILE", "write a page that steps through the probes", PSI_TAKES_WORD(html)},
    {0},
};

const psi_command psi_explain_command = {
    .name = "explain",
    .usage = "SCENE --frame N",
    .summary = "print each probe and step of a frame's move",
    .least_paths = 1,
    .most_paths = 1,
    .flags = flags,
    .run = explain_command,
};
