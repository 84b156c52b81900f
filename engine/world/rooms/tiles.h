/* The tiles of rooms, with the changes that play has made to them. */
#ifndef PSI_WORLD_ROOMS_TILES_H
#define PSI_WORLD_ROOMS_TILES_H

#include "base/text.h"
#include "pixelstep/tiles.h"
#include "world/world.h"

static inline const psi_tiles *psi_tiles_now(const ps_world *world) {
    return &psi_room_now(world)->tiles;
}

static inline const psi_tile_grid *psi_grid_of(const ps_assets *assets, psi_room_cell at) {
    return &assets->rooms.items[at.room]->tiles.grids.items[at.grid];
}

/* The column or row that a pixel is in, measured from a layer's corner. */
static inline int32_t psi_cell_index(int64_t pixel, int32_t size) {
    return (int32_t)((pixel < 0 ? pixel - size + 1 : pixel) / size);
}

/* tiles.c */
/* Below zero when `a` comes first in a list of changes. */
int psi_compare_cells(psi_room_cell a, psi_room_cell b);
/* Where a change to this cell is, or would go. */
size_t psi_find_change(const psi_tile_list *list, psi_room_cell at);
/* NULL when the cell is as the map has it. */
const psi_tile_change *psi_change_at(const psi_tile_list *list, psi_room_cell at);
/* What a cell has, with the changes in a list. An auto layer follows its IntGrid. */
psi_cell_content psi_content_with(const ps_assets *assets, const psi_tile_list *list,
                                  psi_room_cell at);
/* The present room's cell at a point. */
psi_room_cell psi_cell_at(const ps_world *world, int32_t grid, int32_t x, int32_t y);
/* Its number in the present room, or -1. That is the world's error unless another room has it. */
int32_t psi_grid_named(ps_world *world, const char *name);
/* The grid that ps_tile_at would answer from, or -1. */
int32_t psi_first_grid_at(const ps_world *world, int32_t x, int32_t y);

/* tile_changes.c */
/* Fills in the content of a change from a tile as ps_set_tile takes it. */
bool psi_choose_tile(const ps_assets *assets, psi_tile_change *change, ps_tile tile,
                     ps_error *error);
/* Finds the art for a change to an IntGrid, given the others. */
void psi_find_model(const ps_assets *assets, const psi_tile_list *list, psi_tile_change *change);
/* Puts a change in a list, or takes the cell out of it when it is as the map has it. */
bool psi_keep_change(const ps_assets *assets, psi_tile_list *list, psi_tile_change change,
                     ps_error *error);
bool psi_copy_tile_changes(psi_tile_changes *to, const psi_tile_changes *from, ps_error *error);
void psi_free_tile_changes(psi_tile_changes *changes);
/* 0 with no change. */
uint64_t psi_tile_changes_hash(const psi_tile_changes *changes);

/* tile_terrain.c */
/* Brings the terrain up to date with a cell, of this room or of one beside it, that was as it is
 * with the changes in `before`. */
bool psi_repaint_cell(ps_world *world, psi_room_cell at, const psi_tile_list *before);
/* On entering a room: drops the changes that are not remembered, and makes the rest again. */
void psi_recall_tiles(ps_world *world);

/* tile_text.c: the remembered changes, as words of ps_rooms_to_text */
void psi_write_tiles(psi_text *text, const ps_assets *assets, const psi_tile_list *list);
/* `word` is one of those, less its first letter. One that names nothing is passed over. */
bool psi_read_tile(const ps_assets *assets, char *word, psi_tile_list *list, ps_error *error);
/* Takes the list in place of the world's, unless that has the same remembered. True if it did. */
bool psi_replace_tiles(ps_world *world, psi_tile_list *list);

/* tile_art.c */
/* The terrain that the room's art stands for, or NULL. */
const ps_terrain *psi_shown_terrain(const ps_world *world);
/* psi_draw_layer for one of the room's layers, with the changes. */
void psi_draw_changed_layer(const ps_world *world, ps_canvas *canvas, const psi_layer *layer,
                            bool still);

#endif
