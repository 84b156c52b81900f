/* The camera is part of the simulation. It moves at the end of each frame, by whole pixels, so the
 * view is the same in a window of any size, in a test and in a replay. docs/camera.md has more. */
#ifndef PIXELSTEP_CAMERA_H
#define PIXELSTEP_CAMERA_H

#include "draw.h"

#define PS_MAX_TARGETS 4
#define PS_MAX_VIEW_SIDE 4096 /* pixels */

/* It starts as all zeros, which leave everything to the ps_game. */
typedef struct ps_camera {
    /* Whom it follows. It keeps the middle of them in the dead zone, and the first in view whatever
     * the others do. When none is alive it follows whom the game names. */
    ps_id targets[PS_MAX_TARGETS];
    int32_t w, h; /* the size of the view */
    int32_t dead_zone_w, dead_zone_h;
    int32_t look_ahead_x, look_ahead_y; /* how far it may lead its target, in the way that goes */

    /* Entering a room clears the rest. */
    ps_rect area; /* the view stays in it; with no width, in the room */
    bool fixed;   /* it follows nobody, and has (x, y) in its middle */
    int32_t x, y;
} ps_camera;

/* The world's camera, to read and write. A draw event may only read it. */
PS_API ps_camera *ps_world_camera(ps_world *world);

/* The part of the room that is in view, as the last frame left it. Shaking does not move it. */
PS_API ps_rect ps_view(ps_world *world);

/* The same with the shaking, which is what to give ps_world_draw. */
PS_API ps_rect ps_shaken_view(ps_world *world);

/* Whether its bounding box, or with no shape its origin, meets ps_view. */
PS_API bool ps_in_view(ps_world *world, const ps_instance *instance);

/* Has the view glide for so many frames to wherever this frame's changes put it, and not jump. */
PS_API void ps_camera_pan(ps_world *world, int32_t frames);

/* Shakes the picture by up to so many pixels, less and less over so many frames. It does nothing
 * during a stronger shake, and it draws nothing from ps_random. */
PS_API void ps_camera_shake(ps_world *world, int32_t pixels, int32_t frames);

/* Fades the picture out and in round a change of room that is asked for in the same frame. All
 * stands still while it fades to a colour for so many frames; then the room changes, and it fades
 * back in as play goes on. With no change of room waiting, it only fades in. */
PS_API void ps_fade(ps_world *world, int32_t frames, ps_colour colour);

#endif
