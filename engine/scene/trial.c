#include "scene/trial.h"
#include "pixelstep/snapshot.h"
#include "scene/trace.h"
#include "world/compare.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const psi_scene *scene;
    const psi_trial *trial;
    ps_world *world;
    psi_checker checker;
    psi_tracer tracer;
    bool failed, impure;
    char golden[PSI_PATH_SIZE];
    ps_error error;
} run;

/* Users' text could otherwise move the cursor, or pass for another message. */
static void print_plainly(FILE *stream, const char *text) {
    for (; *text; text++) fputc((uint8_t)*text < ' ' || *text == 127 ? '?' : *text, stream);
}

void psi_print_message(FILE *stream, const char *file, int32_t line, const char *message) {
    print_plainly(stream, file);
    if (line) fprintf(stream, ":%d", line);
    if (*file) fputs(": ", stream);
    print_plainly(stream, message);
    fputc('\n', stream);
}

void psi_print_error(FILE *stream, const ps_error *error) {
    psi_print_message(stream, error->file, error->line, error->cause);
}

static void fail(run *now, const char *file, int32_t line, const char *message) {
    now->failed = true;
    psi_print_message(now->trial->messages, file, line, message);
}

static void report_check(void *context, const psi_check *check, const char *message) {
    run *now = context;
    const psi_statement *statement = &now->scene->source.statements.items[check->statement];
    fail(now, statement->file, statement->line, message);
}

static void report_impurity(run *now, ps_world *a, ps_world *b, const char *cause) {
    char difference[600], message[900];
    if (now->impure || !psi_worlds_differ(a, b, difference, sizeof difference)) return;
    snprintf(message, sizeof message, "frame %lld: %s: %s", (long long)ps_frame(a), cause,
             difference);
    fail(now, now->scene->path, 0, message);
    now->impure = true;
}

static ps_world *fresh_copy(run *now, const ps_snapshot *snapshot) {
    ps_world *world = snapshot ? psi_world_new(now->scene->assets, &now->error) : NULL;
    if (world && ps_world_restore(world, snapshot, &now->error)) return world;
    ps_world_destroy(world);
    return NULL;
}

/* Steps the world, and also a fresh copy of it that is drawn first. Both must end up the same. */
static bool step_twice(run *now) {
    enum { SIDE = 32 };
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    const ps_rect room = ps_room_bounds(now->world);
    ps_snapshot *snapshot = ps_world_save(now->world, &now->error);
    ps_world *drawn = fresh_copy(now, snapshot),
             *undrawn = drawn ? fresh_copy(now, snapshot) : NULL;
    bool ok = undrawn && psi_scene_step(now->scene, now->world, true, &now->error) &&
              ps_world_draw(drawn, (ps_rect){room.x, room.y, SIDE, SIDE}, pixels, &now->error);
    if (ok) report_impurity(now, drawn, undrawn, "drawing changed the simulation");
    ok = ok && psi_scene_step(now->scene, drawn, true, &now->error);
    if (ok)
        report_impurity(now, now->world, drawn,
                        "a world restored from a snapshot went another way, so some state is kept "
                        "outside it, perhaps in a global");
    ps_world_destroy(undrawn);
    ps_world_destroy(drawn);
    ps_snapshot_destroy(snapshot);
    return ok;
}

static bool run_frames(run *now) {
    const psi_trial *trial = now->trial;
    for (int32_t frame = 0;; frame++) {
        const bool last = frame == now->scene->frames;
        if (!psi_check_frame(&now->checker, now->world, &now->error) ||
            (now->tracer.stream && !psi_trace_frame(&now->tracer, now->world, &now->error)) ||
            (trial->each_frame && !trial->each_frame(trial->context, now->world, last)))
            return false;
        if (last) return true;
        if (!(trial->self_check && !now->impure
                  ? step_twice(now)
                  : psi_scene_step(now->scene, now->world, true, &now->error)))
            return false;
    }
}

static bool draw_difference(run *now, const psi_trace_difference *difference, const char *path) {
    const ps_colour old = 0xff5a6effU, new = 0x5fe3ffffU;
    ps_canvas canvas;
    ps_world *start = psi_scene_start(now->scene, false, &now->error);
    bool ok = start && psi_backdrop(&canvas, start, difference->focus, &now->error);
    ps_world_destroy(start);
    if (!ok) return false;
    psi_draw_trails(&canvas, &difference->old_paths, old);
    psi_draw_trails(&canvas, &difference->new_paths, (new & ~255U) | 200);
    ps_draw_outline(&canvas, psi_rect_grow(difference->focus, 4, 4), UINT32_MAX);
    ps_draw_text(&canvas, canvas.x + 4, canvas.y + 4, 1, old, "old");
    ps_draw_text(&canvas, canvas.x + 28, canvas.y + 4, 1, new, "new");
    ok = psi_save_png(path, &canvas.image, &now->error);
    free(canvas.image.rgba);
    return ok;
}

static bool settle_golden(run *now) {
    char picture[PSI_PATH_SIZE], note[PSI_PATH_SIZE + 100];
    psi_swap_extension(now->scene->path, ".diff.png", picture);
    if (!psi_tracer_end(&now->tracer, now->world, &now->error)) return false;
    if (now->trial->update) {
        remove(picture);
        return psi_write_file(now->golden, now->tracer.text, now->tracer.size, &now->error);
    }
    psi_trace_difference difference = {0};
    char *old = psi_read_text(now->golden, &now->error);
    const bool ok =
        old && psi_compare_traces(old, now->tracer.text, now->golden, &difference, &now->error);
    if (ok && !difference.differ) remove(picture);
    if (ok && difference.differ) {
        fail(now, now->golden, difference.line, difference.message);
        snprintf(note, sizeof note, "%s shows the old and new paths; --update accepts the change",
                 picture);
        if (draw_difference(now, &difference, picture))
            psi_print_message(now->trial->messages, now->scene->path, 0, note);
        else
            psi_print_error(now->trial->messages, &now->error);
    }
    free(difference.old_paths.items);
    free(difference.new_paths.items);
    free(old);
    return ok;
}

psi_verdict psi_run_trial(const psi_scene *scene, const psi_trial *trial) {
    run now = {.scene = scene, .trial = trial};
    now.checker = (psi_checker){.scene = scene, .report = report_check, .context = &now};
    psi_swap_extension(scene->path, ".golden", now.golden);
    const bool traced = trial->update || (trial->golden && access(now.golden, F_OK) == 0);
    now.world = psi_scene_start(scene, trial->plain, &now.error);
    const bool ok = now.world && (!traced || psi_tracer_begin(&now.tracer, &now.error)) &&
                    run_frames(&now) && (!traced || settle_golden(&now));
    psi_set_place(&now.error, scene->path, 0);
    if (!ok && now.error.status != PS_OK) psi_print_error(trial->messages, &now.error);
    psi_tracer_free(&now.tracer);
    free(now.checker.open.items);
    ps_world_destroy(now.world);
    return !ok ? PSI_BAD_INPUT : now.failed ? PSI_FAILED : PSI_PASSED;
}
