#include "replay/recording.h"
#include "replay/rewrite.h"

#include <stdlib.h>

static bool is_writable(const psi_live_edit *live_edit) {
    return live_edit->kind == PSI_LIVE_EDIT_TERRAIN ||
           (live_edit->kind == PSI_LIVE_EDIT_FIELD && live_edit->named);
}

size_t psi_unwritable_live_edits(const psi_history *history) {
    size_t count = 0;
    for (size_t i = 0; i < history->live_edits.count; i++)
        count += !is_writable(&history->live_edits.items[i]);
    return count;
}

static void write_edit(FILE *stream, const psi_edit *edit) {
    const ps_rect rect = edit->shape.rect;
    const char *verb = edit->carve ? "carve" : edit->plane == PS_SOLID ? "solid" : "oneway";
    fprintf(stream, "%s rect %d %d %d %d", verb, rect.x, rect.y, rect.w, rect.h);
}

static void write_live_edit(FILE *stream, const psi_history *history,
                            const psi_live_edit *live_edit) {
    if (!is_writable(live_edit)) fputs("# A scene cannot say this: ", stream);
    fprintf(stream, "at %d ", live_edit->after + (live_edit->after > 0));
    if (live_edit->kind == PSI_LIVE_EDIT_TERRAIN) {
        write_edit(stream, &live_edit->edit);
    } else if (live_edit->kind == PSI_LIVE_EDIT_ROOM) {
        fputs("go to ", stream);
        psi_write_word(stream, history->scene->assets->room_names.list.items[live_edit->room]);
    } else {
        char target[2 * PSI_LABEL_SIZE];
        snprintf(target, sizeof target, "%s.%s", live_edit->label, live_edit->field);
        fputs("set ", stream);
        psi_write_word(stream, target);
        fputc(' ', stream);
        psi_write_word(stream, live_edit->value);
    }
    fputc('\n', stream);
}

/* In play, an edit comes before the scene's own changes for the next frame. In a file, changes in
 * one frame go in the order written. */
static bool precedes_setup(const psi_scene *scene, const psi_live_edit *live_edit) {
    for (size_t i = psi_first_action_at(scene, live_edit->after + 1);
         live_edit->after > 0 && i < scene->actions.count &&
         scene->actions.items[i].frame == live_edit->after + 1;
         i++)
        if (scene->actions.items[i].verb >= PSI_SET) return true;
    return false;
}

static void write_live_edits(FILE *stream, const psi_history *history, int32_t frames,
                             bool before_setup) {
    for (size_t i = 0; i < history->live_edits.count; i++) {
        const psi_live_edit *live_edit = &history->live_edits.items[i];
        if (live_edit->after < psi_max(frames, 1) &&
            precedes_setup(history->scene, live_edit) == before_setup)
            write_live_edit(stream, history, live_edit);
    }
}

static void write_input_changes(FILE *stream, const psi_history *history, int32_t first,
                                int32_t last) {
    size_t index = history->input_changes.count;
    while (index > 0 && history->input_changes.items[index - 1].frame >= first) index--;
    for (;
         index < history->input_changes.count && history->input_changes.items[index].frame <= last;
         index++) {
        const psi_input_change input_change = history->input_changes.items[index];
        psi_write_input(stream, history->scene->assets, input_change.frame,
                        psi_history_input(history, input_change.frame - 1), input_change.input);
    }
}

/* The last frame's input may yet lose its mouse, so it is written again with the next. */
static void write_tail(FILE *stream, psi_recording *recording, const psi_history *history,
                       int32_t frames) {
    write_input_changes(stream, history, recording->settled + 1, history->length - 1);
    recording->settled = psi_max(history->length - 1, 0);
    recording->offset = ftell(stream);
    write_input_changes(stream, history, recording->settled + 1, history->length);
    fprintf(stream, "frames %d\n", frames);
}

static bool write_all(psi_recording *recording, const psi_history *history, int32_t frames,
                      ps_error *error) {
    psi_output output;
    if (!psi_output_open(&output, recording->path, error)) return false;
    write_live_edits(output.stream, history, frames, true);
    if (!psi_write_setup(output.stream, recording->path, history->scene,
                         (psi_rewrite){.last_frame = frames}, error)) {
        psi_output_abandon(&output);
        return false;
    }
    write_live_edits(output.stream, history, frames, false);
    recording->settled = 0;
    write_tail(output.stream, recording, history, frames);
    return psi_output_commit(&output, error);
}

bool psi_write_history(const psi_history *history, const char *path, int32_t frames,
                       ps_error *error) {
    return write_all(&(psi_recording){.path = path}, history, frames, error);
}

static void let_go(psi_recording *recording) {
    if (recording->stream) fclose(recording->stream);
    free(recording->tail.items);
    recording->tail.items = NULL;
    recording->tail.capacity = 0;
    recording->stream = NULL;
    recording->revision = 0;
}

static bool read_tail(psi_recording *recording, ps_error *error) {
    FILE *stream = recording->stream;
    if (!stream || fseek(stream, recording->offset, SEEK_SET) != 0)
        return psi_fail_with_errno(recording->path, "write", error);
    recording->tail.count = 0;
    for (int letter; (letter = getc(stream)) != EOF;)
        if (!PSI_PUSH(recording->tail, (char)letter, error)) return false;
    return (!ferror(stream) && fseek(stream, recording->offset, SEEK_SET) == 0) ||
           psi_fail_with_errno(recording->path, "write", error);
}

/* The old tail had room before, so it all but surely has now. If not, the file ends at `offset`,
 * with a whole line. Closing comes first because it may write more of what failed. */
static void put_tail_back(psi_recording *recording, long offset) {
    fclose(recording->stream);
    recording->stream = NULL;
    const size_t sizes[] = {recording->tail.count, 0};
    bool whole = false;
    for (size_t i = 0; !whole && i < PSI_COUNT(sizes); i++) {
        FILE *stream = psi_open_file(recording->path, "r+b");
        whole = stream && fseek(stream, offset, SEEK_SET) == 0 &&
                (!sizes[i] || fwrite(recording->tail.items, sizes[i], 1, stream)) &&
                psi_truncate_file(stream);
        if (stream) fclose(stream);
    }
}

static bool replace_tail(psi_recording *recording, const psi_history *history, int32_t frames,
                         ps_error *error) {
    const long offset = recording->offset;
    if (!read_tail(recording, error)) return false;
    write_tail(recording->stream, recording, history, frames);
    if (!ferror(recording->stream) && psi_truncate_file(recording->stream)) return true;
    psi_fail_with_errno(recording->path, "write", error);
    put_tail_back(recording, offset);
    return false;
}

bool psi_recording_update(psi_recording *recording, const psi_history *history, ps_error *error) {
    /* The scene's own changes to come are in the file from the start, so it must reach them. */
    int32_t frames = history->length;
    for (size_t i = history->scene->actions.count; i > 0; i--) {
        const psi_action *action = &history->scene->actions.items[i - 1];
        if (action->frame <= frames) break;
        if (action->verb >= PSI_SET) frames = action->frame;
    }
    if (recording->revision != history->revision) {
        let_go(recording);
        if (!write_all(recording, history, frames, error)) return false;
        recording->stream = psi_open_file(recording->path, "r+b");
        recording->revision = history->revision;
    }
    if (replace_tail(recording, history, frames, error)) return true;
    let_go(recording);
    return false;
}

bool psi_recording_close(psi_recording *recording, const psi_history *history, ps_error *error) {
    let_go(recording);
    return write_all(recording, history, history->length, error);
}
