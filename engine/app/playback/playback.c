#include "app/playback/playback.h"
#include "app/command.h"
#include "app/translate.h"
#include "base/number.h"
#include "scene/hints.h"
#include "world/view/protagonist.h"

void psi_playback_describe(const psi_playback *playback, char text[PSI_STATE_SIZE]) {
    const bool replaying = psi_frame_of(playback) < psi_history_of(playback)->length;
    char speed[PSI_NUMBER_SIZE] = "", number[PSI_NUMBER_SIZE];
    if (playback->speed != 1)
        snprintf(speed, sizeof speed, "x%.6s ", psi_format_number(playback->speed, number));
    static const char *const paces[] = {"", "game paused ", "stopped "};
    snprintf(text, PSI_STATE_SIZE, "%s%.8sframe %d",
             playback->paused ? "paused "
             : replaying      ? "replay "
                              : paces[psi_world_of(playback)->state.clock.pace],
             speed, psi_frame_of(playback));
}

const char *psi_playback_words(const psi_playback *playback, const char *english) {
    return psi_translate(playback->source.arguments->game, psi_world_of(playback), english);
}

void psi_playback_say(psi_playback *playback, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(
        playback->notice, sizeof playback->notice,
        psi_translate_format(playback->source.arguments->game, psi_world_of(playback), format),
        values);
    va_end(values);
    playback->notice_time = psi_seconds();
}

void psi_playback_report(psi_playback *playback, const ps_error *error, const char *remedy) {
    char message[PSI_MESSAGE_SIZE], line[16] = "";
    if (error->line) snprintf(line, sizeof line, ":%d", error->line);
    snprintf(message, sizeof message, "%s%s%s%s\n", psi_file_name(error->file), line,
             *error->file ? ": " : "", psi_playback_words(playback, error->cause));
    SDL_strlcat(message, psi_playback_words(playback, remedy), sizeof message);
    if (strcmp(message, playback->trouble) != 0)
        psi_report_error(playback->source.arguments, error);
    memcpy(playback->trouble, message, sizeof message);
}

void psi_playback_fail(psi_playback *playback, const ps_error *error) {
    psi_playback_report(playback, error,
                        psi_has_tools
                            ? "Backspace winds back, and F5 starts again."
                            : "Esc has the menu, to save a replay of this or to start again.");
    playback->paused = playback->failed = true;
}

const ps_instance *psi_playback_hero(const psi_playback *playback) {
    return psi_protagonist(psi_world_of(playback), playback->source.arguments->game->follow);
}

static void tell_of_fault(psi_playback *playback, psi_save_file *file) {
    enum { EXTRA_SECONDS = 6 };
    if (file->fault.status == PS_OK) return;
    if (file->unwritten)
        psi_playback_say(playback, "Not saved: %s: %s", file->name, file->fault.cause);
    else
        psi_playback_say(playback, "Not loaded: %s: %s", file->name, file->fault.cause);
    playback->notice_time += EXTRA_SECONDS;
    file->fault.status = PS_OK;
}

void psi_playback_update_saves(psi_playback *playback) {
    psi_save_file *const files[] = {&playback->source.sound->volume_file, &playback->save_file};
    for (size_t i = 0; i < PSI_COUNT(files); i++) {
        psi_save_file_update(files[i]);
        tell_of_fault(playback, files[i]);
    }
}

/* A file that is played has values of its own, even once the player has taken it over. */
static bool plays_the_game(const psi_playback *playback) { return !playback->source.path; }

static void write_save(psi_playback *playback) {
    if (!plays_the_game(playback)) return;
    tell_of_fault(playback, &playback->save_file);
    psi_save_file_set(&playback->save_file, psi_world_of(playback)->saved);
    tell_of_fault(playback, &playback->save_file);
}

static void begin(psi_playback *playback) {
    playback->live = psi_history_of(playback)->length == 0;
    playback->driven = false;
    /* A player cannot rewind, so only the start need be kept. */
    if (!psi_has_tools) psi_history_of(playback)->stride = PSI_MAX_FRAMES + 1;
    playback->recording.revision = 0;

    psi_playback_seek(playback, 0);
    write_save(playback);
}

