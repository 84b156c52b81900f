/* Reading levels and sprite sheets from files. A game that starts with ps_main lists its files in
 * its ps_game and needs none of this. docs/levels.md says what is read and what is solid. */
#ifndef PIXELSTEP_LEVEL_H
#define PIXELSTEP_LEVEL_H

#include "font.h"

/* Start from ps_default_level_options. */
typedef struct ps_level_options {
    const char *solid; /* the layers that collide, separated by commas; NULL to go by the map */
    const char *level; /* in an LDtk project: LEVEL or WORLD/LEVEL; NULL for the first */
    bool alpha;        /* a tile with no shapes collides by its pixels, not its whole cell */
    void (*warn)(void *context, const char *file, const char *message);
    void (*opened)(void *context, const char *path); /* hears of each file read */
    void *context;
    int32_t edition; /* up to PS_EDITION; 0 means 1 */
    void (*inflated_)(void *context, const char *key, const void *bytes, size_t size); /* private */
} ps_level_options;

/* Goes by the map, and drops warnings. */
PS_API ps_level_options ps_default_level_options(void);

/* Adds a room from a Tiled map, an LDtk project or an image. Add the types first. `options` may be
 * NULL. After a failure the assets are good only for destroying. */
PS_API bool ps_assets_load_room(ps_assets *assets, const char *name, const char *path,
                                const ps_level_options *options, ps_error *error);

/* Adds a room for each level of an LDtk project or a Tiled .world, and gives the name of the one
 * to start in. That is the room of `level`, or the first that has a traveller, or the first.
 * Each is loaded as ps_assets_load_room would. NULL on failure. */
PS_API const char *ps_assets_load_world(ps_assets *assets, const char *path,
                                        const ps_level_options *options, ps_error *error);

/* Adds a sprite from the sheet that it names. 0 on failure. */
PS_API ps_sprite_id ps_assets_load_sprite(ps_assets *assets, const ps_sprite *sprite,
                                          ps_error *error);

/* Adds a font from the file that it names. 0 on failure. */
PS_API ps_font_id ps_assets_load_font(ps_assets *assets, const ps_font *font, ps_error *error);

#endif
