/* The built-in objects. They use the public API alone, so each is also an example. To build on
 * one, name it as your type's parent and start your variables with its struct.
 * docs/objects.md lists their fields and defaults. */
#ifndef PIXELSTEP_OBJECTS_H
#define PIXELSTEP_OBJECTS_H

#include "body.h"
#include "player.h"
#include "rolling.h"

/* Terrain in the shape of a travelling sine wave. */
PS_API const ps_type ps_wave_type;
typedef struct ps_wave {
    int32_t thickness;
    double amplitude, wavelength, speed, phase;
} ps_wave;

/* A shape that does nothing but have a `material`, such as a pool of water. */
PS_API const ps_type ps_area_type;

/* A traveller that presses up in it takes them all to its destination. */
PS_API const ps_type ps_doorway_type;
typedef struct ps_doorway {
    ps_id destination;
    bool entered; /* in this frame */
} ps_doorway;

/* Adds every built-in type, the mask that balls and runners use, and the materials "ice",
 * "conveyor", "bouncy" and "water". ps_main does this itself. */
PS_API bool ps_assets_add_builtins(ps_assets *assets, ps_error *error);

#endif