static bool begin_recording(psi_playback *playback, const char *path, ps_error *error) {
    if (!psi_has_extension(path, ".scene"))
        return PSI_FAIL(error, PS_ERROR_USAGE, "a recording is a scene, so end its name in .scene");
    for (size_t i = 0; i < playback->source.files.count; i++)
        if (psi_same_file(path, playback->source.files.items[i].path))
            return PSI_FAIL(error, PS_ERROR_USAGE,
                            "the recording would replace a file that is being played");
    playback->recording.path = path;
    return true;
}

bool psi_playback_open(psi_playback *playback, psi_scene_origin source, psi_live_input input,
                       ps_error *error) {
    const psi_arguments *arguments = source.arguments;
    *playback = (psi_playback){.source = source, .input = input};
    playback->speed = arguments->speed > 0 ? arguments->speed : 1;
    if (plays_the_game(playback)) psi_save_file_open(&playback->save_file, arguments, "save.txt");
    psi_saved_assign(&playback->source.saved, playback->save_file.values);
    playback->loaded_scene = psi_loaded_scene_open(&playback->source, error);
    if (!playback->loaded_scene) return false;
    begin(playback);
    return !arguments->record || begin_recording(playback, arguments->record, error);
}

/* A NULL room is the one that it started in last time. */
static void change_loaded_scene(psi_playback *playback, const char *room, bool keep_edits) {
    ps_error error;
    if (room) snprintf(playback->source.room, sizeof playback->source.room, "%s", room);
    if (plays_the_game(playback))
        psi_saved_assign(&playback->source.saved, playback->save_file.values);
    psi_loaded_scene *loaded_scene = psi_loaded_scene_open(&playback->source, &error);
    if (!loaded_scene ||
        (keep_edits &&
         !psi_history_adopt_edits(&loaded_scene->history, psi_history_of(playback), &error))) {
        psi_loaded_scene_close(loaded_scene);
        psi_playback_report(playback, &error, "It will open as soon as this is put right.");
        return;
    }
    psi_loaded_scene_close(playback->loaded_scene);
    playback->loaded_scene = loaded_scene;
    playback->watched = 0;

    playback->paused = false;
    *playback->trouble = '\0';
    begin(playback);
}

void psi_playback_change_file(psi_playback *playback, const char *path) {
    playback->source.path = path;
    change_loaded_scene(playback, "", false);
}

bool psi_playback_close(psi_playback *playback) {
    ps_error error;
    if (playback->recording.offset &&
        !psi_recording_close(&playback->recording, psi_history_of(playback), &error))
        psi_playback_fail(playback, &error);
    playback->failed |= !psi_save_file_close(&playback->save_file);
    psi_loaded_scene_close(playback->loaded_scene);
    psi_scene_origin_free(&playback->source);
    return !playback->failed;
}

static bool run_frame(psi_playback *playback, bool shown) {
    ps_error error;
    ps_world *world = psi_world_of(playback);
    const int32_t room = world->state.room;
    const psi_frame_observer *observer = &playback->observer;
    if (observer->context) observer->before_frame(observer->context, shown);
    if (!psi_history_step(psi_history_of(playback), &error))
        return psi_playback_fail(playback, &error), false;
    if (observer->context) observer->after_frame(observer->context, room != world->state.room);

    return true;
}

static void rescue_default_player(psi_playback *playback) {
    const psi_default_player *default_player = &playback->source.default_player;
    ps_world *world = psi_world_of(playback);
    const ps_instance *it = default_player->box.w ? ps_find(world, default_player->name) : NULL;
    const ps_rect room = ps_room_bounds(world);
    const psi_travel *travel = &world->state.travel;
    ps_rect box = default_player->box;
    if (travel->has_entry) box.x = travel->entry_x - box.w / 2, box.y = travel->entry_y - box.h;
    if (it && it->y > room.y + room.h + 4 * box.h)
        psi_history_place(psi_history_of(playback), it, box.x, box.y, true, NULL);
}

