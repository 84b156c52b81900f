#include "replay/history.h"
#include "base/number.h"

#include <stdlib.h>

enum { FIRST_STRIDE = 60, MAX_KEYFRAMES = 512, MAX_KEYFRAME_BYTES = 256 << 20 };

static size_t first_live_edit_from(const psi_history *history, int32_t frame);
/* Those made after the present frame. */
static bool apply_live_edits(psi_history *history, ps_error *error);

psi_input psi_history_input(const psi_history *history, int32_t frame) {
    size_t low = 0, high = history->input_changes.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (history->input_changes.items[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    psi_input_change input_change =
        low ? history->input_changes.items[low - 1] : (psi_input_change){0};
    if (input_change.frame != frame) psi_end_presses(&input_change.input);
    return input_change.input;
}

/* Sets the input of a frame that no input change comes after. */
static bool set_last_input_change(psi_history *history, int32_t frame, psi_input input,
                                  ps_error *error) {
    if (history->input_changes.count &&
        history->input_changes.items[history->input_changes.count - 1].frame == frame)
        history->input_changes.count--;
    const psi_input known = psi_history_input(history, frame);
    return psi_same_input(&input, &known) ||
           PSI_PUSH(history->input_changes, ((psi_input_change){frame, input}), error);
}

static bool take_scene_input(psi_history *history, ps_error *error) {
    const psi_scene *scene = history->scene;
    for (size_t i = 0; i < scene->actions.count; i++) {
        const psi_action *action = &scene->actions.items[i];
        const int32_t frame = psi_max(action->frame, 1);
        psi_input input = psi_history_input(history, frame);
        if (psi_apply_input(&input, action) && !set_last_input_change(history, frame, input, error))
            return false;
    }
    history->length = scene->last_input < 0 ? 0 : psi_max(scene->frames, 1);
    return true;
}

static void drop_keyframes_after(psi_history *history, int32_t frame) {
    while (history->keyframes.count > (size_t)(frame / history->stride) + 1)
        psi_snapshot_drop(&history->memory, history->keyframes.items[--history->keyframes.count]);
}

static void thin_keyframes(psi_history *history) {
    for (size_t i = 1; i < history->keyframes.count; i++) {
        if (i % 2)
            psi_snapshot_drop(&history->memory, history->keyframes.items[i]);
        else
            history->keyframes.items[i / 2] = history->keyframes.items[i];
    }
    history->keyframes.count = (history->keyframes.count + 1) / 2;
    history->stride *= 2;
}

static bool keyframe_if_due(psi_history *history, ps_error *error) {
    if (psi_history_frame(history) != (int64_t)history->keyframes.count * history->stride)
        return true;
    ps_snapshot *keyframe = ps_world_save(history->world, error);
    if (!keyframe || !PSI_PUSH(history->keyframes, keyframe, error)) {
        ps_snapshot_destroy(keyframe);
        return false;
    }
    psi_snapshot_tally(&history->memory, keyframe);
    while (history->keyframes.count > MAX_KEYFRAMES ||
           (history->keyframes.count > 2 && history->memory.bytes > history->most_bytes))
        thin_keyframes(history);
    return !history->memory.failed || psi_no_memory(error);
}

bool psi_history_open(psi_history *history, const psi_scene *scene, ps_error *error) {
    *history = (psi_history){
        .scene = scene, .stride = FIRST_STRIDE, .most_bytes = MAX_KEYFRAME_BYTES, .revision = 1};
    psi_tally_begin(&history->memory, scene->assets);
    history->world = psi_scene_start(scene, false, error);
    return history->world && take_scene_input(history, error) && keyframe_if_due(history, error);
}

void psi_history_free(psi_history *history) {
    for (size_t i = 0; i < history->keyframes.count; i++)
        ps_snapshot_destroy(history->keyframes.items[i]);
    ps_world_destroy(history->world);
    psi_tally_free(&history->memory);
    free(history->keyframes.items);
    free(history->input_changes.items);
    free(history->live_edits.items);
    *history = (psi_history){0};
}

int32_t psi_history_same_room(const psi_history *history, const psi_history *from, int32_t room) {
    return psi_names_find(&history->scene->assets->room_names,
                          from->scene->assets->room_names.list.items[room]);
}

bool psi_history_copy(psi_history *history, const psi_history *from, ps_error *error) {
    history->length = from->length;
    history->input_changes.count = 0;
    for (size_t i = 0; i < from->input_changes.count; i++)
        if (!PSI_PUSH(history->input_changes, from->input_changes.items[i], error)) return false;
    for (size_t i = 0; i < from->live_edits.count; i++) {
        psi_live_edit live_edit = from->live_edits.items[i];
        live_edit.room = psi_history_same_room(history, from, live_edit.room);
        if (live_edit.room >= 0 && !PSI_PUSH(history->live_edits, live_edit, error)) return false;
    }
    return apply_live_edits(history, error);
}

void psi_history_cut(psi_history *history) {
    const int32_t frame = psi_history_frame(history);
    if (frame >= history->length) return;
    while (history->input_changes.count &&
           history->input_changes.items[history->input_changes.count - 1].frame > frame)
        history->input_changes.count--;
    history->live_edits.count = first_live_edit_from(history, frame + 1);
    drop_keyframes_after(history, frame);
    history->length = frame;
    history->revision++;
}

bool psi_history_extend(psi_history *history, psi_input input, ps_error *error) {
    if (history->length == PSI_MAX_FRAMES)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a run is limited to %d frames", PSI_MAX_FRAMES);
    if (!set_last_input_change(history, history->length + 1, input, error)) return false;
    history->length++;
    return true;
}

void psi_history_drop_unread_input(psi_history *history) {
    psi_input_state *state = &history->world->state.input;
    const bool marked = history->length % history->stride == 0;
    const uint32_t read = history->world->front.read;
    history->world->front.read = 0;
    const psi_input before = psi_history_input(history, history->length - 1);
    const psi_input given = psi_history_input(history, history->length);
    psi_input now = given;
    psi_copy_unread(&now, &before, read);
    if (psi_same_input(&now, &given)) return;
    psi_copy_unread(&state->now, &before, read);
    psi_copy_unread(&state->next, &before, read);
    /* It replaces an input change, so it has room. A keyframe that is lost only makes a rewind
     * longer. */
    set_last_input_change(history, history->length, now, NULL);
    if (!marked) return;
    drop_keyframes_after(history, history->length - 1);
    keyframe_if_due(history, NULL);
}

bool psi_history_step(psi_history *history, ps_error *error) {
    history->world->state.input.next = psi_history_input(history, psi_history_frame(history) + 1);
    return psi_scene_step(history->scene, history->world, false, error) &&
           keyframe_if_due(history, error) && apply_live_edits(history, error);
}

bool psi_history_rewind(psi_history *history, int32_t frame, ps_error *error) {
    const int32_t keyframe =
        psi_clamp(frame / history->stride, 0, (int32_t)history->keyframes.count - 1);
    return ps_world_restore(history->world, history->keyframes.items[keyframe], error) &&
           apply_live_edits(history, error);
}

static void set_field(ps_world *world, const psi_live_edit *live_edit) {
    PSI_EACH (world, NULL, instance) {
        char label[PSI_LABEL_SIZE];
        psi_value value;

        if (strncmp(psi_label(world, instance, label), live_edit->label, sizeof label - 1) != 0)
            continue;
        const psi_variable *variable =
            psi_variable_named(psi_instance_kind(instance), live_edit->field, NULL);
        if (variable && psi_parse_value(world->assets, variable, live_edit->value, &value, NULL))
            psi_set(world, instance, variable, value);
        return;
    }
}

static bool apply_live_edit(ps_world *world, const psi_live_edit *live_edit, ps_error *error) {
    if (live_edit->kind == PSI_LIVE_EDIT_FIELD)
        set_field(world, live_edit);
    else if (live_edit->kind == PSI_LIVE_EDIT_TERRAIN)
        psi_apply_edit(world->terrain, &live_edit->edit, psi_error_slot(world));
    else
        ps_room_goto(world, world->assets->room_names.list.items[live_edit->room]);
    return psi_world_ok(world, error);
}

static size_t first_live_edit_from(const psi_history *history, int32_t frame) {
    size_t index = history->live_edits.count;
    while (index > 0 && history->live_edits.items[index - 1].after >= frame) index--;
    return index;
}

static bool apply_live_edits(psi_history *history, ps_error *error) {
    const int32_t frame = psi_history_frame(history);
    for (size_t i = first_live_edit_from(history, frame);
         i < history->live_edits.count && history->live_edits.items[i].after == frame; i++)
        if (!apply_live_edit(history->world, &history->live_edits.items[i], error)) return false;
    return true;
}

/* A field that is set again within a frame, as in a drag, keeps only its last value. */
static bool replaces(const psi_live_edit *live_edit, const psi_live_edit *old) {
    return live_edit->kind == PSI_LIVE_EDIT_FIELD && old->kind == PSI_LIVE_EDIT_FIELD &&
           strcmp(live_edit->field, old->field) == 0 && strcmp(live_edit->label, old->label) == 0;
}

static bool add_live_edit(psi_history *history, psi_live_edit live_edit, ps_error *error) {
    live_edit.after = psi_history_frame(history);
    if (!PSI_RESERVE(history->live_edits, history->live_edits.count + 1, error) ||
        !apply_live_edit(history->world, &live_edit, error))
        return false;
    const size_t end = first_live_edit_from(history, live_edit.after + 1);
    size_t place = first_live_edit_from(history, live_edit.after);
    while (place < end && !replaces(&live_edit, &history->live_edits.items[place])) place++;
    if (place == end)
        memmove(history->live_edits.items + end + 1, history->live_edits.items + end,
                (history->live_edits.count++ - end) * sizeof live_edit);
    history->live_edits.items[place] = live_edit;
    drop_keyframes_after(history, live_edit.after);
    history->revision++;
    return true;
}

bool psi_history_adopt_edits(psi_history *history, const psi_history *from, ps_error *error) {
    for (size_t i = 0; i < from->live_edits.count; i++) {
        psi_live_edit live_edit = from->live_edits.items[i];
        live_edit.room = psi_history_same_room(history, from, live_edit.room);
        if (live_edit.temporary || live_edit.room != history->world->state.room) continue;
        if (live_edit.kind == PSI_LIVE_EDIT_TERRAIN &&
            !psi_history_paint(history, live_edit.edit, error))
            return false;
        if (live_edit.kind == PSI_LIVE_EDIT_FIELD && !add_live_edit(history, live_edit, error))
            return false;
    }
    return true;
}

static bool live_edit_field(psi_history *history, const ps_instance *instance,
                            const psi_variable *variable, psi_value value, bool temporary,
                            ps_error *error) {
    const ps_world *world = history->world;
    char label[PSI_LABEL_SIZE], number[PSI_NUMBER_SIZE];
    if (!psi_check_value(world->assets, variable, value, error)) return false;
    psi_live_edit live_edit = {PSI_LIVE_EDIT_FIELD, .room = world->state.room,
                               .field = variable->name};
    snprintf(live_edit.label, sizeof live_edit.label, "%s", psi_label(world, instance, label));
    snprintf(live_edit.value, sizeof live_edit.value, "%s",
             psi_format_value(world->assets, variable, value, number));
    live_edit.named = strlen(live_edit.label) + 1 < sizeof label;
    live_edit.temporary = temporary;
    return add_live_edit(history, live_edit, error);
}

bool psi_history_set(psi_history *history, const ps_instance *instance,
                     const psi_variable *variable, psi_value value, ps_error *error) {
    return live_edit_field(history, instance, variable, value, false, error);
}

bool psi_history_place(psi_history *history, const ps_instance *instance, int32_t x, int32_t y,
                       bool temporary, ps_error *error) {
    const ps_setting settings[] = {{"x", x}, {"y", y}, {"vy", 0}};
    /* A block keeps its speed; a body would otherwise gather a fall while it is held. */
    const size_t count = ps_is_solid(instance) || instance->vy == 0 ? 2 : 3;
    for (size_t i = 0; i < count; i++)
        if (!live_edit_field(
                history, instance,
                psi_variable_named(psi_instance_kind(instance), settings[i].field, NULL),
                (psi_value){.number = settings[i].value}, temporary, error))
            return false;
    return true;
}

/* Whether two rectangles lie in line and touch, so that they make one. */
static bool join(ps_rect a, ps_rect b, ps_rect *both) {
    *both = psi_rect_around(a, b);
    return (both->h == a.h && a.h == b.h && both->w <= a.w + b.w) ||
           (both->w == a.w && a.w == b.w && both->h <= a.h + b.h);
}

/* A straight stroke takes the place of the dab before it, so a saved scene stays short. */
static void absorb_last_dab(psi_history *history, psi_edit *edit) {
    const size_t end = first_live_edit_from(history, psi_history_frame(history) + 1);
    psi_live_edit *last = end ? &history->live_edits.items[end - 1] : NULL;
    ps_rect both;
    if (!last || last->kind != PSI_LIVE_EDIT_TERRAIN || last->after != psi_history_frame(history) ||
        last->edit.plane != edit->plane || last->edit.carve != edit->carve ||
        !join(last->edit.shape.rect, edit->shape.rect, &both) ||
        (edit->plane != PS_SOLID && both.h != edit->shape.rect.h))
        return;
    edit->shape.rect = both;
    memmove(last, last + 1, (history->live_edits.count-- - end) * sizeof *last);
}

bool psi_history_paint(psi_history *history, psi_edit edit, ps_error *error) {
    absorb_last_dab(history, &edit);
    const psi_live_edit live_edit = {PSI_LIVE_EDIT_TERRAIN, .room = history->world->state.room,
                                     .edit = edit};
    return add_live_edit(history, live_edit, error);
}

bool psi_history_goto(psi_history *history, int32_t room, ps_error *error) {
    return add_live_edit(history, (psi_live_edit){PSI_LIVE_EDIT_ROOM, .room = room}, error);
}
