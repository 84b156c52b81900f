/* The tiles of the present room, with the changes that play has made to them. */
#ifndef PSI_WORLD_ROOMS_TILES_H
#define PSI_WORLD_ROOMS_TILES_H

#include "pixelstep/tiles.h"
#include "world/world.h"

static inline const psi_tiles *psi_tiles_now(const ps_world *world) {
    return &psi_room_now(world)->tiles;
}

/* The column or row that a pixel is in, measured from a layer's corner. */
static inline int32_t psi_cell_index(int64_t pixel, int32_t size) {
    return (int32_t)((pixel < 0 ? pixel - size + 1 : pixel) / size);
}

/* tiles.c */
/* Where a change to this cell is, or would go. */
size_t psi_find_change(const psi_tile_changes *changes, int32_t grid, int32_t column, int32_t row);
/* NULL when the cell is as the map has it. */
const psi_tile_change *psi_change_at(const ps_world *world, int32_t grid, int32_t column,
                                     int32_t row);
psi_cell_content psi_content_now(const ps_world *world, int32_t grid, int32_t column, int32_t row);
/* Its number, or -1 with the world's error set. */
int32_t psi_grid_named(ps_world *world, const char *name);
/* The grid that ps_tile_at would answer from, or -1. */
int32_t psi_first_grid_at(const ps_world *world, int32_t x, int32_t y);

/* tile_changes.c */
bool psi_copy_tile_changes(psi_tile_changes *to, const psi_tile_changes *from, ps_error *error);
void psi_forget_tile_changes(psi_tile_changes *changes);
void psi_free_tile_changes(psi_tile_changes *changes);
/* 0 with no change. */
uint64_t psi_tile_changes_hash(const psi_tile_changes *changes);

/* tile_art.c */
/* The terrain that the room's art stands for, or NULL. */
const ps_terrain *psi_shown_terrain(const ps_world *world);
/* psi_draw_layer, with the changes. */
void psi_draw_changed_layer(const ps_world *world, ps_canvas *canvas, const psi_layer *layer,
                            bool still);

#endif
