/* Reloading plays the same input over the new files, so the run stays one that can be replayed. */
#include "app/authoring/authoring.h"
#include "world/view/protagonist.h"

static bool run_to(psi_history *history, int32_t frame, ps_error *error) {
    while (psi_history_frame(history) < psi_min(frame, history->length))
        if (!psi_history_step(history, error)) return false;
    return true;
}

/* In a changed level the same input may end up elsewhere. The player wants to be where they were.
 */
static bool bring_back(const psi_playback *playback, psi_history *history, ps_error *error) {
    const int32_t room = psi_history_same_room(history, psi_history_of(playback),
                                               psi_world_of(playback)->state.room);
    psi_history_cut(history);
    if (room < 0) return true;
    if (history->world->state.room != room &&
        !(psi_history_goto(history, room, error) &&
          psi_history_extend(history, (psi_input){0}, error) && psi_history_step(history, error)))
        return false;
    const ps_instance *old = psi_playback_hero(playback);
    const ps_instance *now =
        psi_protagonist(history->world, playback->source.arguments->game->follow);
    return !old || !now || (old->x == now->x && old->y == now->y) ||
           psi_history_place(history, now, old->x, old->y, true, error);
}

static bool catch_up(const psi_playback *playback, psi_history *history, ps_error *error) {
    const psi_history *old = psi_history_of(playback);
    const bool own_input = playback->driven || (playback->live && history->length == 0);
    if (own_input ? !psi_history_copy(history, old, error)
                  : !psi_history_adopt_edits(history, old, error))
        return false;
    return run_to(history, psi_history_frame(old), error) &&
           (!playback->driven || bring_back(playback, history, error));
}

void psi_playback_reload(psi_playback *playback) {
    ps_error error;
    psi_sound *sound = playback->source.sound;
    sound->skipping = true;
    psi_loaded_scene *loaded_scene = psi_loaded_scene_open(&playback->source, &error);
    const bool ok = loaded_scene && catch_up(playback, &loaded_scene->history, &error);
    sound->skipping = false;
    if (!ok) {
        psi_loaded_scene_close(loaded_scene);
        psi_playback_report(playback, &error, "The old version plays on until this is put right.");
        return;
    }
    psi_loaded_scene_close(playback->loaded_scene);
    playback->loaded_scene = loaded_scene;
    playback->live = playback->driven || loaded_scene->scene.last_input < 0;
    playback->recording.revision = 0;
    *playback->trouble = '\0';
    psi_playback_seek(playback, psi_frame_of(playback));
    psi_playback_say(playback, "Reloaded");
}
