/* Mixes sounds over the music, each at its own volume, pitch and pan; SDL_mixer has no pitch.
 * Samples are 16-bit stereo at the device's rate, and lengths count pairs of them. */
#ifndef PSI_APP_DEVICES_MIXER_H
#define PSI_APP_DEVICES_MIXER_H

#include "world/io/audio.h"

/* A loop that has been stopped takes a moment to die away, while the next one begins. */
enum { PSI_VOICES = 24, PSI_LOOP_VOICES = 2 * PSI_MAX_LOOPS };

typedef struct {
    const int16_t *samples;
    size_t length;
} psi_clip;

typedef struct {
    psi_clip clip;           /* with no length, the voice is free */
    uint64_t position, step; /* in 2^-32 of a sample */
    float gains[2], wanted[2];
    uint64_t serial; /* greater for a later one */
    ps_id owner;
    bool loops, ending;
} psi_voice;

typedef struct {
    psi_voice voices[PSI_VOICES], loops[PSI_LOOP_VOICES];
    uint64_t serial;
    double music_gain, music_wanted, music_slope; /* the slope is for each sample */
    float volumes[PSI_BUSES];
} psi_mixer;

/* With every voice in use, the clip that has the most of them loses its oldest. */
void psi_mixer_play(psi_mixer *mixer, psi_clip clip, double volume, double pitch, double pan);

/* Ends every loop but those that psi_mixer_loop names again before the next mixing. */
void psi_mixer_end_loops(psi_mixer *mixer);
void psi_mixer_loop(psi_mixer *mixer, psi_clip clip, const psi_track *loop);

/* Brings the music's gain to `gain` in a straight line, over so many samples. */
void psi_mixer_fade(psi_mixer *mixer, double gain, double samples);

/* `stream` comes with the music in it. */
void psi_mixer_mix(psi_mixer *mixer, int16_t *stream, size_t length);

#endif
