#include "check/test_run.h"
#include "check/pictures.h"
#include "check/self_check.h"
#include "trace/golden.h"
#include "world/view/view.h"

#include <stdlib.h>

enum { MOST_FAILURES_SHOWN = 1000 };

typedef struct {
    const psi_scene *scene;
    const psi_test_options *test;
    psi_run_position *position;
    ps_world *world;
    ps_snapshot *start;
    psi_checker checker;
    psi_golden golden;
    psi_tracer tracer;
    psi_outcome *outcome;
    size_t next_picture;
    bool tracing, failed;
    bool saw_difference, saw_parting;
    ps_error error;
} run;

static void set_moment(run *now, const ps_instance *subject) {
    psi_outcome *outcome = now->outcome;
    outcome->has_moment = true;
    outcome->frame = ps_frame(now->world);
    outcome->room = ps_room_bounds(now->world);
    outcome->focus = subject ? ps_bbox(now->world, subject) : psi_rect_middle(ps_view(now->world));
    if (subject && !outcome->focus.w) outcome->focus = (ps_rect){subject->x, subject->y, 1, 1};
    outcome->id = ps_id_of(subject);
    outcome->name = subject ? psi_name_of(subject) : -1;
}

/* A difference from the trace comes before any other moment, and a parting before that. */
static void note_difference(run *now) {
    const psi_comparer *comparer = &now->golden.comparer;
    if (comparer->first.found == now->saw_difference && comparer->parting.found == now->saw_parting)
        return;
    const psi_difference *difference = psi_main_difference(comparer);
    now->saw_difference = true;
    now->saw_parting = comparer->parting.found;
    set_moment(now, psi_by_id(now->world, difference->id));
    now->outcome->from_trace = true;
    if (difference->frame < now->outcome->frame) now->outcome->frame = difference->frame;
    if (difference->label && !difference->id) now->outcome->focus = difference->old_box;
    snprintf(now->outcome->label, sizeof now->outcome->label, "%s",
             difference->label ? difference->label : "");
}

static void report_check(void *context, const psi_check *check, const char *message) {
    run *now = context;
    const psi_statement *statement = &now->scene->source.statements.items[check->statement];
    now->failed = true;
    if (!now->outcome->has_moment)
        set_moment(now, check->test.left.kind == PSI_FIELD
                            ? psi_by_name(now->world, check->test.left.name)
                            : NULL);
    if (now->checker.failures <= MOST_FAILURES_SHOWN)
        psi_print_message(now->test->messages, statement->file, statement->line, message);
}

static bool trace(run *now, bool last) {
    if (!now->tracing || psi_trace_frame(&now->tracer, now->world, last, &now->error)) return true;
    if (now->test->update || now->error.status != PS_ERROR_LIMIT) return false;
    psi_print_message(now->test->messages, now->scene->path, 0,
                      "warning: the run is too large to trace, so --check may miss a global that "
                      "is set only once");
    now->error.status = PS_OK;
    now->tracing = false;
    return true;
}

static bool compare(run *now, bool last) {
    if (!now->golden.text) return true;
    if (!psi_compare_frame(&now->golden.comparer, now->world, last, &now->error)) return false;
    note_difference(now);
    return true;
}

static bool take_picture(run *now) {
    const psi_scene *scene = now->scene;
    FILE *messages = now->test->messages;
    if (now->next_picture == scene->pictures.count || !now->test->golden ||
        scene->pictures.items[now->next_picture].frame != ps_frame(now->world))
        return true;
    const psi_picture *picture = &scene->pictures.items[now->next_picture++];
    if (now->test->update) return psi_record_picture(scene, now->world, messages, &now->error);
    psi_picture_verdict verdict;
    if (!psi_compare_picture(scene, picture, now->world, messages, &verdict, &now->error))
        return false;
    if (verdict.same) return true;
    now->failed = true;
    if (!now->outcome->has_moment) set_moment(now, NULL);
    snprintf(now->outcome->cause, sizeof now->outcome->cause, "%s",
             verdict.missing ? "a picture has not been kept" : "the drawing differs");
    return !*verdict.diff || psi_keep_path(&now->outcome->pictures, verdict.diff, &now->error);
}

