#include "app/playback/loaded_scene.h"
#include "app/load.h"
#include "level/map.h"
#include "pixelstep/objects.h"
#include "scene/saved.h"

static uint64_t stamp_of(const char *path) {
    const psi_file_info info = psi_file_info_of(path);
    return psi_mix(psi_mix(psi_mix(0, info.modified), (uint64_t)info.size), info.index);
}

static void note_file(void *context, const char *path) {
    psi_stamped_files *files = context;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0) return;
    const psi_stamped_file file = {psi_copy_text(path, NULL), stamp_of(path)};
    if (!file.path || !PSI_PUSH(*files, file, NULL)) free(file.path);
}

bool psi_scene_files_changed(psi_scene_origin *source) {
    const bool was_unsettled = source->unsettled;
    source->unsettled = false;
    for (size_t i = 0; i < source->files.count; i++) {
        psi_stamped_file *file = &source->files.items[i];
        const uint64_t stamp = stamp_of(file->path);
        source->unsettled |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return was_unsettled && !source->unsettled;
}

void psi_scene_origin_free(psi_scene_origin *source) {
    for (size_t i = 0; i < source->files.count; i++) free(source->files.items[i].path);
    free(source->files.items);
    psi_saved_assign(&source->saved, NULL);
}

void psi_loaded_scene_close(psi_loaded_scene *loaded_scene) {
    if (!loaded_scene) return;
    psi_history_free(&loaded_scene->history);
    psi_close_scene(&loaded_scene->scene);
    free(loaded_scene);
}

/* Takes `text` over. It names a room of the game's, whose warnings have been given already. */
static psi_loaded_scene *open_text(psi_scene_origin *source, const char *path, char *text,
                                   ps_error *error) {
    psi_loaded_scene *loaded_scene = psi_alloc(1, sizeof *loaded_scene, error);
    if (!loaded_scene) return free(text), NULL;
    ps_level_options options = psi_level_options(source->arguments);
    options.opened = note_file;
    options.context = &source->files;
    if (text) options.warn = NULL;
    if (psi_open_scene(&loaded_scene->scene, source->arguments->game, path, text, &options) &&
        (path || psi_scene_add_saved(&loaded_scene->scene, source->saved))) {
        psi_saved_assign(&source->saved, loaded_scene->scene.saved);
        source->sound->replaying = source->path != NULL;
        loaded_scene->scene.audio = psi_sound_request;
        loaded_scene->scene.sound_context = source->sound;
        if (psi_history_open(&loaded_scene->history, &loaded_scene->scene, error))
            return loaded_scene;
    } else {
        *error = loaded_scene->scene.error;
    }
    psi_loaded_scene_close(loaded_scene);
    return NULL;
}

static bool needs_default_player(const psi_scene_origin *source, const ps_world *world) {
    const ps_type *own = source->arguments->game->follow;
    return source->path && psi_is_map_file(source->path) && !ps_count(world, &ps_player_type) &&
           !ps_count(world, &ps_runner_type) && !(own && ps_count(world, own));
}

/* It goes in as a line of the scene, so that a recording has it too. */
static bool add_default_player(const psi_scene_origin *source, psi_default_player *default_player,
                               psi_loaded_scene *loaded_scene, ps_error *error) {
    if (!psi_default_player_plan(default_player, loaded_scene->history.world, source->arguments,
                                 error))
        return psi_fail_at(error, source->path, 0);
    char *line = psi_default_player_statement(default_player, loaded_scene->scene.assets, error);
    if (!line) return false;
    psi_history_free(&loaded_scene->history);
    if (psi_scene_add_spawn(&loaded_scene->scene, line))
        return psi_history_open(&loaded_scene->history, &loaded_scene->scene, error);
    *error = loaded_scene->scene.error;
    return false;
}

psi_loaded_scene *psi_loaded_scene_open(psi_scene_origin *source, ps_error *error) {
    if (*source->room) {
        char *text = psi_room_scene(source->arguments->game, source->room, error);
        return text ? open_text(source, NULL, text, error) : NULL;
    }
    if (source->path) note_file(&source->files, source->path);
    psi_loaded_scene *loaded_scene = open_text(source, source->path, NULL, error);
    if (!loaded_scene) return NULL;
    psi_default_player default_player = {0};
    if (needs_default_player(source, loaded_scene->history.world) &&
        !add_default_player(source, &default_player, loaded_scene, error)) {
        psi_loaded_scene_close(loaded_scene);
        return NULL;
    }
    psi_say_player_guesses(&default_player, &source->default_player, source->arguments,
                           source->path);
    source->default_player = default_player;
    return loaded_scene;
}
