#include "app/playback/reel.h"
#include "app/load.h"
#include "level/map.h"
#include "pixelstep/objects.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t time =
        psi_mix((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec);
    return psi_mix(psi_mix(time, (uint64_t)status.st_size), status.st_ino);
}

static void note_file(void *context, const char *path) {
    psi_stamped_files *files = context;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0) return;
    const psi_stamped_file file = {psi_copy_text(path, NULL), stamp_of(path)};
    if (!file.path || !PSI_PUSH(*files, file, NULL)) free(file.path);
}

bool psi_reel_is_stale(psi_reel_source *source) {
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

void psi_reel_source_free(psi_reel_source *source) {
    for (size_t i = 0; i < source->files.count; i++) free(source->files.items[i].path);
    free(source->files.items);
}

void psi_reel_close(psi_reel *reel) {
    if (!reel) return;
    psi_tape_free(&reel->tape);
    psi_close_scene(&reel->scene);
    free(reel);
}

/* Takes `text` over. It stands in for the file, whose warnings have then been given already. */
static psi_reel *open_text(psi_reel_source *source, const char *path, char *text, ps_error *error) {
    psi_reel *reel = psi_alloc(1, sizeof *reel, error);
    if (!reel) return free(text), NULL;
    ps_level_options options = psi_level_options(source->arguments);
    options.opened = note_file;
    options.context = &source->files;
    if (text) options.warn = NULL;
    if (psi_open_scene(&reel->scene, source->arguments->game, path, text, &options)) {
        reel->scene.sound = psi_sound_hear;
        reel->scene.sound_context = source->sound;
        if (psi_tape_open(&reel->tape, &reel->scene, error)) return reel;
    } else {
        *error = reel->scene.error;
    }
    psi_reel_close(reel);
    return NULL;
}

static bool needs_guest(const psi_reel_source *source, const ps_world *world) {
    const ps_type *own = source->arguments->game->follow;
    return source->path && psi_is_map_file(source->path) && !ps_count(world, &ps_player_type) &&
           !ps_count(world, &ps_runner_type) && !(own && ps_count(world, own));
}

/* Opens the map of `bare` again, with the guest in it. */
static psi_reel *open_with_guest(psi_reel_source *source, const psi_reel *bare, ps_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) {
        fprintf(stream, "%s\n", bare->scene.source.statements.items[0].text);
        psi_write_guest(stream, &source->guest, bare->scene.assets);
        fclose(stream);
    }
    if (!text) return psi_no_memory(error), NULL;
    return open_text(source, source->path, text, error);
}

psi_reel *psi_reel_open(psi_reel_source *source, ps_error *error) {
    if (*source->room) {
        char *text = psi_room_scene(source->room, error);
        return text ? open_text(source, NULL, text, error) : NULL;
    }
    if (source->path) note_file(&source->files, source->path);
    psi_reel *bare = open_text(source, source->path, NULL, error);
    if (!bare) return NULL;
    if (!needs_guest(source, bare->tape.world)) {
        source->guest = (psi_guest){0};
        return bare;
    }
    psi_reel *reel = psi_guest_plan(&source->guest, bare->tape.world, error)
                         ? open_with_guest(source, bare, error)
                         : NULL;
    psi_reel_close(bare);
    return reel;
}
