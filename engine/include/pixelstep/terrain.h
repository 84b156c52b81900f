/* Terrain is the level as bitmasks: eight solid layers and a one-way surface for each direction.
 * Stretches of sky and of rock take almost no memory. Everything outside its bounds is empty.
 * One thread uses a terrain at a time; copies are independent. */
#ifndef PIXELSTEP_TERRAIN_H
#define PIXELSTEP_TERRAIN_H

#include "mask.h"

typedef struct ps_terrain ps_terrain;

/* Where a shape is painted. PS_SOLID + n is collision layer n, up to 7. A one-way plane keeps
 * only the named surface of the shape, which holds what comes at it from outside. */
typedef enum ps_plane {
    PS_SOLID = 0,
    PS_ONEWAY_TOP = 8,
    PS_ONEWAY_BOTTOM,
    PS_ONEWAY_LEFT,
    PS_ONEWAY_RIGHT
} ps_plane;

/* A set of collision layers has bit n set for layer n. It is not a ps_plane: the main layer is
 * PS_SOLID there. One-way planes hold a mover that has any layer at all. */
#define PS_MAIN_LAYER 1U
#define PS_ALL_LAYERS 255U

/* An empty terrain, or NULL on failure. The top left may be negative. */
PS_API ps_terrain *ps_terrain_create(ps_rect bounds, ps_error *error);

/* A copy, or NULL on failure. It is cheap: the two share memory until one is edited. */
PS_API ps_terrain *ps_terrain_copy(const ps_terrain *terrain, ps_error *error);

/* Frees a terrain. NULL is fine. */
PS_API void ps_terrain_destroy(ps_terrain *terrain);

/* The bounds that it was made with. */
PS_API ps_rect ps_terrain_bounds(const ps_terrain *terrain);

/* Adds a shape, clipped to the bounds. When memory runs out, or the terrain comes to its limit of
 * detail, this and the next two fail with the edit partly made. */
PS_API bool ps_terrain_fill(ps_terrain *terrain, ps_plane plane, ps_shape shape, ps_error *error);

/* Removes a shape's pixels from one plane. */
PS_API bool ps_terrain_erase(ps_terrain *terrain, ps_plane plane, ps_shape shape, ps_error *error);

/* Removes a shape's pixels from every plane: a crater. */
PS_API bool ps_terrain_carve(ps_terrain *terrain, ps_shape shape, ps_error *error);

/* Whether one pixel of a plane is set. */
PS_API bool ps_terrain_has(const ps_terrain *terrain, ps_plane plane, int32_t x, int32_t y);

/* Whether a mask with its origin at (x, y) overlaps any of the given solid layers. */
PS_API bool ps_terrain_meets(const ps_terrain *terrain, uint32_t layers, const ps_mask *mask,
                             int32_t x, int32_t y);

#endif
