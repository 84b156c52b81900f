/* A game's sounds and music. The device opens at the first sound; without one, all is silent. */
#ifndef PSI_APP_DEVICES_SOUND_H
#define PSI_APP_DEVICES_SOUND_H

#include "app/devices/mixer.h"
#include "app/devices/save_file.h"
#include "pixelstep/app.h"

#include <SDL_mixer.h>

typedef struct {
    Mix_Chunk *chunk;
    bool tried;
} psi_loaded_sound;

typedef struct {
    const ps_game *game;
    bool muted;
    bool skipping;  /* frames are being run again, so their requests are dropped */
    bool replaying; /* they are not the player's own, so the master volumes stay as they are */
    double volumes[PSI_BUSES];
    psi_save_file volume_file;

    bool tried, open;
    int rate;
    psi_loaded_sound *loaded; /* by the game's list */
    SDL_mutex *lock;          /* for the mixer, which the device's thread runs */
    psi_mixer mixer;

    Mix_Music *music;
    const ps_named_file *wanted, *playing;
    double wanted_volume;
    int64_t fade_end;
    double fade_in; /* the samples that `wanted` is to take, once `playing` has faded out */
    ps_error fault; /* the last sound that could not be played, until somebody clears it */
} psi_sound;

/* Reads the player's master volumes. */
void psi_sound_open(psi_sound *sound, const psi_arguments *arguments);

/* A ps_audio_fn, whose context is the psi_sound. */
void psi_sound_request(void *context, const ps_audio_request *request);

/* Plays a world's music, and its loops too while it is running. */
void psi_sound_update(psi_sound *sound, const ps_world *world, bool running);

/* Sets a master volume, held from 0 to 1, and keeps it for later runs. */
void psi_sound_set_volume(psi_sound *sound, ps_bus bus, double volume);

void psi_sound_close(psi_sound *sound);

/* The game's sound of that name; or NULL, with the nearest name in the error. */
const ps_named_file *psi_sound_named(const ps_game *game, const char *name, ps_error *error);

#endif
