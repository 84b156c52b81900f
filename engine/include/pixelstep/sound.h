/* More of sound than ps_play_sound and ps_play_music. These are requests to the window: no event
 * can tell what became of one, and no hash changes.
 *
 * `volume` is from 0 to 1. `pitch` is the speed, from 1/8 to 8: 1 is as recorded, and 2 an octave
 * up. `pan` is from -1, the left, to 1. A number outside its range is held at the end of it. */
#ifndef PIXELSTEP_SOUND_H
#define PIXELSTEP_SOUND_H

#include "world.h"

/* Plays a sound once. ps_play_sound is this with 1, 1 and 0. */
PS_API void ps_play_sound_with(ps_world *world, const char *name, double volume, double pitch,
                               double pan);

/* Repeats a sound until it is stopped or its owner, which may be NULL, is gone. If that owner has
 * the loop already, it plays on with the new numbers. */
PS_API void ps_loop_sound(ps_world *world, const ps_instance *owner, const char *name,
                          double volume, double pitch, double pan);

/* Stops that owner's loop of a sound, or with a NULL name all of its loops. */
PS_API void ps_stop_loop(ps_world *world, const ps_instance *owner, const char *name);

/* Brings the music to this piece and volume over so many frames. Another piece fades out in the
 * first half of them. A NULL name fades to silence. */
PS_API void ps_fade_music(ps_world *world, const char *name, double volume, int32_t frames);

/* The player's master volumes, from 0 to 1, which ps_main keeps between runs. */
typedef enum ps_bus { PS_SOUND_BUS, PS_MUSIC_BUS } ps_bus;

/* A master volume; 1 where there is no window. Only a draw event may ask, since a replay would get
 * another answer. */
PS_API double ps_volume(ps_world *world, ps_bus bus);

/* Sets a master volume, in live play only. */
PS_API void ps_set_volume(ps_world *world, ps_bus bus, double volume);

/* Adds to a master volume, in live play only, as a menu does with 0.1 or -0.1. */
PS_API void ps_change_volume(ps_world *world, ps_bus bus, double change);

typedef enum ps_audio_verb {
    PS_AUDIO_PLAY,
    PS_AUDIO_LOOP,
    PS_AUDIO_STOP_LOOP,
    PS_AUDIO_MUSIC,
    PS_AUDIO_SET_VOLUME,
    PS_AUDIO_CHANGE_VOLUME
} ps_audio_verb;

/* One of those calls, as a ps_audio_fn hears it, with its numbers in range. */
typedef struct ps_audio_request {
    ps_audio_verb verb;
    const char *name;
    double volume, pitch, pan;
    ps_id owner;
    int32_t fade; /* in frames */
    ps_bus bus;
    int64_t frame; /* in which it was made */
} ps_audio_request;

#endif
