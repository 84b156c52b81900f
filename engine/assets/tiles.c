#include "assets/tiles.h"
#include "base/names.h"

#include <math.h>
#include <stdlib.h>

void psi_tiles_free(psi_tiles *tiles) {
    for (size_t i = 0; i < tiles->grids.count; i++) {
        psi_tile_grid *grid = &tiles->grids.items[i];
        for (size_t j = 0; grid->owns_patches && j < grid->patch_count; j++)
            free(grid->patches[j].cells);
        if (grid->owns_patches) free(grid->patches);
        free(grid->values);
        free(grid->legend.items);
    }
    free(tiles->grids.items);
    free(tiles->sheets.items);
    free(tiles->facts.items);
    free(tiles->properties.items);
    ps_terrain_destroy(tiles->fixed);
    if (tiles->reader) tiles->free_reader(tiles->reader);
    *tiles = (psi_tiles){0};
}

/* The last patch that starts at or before a cell, in reading order, plus one. */
static size_t patches_up_to(const psi_tile_grid *grid, int32_t column, int32_t row) {
    size_t low = 0, high = grid->patch_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const ps_rect area = grid->patches[middle].area;
        if (area.y < row || (area.y == row && area.x <= column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

psi_cell_content psi_grid_content(const psi_tile_grid *grid, int32_t column, int32_t row) {
    size_t count = patches_up_to(grid, INT32_MAX, row);
    if (count) count = patches_up_to(grid, column, grid->patches[count - 1].area.y);
    const psi_patch *patch = count ? &grid->patches[count - 1] : NULL;
    if (!patch || !psi_rect_has(patch->area, column, row)) return (psi_cell_content){0};
    const size_t at =
        (size_t)(row - patch->area.y) * (size_t)patch->area.w + (size_t)(column - patch->area.x);
    return (psi_cell_content){patch->cells[at], grid->values ? grid->values[at] : 0};
}

ps_rect psi_cell_rect(const psi_tile_grid *grid, int32_t column, int32_t row) {
    return (ps_rect){(int32_t)(grid->x + (int64_t)column * grid->cell_w),
                     (int32_t)(grid->y + (int64_t)row * grid->cell_h), grid->cell_w, grid->cell_h};
}

int32_t psi_find_grid(const psi_tiles *tiles, const char *name) {
    for (size_t i = 0; i < tiles->grids.count; i++)
        if (psi_same_word(tiles->grids.items[i].name, name)) return (int32_t)i;
    return -1;
}

const psi_tile_sheet *psi_sheet_named(const psi_tiles *tiles, const char *name) {
    for (size_t i = 0; i < tiles->sheets.count; i++)
        if (psi_same_word(tiles->sheets.items[i].name, name)) return &tiles->sheets.items[i];
    return NULL;
}

const psi_tile_sheet *psi_sheet_of(const psi_tiles *tiles, uint32_t cell) {
    const uint32_t tile = (cell & PSI_CELL_TILE) - 1;
    for (size_t i = 0; cell && i < tiles->sheets.count; i++)
        if (tile - tiles->sheets.items[i].first < tiles->sheets.items[i].count)
            return &tiles->sheets.items[i];
    return NULL;
}

static int by_tile(const void *tile, const void *facts) {
    const uint32_t a = *(const uint32_t *)tile, b = ((const psi_tile_facts *)facts)->tile;
    return (a > b) - (a < b);
}

const psi_tile_facts *psi_facts_of(const psi_tiles *tiles, uint32_t cell) {
    const uint32_t tile = (cell & PSI_CELL_TILE) - 1;
    if (!cell || !tiles->facts.count) return NULL;
    return bsearch(&tile, tiles->facts.items, tiles->facts.count, sizeof(psi_tile_facts), by_tile);
}

const psi_grid_value *psi_value_in(const psi_tile_grid *grid, int32_t value) {
    for (size_t i = 0; value && i < grid->legend.count; i++)
        if (grid->legend.items[i].value == value) return &grid->legend.items[i];
    return NULL;
}

psi_art psi_cut_tile(const psi_tile_sheet *sheet, uint32_t cell) {
    const int32_t id = (int32_t)((cell & PSI_CELL_TILE) - 1 - sheet->first),
                  step = sheet->size + sheet->spacing;
    const ps_rect part = psi_rect_clip((ps_rect){sheet->padding + id % sheet->columns * step,
                                                 sheet->padding + id / sheet->columns * step,
                                                 sheet->size, sheet->size},
                                       (ps_rect){0, 0, sheet->image->w, sheet->image->h});
    return (psi_art){.image = part.w ? sheet->image : NULL, part, {0, 0, part.w, part.h}};
}

/* A flip mirrors a tile about its cell. */
static double start_in_cell(double pivot, bool flipped, double spare) {
    return psi_floor((flipped ? 1 - pivot : pivot) * spare + 0.5);
}

psi_affine psi_tile_square(const psi_tile_grid *grid, const psi_tile_sheet *sheet, uint32_t cell,
                           int32_t column, int32_t row) {
    const ps_rect part = psi_cut_tile(sheet, cell).part;
    const double x = start_in_cell(grid->pivot.x, cell & PSI_FLIP_X, grid->cell_w - sheet->size),
                 y = start_in_cell(grid->pivot.y, cell & PSI_FLIP_Y, grid->cell_h - sheet->size);
    return (psi_affine){
        (double)column * grid->cell_w + x, (double)row * grid->cell_h + y, part.w, 0, 0, part.h};
}

/* The nearest, since LDtk's rules may shift a tile a little. */
static int32_t cell_along(double corner, double length, double pivot, int32_t size) {
    const double start = corner + fmin(length, 0);
    return psi_floor((start - start_in_cell(pivot, length < 0, size - fabs(length))) / size + 0.5);
}

void psi_cell_of_square(const psi_tile_grid *grid, psi_affine square, int32_t *column,
                        int32_t *row) {
    *column = cell_along(square.x, square.ux, grid->pivot.x, grid->cell_w);
    *row = cell_along(square.y, square.vy, grid->pivot.y, grid->cell_h);
}
