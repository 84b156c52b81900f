/* One loading of a file to play: its scene, a history of it, and the files that it came from. */
#ifndef PSI_APP_PLAYBACK_LOADED_SCENE_H
#define PSI_APP_PLAYBACK_LOADED_SCENE_H

#include "app/arguments.h"
#include "app/devices/sound.h"
#include "app/playback/default_player.h"
#include "replay/history.h"

typedef struct {
    char *path;
    uint64_t stamp; /* changes when the file does */
} psi_stamped_file;

typedef PSI_ARRAY(psi_stamped_file) psi_stamped_files;

typedef struct {
    psi_scene scene;
    psi_history history;
} psi_loaded_scene;

/* What is needed to load it, and what is kept from one loading to the next. */
typedef struct {
    const psi_arguments *arguments;
    const char *path; /* NULL for the game itself */
    psi_sound *sound;
    char room[PSI_MAX_TEXT]; /* when set, a room of the game's to start in, in place of the file */
    psi_saved *saved;        /* what the game, or that room, starts with */
    psi_default_player default_player;
    psi_stamped_files files; /* with those that a failed loading asked for */
    bool unsettled;          /* a file was changing at the last look */
} psi_scene_origin;

/* NULL on failure. */
psi_loaded_scene *psi_loaded_scene_open(psi_scene_origin *source, ps_error *error);
void psi_loaded_scene_close(psi_loaded_scene *loaded_scene);

/* True once a file has changed and then stayed the same from one call to the next. */
bool psi_scene_files_changed(psi_scene_origin *source);
void psi_scene_origin_free(psi_scene_origin *source);

#endif