static void record(psi_playback *playback) {
    ps_error error;
    if (!playback->recording.path ||
        psi_recording_update(&playback->recording, psi_history_of(playback), &error))
        return;
    psi_add_to_cause(&error, "; recording stopped after frame %d", psi_frame_of(playback));
    psi_playback_report(playback, &error,
                        "The file keeps what was written before. Any game key plays on.");
    playback->paused = playback->failed = true;
    playback->recording = (psi_recording){0};
}

void psi_playback_step(psi_playback *playback) {
    psi_history *history = psi_history_of(playback);
    const bool fresh = psi_history_frame(history) == history->length;
    ps_error error;
    if (!psi_world_ok(history->world, NULL)) return;
    if (fresh &&
        !psi_history_extend(history, playback->input.take(playback->input.context), &error)) {
        psi_playback_fail(playback, &error);
        return;
    }
    record(playback);
    const uint64_t saved = psi_saved_hash(history->world->saved);
    playback->source.sound->replaying = !fresh;
    if (!run_frame(playback, true) || !fresh) return;
    if (psi_saved_hash(history->world->saved) != saved && !playback->source.sound->skipping)
        write_save(playback);
    psi_history_drop_unread_input(history);
    rescue_default_player(playback);
}

void psi_playback_take_over(psi_playback *playback) {
    psi_history_cut(psi_history_of(playback));
    playback->live = playback->driven = true;
}

void psi_playback_seek(psi_playback *playback, int32_t frame) {
    psi_history *history = psi_history_of(playback);
    ps_error error;
    frame = psi_clamp(frame, 0, history->length);
    history->world->volumes = playback->source.sound->volumes;
    if (!psi_world_ok(history->world, NULL)) *playback->trouble = '\0';
    if (playback->observer.context) playback->observer.rewound(playback->observer.context);
    bool ok = psi_history_rewind(
        history, frame - (playback->inspected ? playback->observer.frames : 0), &error);
    if (!ok) psi_playback_fail(playback, &error);
    playback->source.sound->skipping = true;
    while (ok && psi_history_frame(history) < frame)
        ok = run_frame(playback, psi_history_frame(history) + 1 == frame);
    playback->source.sound->skipping = false;
}

void psi_playback_go_to(psi_playback *playback, int32_t frame) {
    const double give_up = psi_seconds() + 2;
    psi_playback_seek(playback, frame);
    playback->source.sound->skipping = true;
    while (psi_frame_of(playback) < frame && psi_world_ok(psi_world_of(playback), NULL) &&
           psi_seconds() < give_up)
        psi_playback_step(playback);
    playback->source.sound->skipping = false;
}

void psi_playback_restart(psi_playback *playback, bool keep_edits) {
    psi_history fresh, *history = psi_history_of(playback);
    ps_error error;
    /* A world's other rooms have no hero to start with. */
    const bool moved_on = playback->driven && history->world->state.room != history->scene->room &&
                          !psi_room_now(history->world)->world;
    if (keep_edits ? moved_on : *playback->source.room) {
        change_loaded_scene(playback, keep_edits ? ps_room_name(history->world) : "", keep_edits);
        return;
    }
    if (plays_the_game(playback) &&
        psi_saved_hash(history->scene->saved) != psi_saved_hash(playback->save_file.values)) {
        change_loaded_scene(playback, NULL, keep_edits);
        return;
    }
    playback->source.sound->replaying = !plays_the_game(playback);
    if (!psi_history_open(&fresh, history->scene, &error) ||
        (keep_edits && !psi_history_adopt_edits(&fresh, history, &error))) {
        psi_history_free(&fresh);
        psi_playback_fail(playback, &error);
        return;
    }
    if (!psi_world_ok(history->world, NULL)) *playback->trouble = '\0';
    psi_history_free(history);
    *history = fresh;
    begin(playback);
}
