/* Sprites whose frames have times of their own. A tag's direction and repeats are written out as a
 * list of steps, which is what `image_index` counts. */
#ifndef PSI_ASSETS_ANIMATION_H
#define PSI_ASSETS_ANIMATION_H

#include "draw/canvas.h"
#include "pixelstep/assets.h"

enum { PSI_MAX_STEPS = 1 << 20 }; /* over all of a sprite's tags */

typedef struct {
    int32_t frame;
    int64_t start, length; /* in ticks */
} psi_timed_frame;

typedef struct {
    psi_timed_frame *steps; /* one for each of the sprite's frames; NULL for a plain sheet */
    double rate;            /* ticks in a frame of the game */
    bool stops;             /* on its last step */
    /* The sprite of the whole file, which owns the sheet and the masks. Its tags follow it. */
    ps_sprite_id whole;
    const char *tag; /* the end of the sprite's name; NULL for the whole */
} psi_animation;

typedef struct {
    char *name;
    int32_t from, to;
    bool reverse, ping_pong;
    int32_t repeats; /* 0 for ever */
} psi_tag;

typedef struct {
    const uint16_t *milliseconds; /* for each frame of the sheet */
    const psi_tag *tags;
    size_t tag_count;
} psi_timing;

/* Adds a sprite, and one more for each tag that lies within its frames. 0 on failure. */
ps_sprite_id psi_add_timed_sprite(ps_assets *assets, const ps_sprite *sprite,
                                  const psi_image *sheet, const psi_timing *timing,
                                  ps_error *error);

/* Moves `image_index` on by a frame of the game. True when that brings it to an end. */
bool psi_animation_advance(const psi_animation *animation, int32_t count, ps_instance *self);

#endif
