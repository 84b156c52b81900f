/* A room's tiles, as the simulation sees them. A cell is as in a psi_patch, and its tile is
 * numbered over all of the room's tilesets. Text is in the assets' `texts`. */
#ifndef PSI_ASSETS_TILES_H
#define PSI_ASSETS_TILES_H

#include "draw/scenery.h"
#include "pixelstep/material.h"

typedef struct {
    const char *name, *value;
} psi_tile_property;

/* Only a tile that has a class or a property has one of these. */
typedef struct {
    uint32_t tile;
    const char *class_name;
    size_t first_property, property_count;
    ps_material_id material;
    bool passable; /* it is a ladder, or of an area's material */
} psi_tile_facts;

typedef struct {
    const char *name;
    uint32_t first, count;
    /* LDtk's are cut from this when they are wanted. Tiled's have none: they are the scenery's. */
    const psi_image *image;
    int32_t size, spacing, padding, columns;
} psi_tile_sheet;

/* What a number in an IntGrid stands for. */
typedef struct {
    int32_t value;
    const char *name;
    bool collides, oneway;
    ps_material_id material;
    ps_colour colour;
} psi_grid_value;

/* One layer of cells. */
typedef struct {
    const char *name;
    int32_t x, y, cell_w, cell_h;
    bool collides;
    psi_patch *patches; /* by y, then by x */
    size_t patch_count;
    bool owns_patches; /* or else the scenery does */
    size_t map_layer;
    size_t art_layer; /* the scenery's, plus one; 0 when it is hidden */

    /* In LDtk, which has one patch */
    int32_t *values; /* beside its cells, in an IntGrid; else NULL */
    PSI_ARRAY(psi_grid_value) legend;
    int32_t uid;
    int32_t source; /* the IntGrid whose values its art was made from; -1 for none */
    bool coloured;  /* its art is one picture, with a pixel for each cell */
    ps_vec pivot;   /* where a tile of another size than the cell lies in it */
} psi_tile_grid;

typedef struct {
    uint32_t cell;
    int32_t value;
} psi_cell_content;

typedef struct psi_tiles psi_tiles;

/* Paints the solids and the material of one cell, just as the map's reader would. `covered` says
 * that the cell above has the same value: a pile of one-way cells has only its top. */
typedef bool psi_paint_cell_fn(const psi_tiles *tiles, const psi_scenery *scenery,
                               const psi_tile_grid *grid, psi_cell_content content, int32_t column,
                               int32_t row, bool covered, ps_terrain *terrain, ps_error *error);

struct psi_tiles {
    PSI_ARRAY(psi_tile_grid) grids;   /* from the back */
    PSI_ARRAY(psi_tile_sheet) sheets; /* by their first tiles */
    PSI_ARRAY(psi_tile_facts) facts;  /* by tile */
    PSI_ARRAY(psi_tile_property) properties;
    ps_terrain *fixed; /* what the map has that is in no cell */
    psi_paint_cell_fn *paint;
    void *reader; /* what that needs of the map */
    void (*free_reader)(void *reader);
};

void psi_tiles_free(psi_tiles *tiles);

/* As the map has it. */
psi_cell_content psi_grid_content(const psi_tile_grid *grid, int32_t column, int32_t row);

ps_rect psi_cell_rect(const psi_tile_grid *grid, int32_t column, int32_t row);

/* Its number, or -1. */
int32_t psi_find_grid(const psi_tiles *tiles, const char *name);

/* Each is NULL when there is none. */
const psi_tile_sheet *psi_sheet_named(const psi_tiles *tiles, const char *name);
const psi_tile_sheet *psi_sheet_of(const psi_tiles *tiles, uint32_t cell);
const psi_tile_facts *psi_facts_of(const psi_tiles *tiles, uint32_t cell);
const psi_grid_value *psi_value_in(const psi_tile_grid *grid, int32_t value);

/* An LDtk tile's picture, and where it goes in its layer as a 1 x 1 square, before it is
 * flipped within that. */
psi_art psi_cut_tile(const psi_tile_sheet *sheet, uint32_t cell);
psi_affine psi_tile_square(const psi_tile_grid *grid, const psi_tile_sheet *sheet, uint32_t cell,
                           int32_t column, int32_t row);

/* The cell that a picture belongs to, given as a 1 x 1 square in its layer. */
void psi_cell_of_square(const psi_tile_grid *grid, psi_affine square, int32_t *column,
                        int32_t *row);

#endif
