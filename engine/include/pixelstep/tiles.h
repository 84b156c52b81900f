/* The tiles of the present room's map: asking for them, and changing them. A layer goes by its
 * name, in any letter case, and one that no room has is an error. Coordinates are the room's
 * pixels. */
#ifndef PIXELSTEP_TILES_H
#define PIXELSTEP_TILES_H

#include "world.h"

/* What is in one cell of a layer. Its text lasts as long as the assets. */
typedef struct ps_tile {
    bool found;             /* false for an empty cell, which has only `layer` and `cell` */
    const char *layer;      /* NULL when no layer was named and none has anything there */
    ps_rect cell;           /* in the room */
    const char *class_name; /* Tiled's class, or LDtk's IntGrid name or first enum tag; or "" */
    int32_t value;          /* in an IntGrid; else 0 */
    const char *tileset;    /* NULL for a value that has no art */
    int32_t id;             /* in the tileset, as the editor shows it */
    bool flip_x, flip_y, flip_diagonal;
    bool remembered; /* it was set to stay when the room is left */
} ps_tile;

/* The tile at a point. With a NULL layer it is the first that is found, from the front: in the
 * layers that collide, and then in the rest. */
PS_API ps_tile ps_tile_at(ps_world *world, const char *layer, int32_t x, int32_t y);

/* The tiles whose cells a mask overlaps with its origin at (x, y), row by row, in one layer or with
 * NULL in all, in the same order. Stores up to `capacity`, and returns how many there are. */
PS_API size_t ps_tiles_under(ps_world *world, const char *layer, const ps_mask *mask, int32_t x,
                             int32_t y, ps_tile *tiles, size_t capacity);

/* A property of a tile of this room as text, such as "true" or "2.5"; or NULL. */
PS_API const char *ps_tile_property(const ps_world *world, ps_tile tile, const char *name);

/* The same as a number, where true is 1; or `fallback`. */
PS_API double ps_tile_number(const ps_world *world, ps_tile tile, const char *name,
                             double fallback);

/* Changes the cell at a point, with its art, solids and material, until the room is left, or if it
 * is `remembered` for good. In an IntGrid the new tile is chosen by its `value`, and elsewhere by
 * its `tileset` and `id`; failing that by its `class_name`. With none of them, as in (ps_tile){0},
 * the cell is emptied. A NULL layer means that of ps_tile_at, or for an empty cell the front one
 * that collides. A point outside the room changes nothing, and an unknown tile is an error. */
PS_API void ps_set_tile(ps_world *world, const char *layer, int32_t x, int32_t y, ps_tile tile);

#endif
