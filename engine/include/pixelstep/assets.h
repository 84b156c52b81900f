/* Assets are all that does not change in play: masks, sprites, materials, types, actions and rooms.
 * Add them in that order, then make worlds. From then on they are only read, so worlds on any
 * threads may share them. Names are copied. Destroy them after their worlds and snapshots. */
#ifndef PIXELSTEP_ASSETS_H
#define PIXELSTEP_ASSETS_H

#include "object.h"

typedef struct ps_assets ps_assets;

typedef enum ps_sprite_mask {
    PS_MASK_RECTANGLE, /* the first three fill the bounds of all frames together */
    PS_MASK_ELLIPSE,
    PS_MASK_DIAMOND,
    PS_MASK_PRECISE, /* the pixels of all frames together */
    PS_MASK_PRECISE_PER_FRAME
} ps_sprite_mask;

/* Frames cut from a sheet, which is read left to right and then downwards. An Aseprite file
 * needs only a name: it has its own frames, times and origin, as docs/art.md describes. */
typedef struct ps_sprite {
    const char *name;
    const char *file;         /* the sheet, for ps_main to load */
    int32_t frame_w, frame_h; /* 0 is the sheet's whole width or height */
    int32_t first, frames;    /* with 0 frames, all from the first on */
    int32_t origin_x, origin_y;
    double speed; /* frames of animation for each frame of the game */
    ps_sprite_mask mask;
    uint8_t tolerance; /* a pixel is solid when its alpha is above this */
} ps_sprite;

/* Assets with only the five built-in actions, or NULL on failure. */
PS_API ps_assets *ps_assets_create(ps_error *error);

/* Frees them. NULL is fine. */
PS_API void ps_assets_destroy(ps_assets *assets);

/* Adds the pixels of a shape as a named mask. 0 on failure. */
PS_API ps_mask_id ps_assets_add_mask(ps_assets *assets, const char *name, ps_shape shape,
                                     ps_error *error);

/* The id of a named mask. 0, with an error, when there is none. */
PS_API ps_mask_id ps_assets_mask_named(const ps_assets *assets, const char *name, ps_error *error);

/* Adds a sprite from a sheet of R, G, B, A bytes, which is copied. 0 on failure. */
PS_API ps_sprite_id ps_assets_add_sprite(ps_assets *assets, const ps_sprite *sprite,
                                         const uint8_t *rgba, int32_t w, int32_t h,
                                         ps_error *error);

/* Adds a copy of a material. One with the name of an earlier one replaces it and keeps its id,
 * which is how a game changes a built-in one. 0 on failure. */
PS_API ps_material_id ps_assets_add_material(ps_assets *assets, const ps_material *material,
                                             ps_error *error);

/* The id of a named material, to paint a room with. 0, with an error, when there is none. */
PS_API ps_material_id ps_assets_material_named(const ps_assets *assets, const char *name,
                                               ps_error *error);

/* Adds a type and its parents. The type must outlive the assets. Adding it twice is fine. */
PS_API bool ps_assets_add_type(ps_assets *assets, const ps_type *type, ps_error *error);

/* Adds an action of the game's own; there may be 32 in all. Adding one twice is fine. */
PS_API bool ps_assets_add_action(ps_assets *assets, const char *name, ps_error *error);

/* The bit of a named action. 0, with an error, when there is none. */
PS_API uint32_t ps_assets_action_named(const ps_assets *assets, const char *name, ps_error *error);

/* Adds a room, and returns its terrain for you to paint. The assets own it. NULL on failure. */
PS_API ps_terrain *ps_assets_add_room(ps_assets *assets, const char *name, ps_rect bounds,
                                      ps_error *error);

/* A value for any field but text. Booleans are 0 and 1, and choices count from 0. */
typedef struct ps_setting {
    const char *field;
    double value;
} ps_setting;

/* Has the last room added create an instance whenever it is entered, and adds the type if need be.
 * `name` may be NULL. `settings` ends with a NULL field, and may be NULL. */
PS_API bool ps_assets_place(ps_assets *assets, const ps_type *type, const char *name, int32_t x,
                            int32_t y, const ps_setting *settings, ps_error *error);

#endif
