#include "app/devices/screen.h"
#include "app/playback/playback.h"
#include "os/messages.h"
#include "os/pack.h"

/* As in "cave-3.scene": the first such name that nothing has. */
static void choose_name(const psi_playback *playback, char path[PSI_PATH_SIZE]) {
    const char *from = playback->source.path ? playback->source.path : "game";
    int32_t number = 0;
    do {
        char ending[32];
        snprintf(ending, sizeof ending, "-%d.scene", ++number);
        psi_swap_extension(psi_file_name(from), ending, path);
    } while (psi_name_is_taken(path));
}

static void save(psi_playback *playback, const psi_history *history, int32_t frames) {
    char path[PSI_PATH_SIZE];
    ps_error error;
    choose_name(playback, path);
    if (!psi_write_history(history, path, frames, &error)) {
        psi_playback_say(playback, "Not saved: %s: %s", error.file, error.cause);
        return;
    }
    /* A player who started the game with a click does not know its working folder. */
    char *full = psi_has_pack() && !PSI_IN_BROWSER ? psi_real_path(path) : NULL;
    psi_playback_say(playback,
                     psi_unwritable_live_edits(history)
                         ? "Saved %s. Edits that a scene cannot state are only comments in it."
                         : "Saved %s",
                     full ? full : path);
    free(full);
    psi_print_message(stderr, "", 0, playback->notice);
}

void psi_playback_save_replay(psi_playback *playback) {
    save(playback, psi_history_of(playback), psi_history_of(playback)->length);
}

void psi_playback_save_edits(psi_playback *playback) {
    const psi_history *history = psi_history_of(playback);
    const psi_scene *scene = history->scene;
    psi_sound silence = {.game = playback->source.arguments->game, .muted = true, .skipping = true};
    psi_scene_origin source = {playback->source.arguments, .sound = &silence};
    psi_loaded_scene *room = NULL;
    psi_history fresh = {0};
    ps_error error;
    if (history->world->state.room != scene->room && !psi_room_now(history->world)->world) {
        snprintf(source.room, sizeof source.room, "%s", ps_room_name(history->world));
        psi_saved_assign(&source.saved, playback->source.saved);
        room = psi_loaded_scene_open(&source, &error);
        scene = room ? &room->scene : NULL;
    }
    psi_scene quiet = scene ? *scene : (psi_scene){0};
    quiet.audio = NULL;
    if (scene && psi_history_open(&fresh, &quiet, &error) &&
        psi_history_adopt_edits(&fresh, history, &error))
        save(playback, &fresh, psi_max(scene->frames, fresh.length));
    else
        psi_playback_say(playback, "Not saved: %s", error.cause);
    psi_history_free(&fresh);
    psi_loaded_scene_close(room);
    psi_scene_origin_free(&source);
}