static bool run_frames(run *now) {
    const psi_test_options *test = now->test;
    for (int32_t frame = 0;; frame++) {
        const bool last = frame == now->scene->frames;
        if (!psi_check_frame(&now->checker, now->world, &now->error) || !trace(now, last) ||
            !compare(now, last) || !take_picture(now) ||
            (test->each_frame && !test->each_frame(test->context, now->world, last)))
            return false;
        if (last) return true;
        if (!psi_scene_step(now->scene, now->world, true, &now->error)) return false;
    }
}

static bool start(run *now) {
    const psi_test_options *test = now->test;
    if (test->golden && !test->update && !psi_golden_open(&now->golden, &now->error)) return false;
    now->tracing = test->update || test->self_check;
    if (now->tracing) psi_tracer_begin(&now->tracer, now->scene);
    now->position->stage = "while its room started";
    now->world = psi_scene_start(now->scene, test->plain, &now->error);
    now->position->world = now->world;
    now->position->stage = "";
    if (now->world && test->self_check) now->start = ps_world_save(now->world, &now->error);
    return now->world && (now->start || !test->self_check);
}

static void blame_trace(run *now) {
    const psi_comparer *comparer = &now->golden.comparer;
    psi_outcome *outcome = now->outcome;
    if (comparer->first.found)
        memcpy(outcome->cause, comparer->first.cause, sizeof outcome->cause);
    else
        snprintf(outcome->cause, sizeof outcome->cause, "%s is no longer a field",
                 comparer->lost_fields.list.items[0]);
    if (now->golden.pictured) memcpy(outcome->paths, now->golden.picture, sizeof outcome->paths);
    outcome->rank = comparer->parting.found ? PSI_PATHS_CHANGED
                    : now->failed           ? PSI_OTHER_FAILURE
                                            : PSI_PATHS_KEPT;
    now->failed = true;
}

static bool settle(run *now) {
    now->position->world = NULL;
    now->position->stage = "after its last frame";
    if (now->checker.failures > MOST_FAILURES_SHOWN)
        psi_say(now->test->messages, now->scene->path, 0, "%zu more expectations failed",
                now->checker.failures - MOST_FAILURES_SHOWN);
    if (now->golden.text && !psi_golden_settle(&now->golden, now->test->strict)) blame_trace(now);
    return !now->test->update || psi_golden_record(&now->golden, &now->tracer, &now->error);
}

static psi_verdict check(run *now) {
    now->position->stage = "under --check";
    return psi_self_check(now->scene, now->start, now->tracing ? now->tracer.text.items : NULL,
                          now->test->plain, now->position, &now->error);
}

psi_verdict psi_run_test(const psi_scene *scene, const psi_test_options *test) {
    psi_run_position unheeded;
    run now = {.scene = scene, .test = test};
    now.position = test->position ? test->position : &unheeded;
    psi_outcome unwanted = {0};
    now.outcome = test->outcome ? test->outcome : &unwanted;
    now.outcome->rank = PSI_OTHER_FAILURE;
    now.checker = (psi_checker){.scene = scene, .report = report_check, .context = &now};
    psi_golden_init(&now.golden, scene, test->messages);
    const bool ran = start(&now) && run_frames(&now) && settle(&now);
    const psi_verdict verdict = !ran ? PSI_BAD_INPUT : now.start ? check(&now) : PSI_PASSED;
    now.position->world = NULL;
    psi_set_place(&now.error, scene->path, 0);
    if (now.error.status != PS_OK) psi_print_error(test->messages, &now.error);
    psi_paths_free(&unwanted.pictures);
    psi_tracer_free(&now.tracer);
    psi_golden_free(&now.golden);
    free(now.checker.open.items);
    ps_snapshot_destroy(now.start);
    ps_world_destroy(now.world);
    return verdict == PSI_PASSED && now.failed ? PSI_FAILED : verdict;
}
