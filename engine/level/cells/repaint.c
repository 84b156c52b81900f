/* A room keeps as much of its map as it takes to paint one cell again, so that a tile which is set
 * in play gets the very pixels that it would have had from the file. */
#include "level/cells/cells.h"

#include <stdlib.h>

static void free_reader(void *reader) {
    psi_map_free(reader);
    free(reader);
}

static bool paint_ldtk_tile(psi_map *map, const psi_tiles *tiles, const psi_tile_grid *grid,
                            uint32_t cell, int32_t column, int32_t row, ps_terrain *terrain) {
    const psi_tile_sheet *sheet = psi_sheet_of(tiles, cell);
    psi_art art = psi_cut_tile(sheet, cell);
    psi_map_tile tile = {.traits = psi_traits_of_facts(psi_facts_of(tiles, cell))};
    const psi_affine square = psi_tile_square(grid, sheet, cell, column, row);
    psi_map_object object = {.outline = PSI_TILE_OBJECT,
                             .place = psi_affine_at(square.x, square.y),
                             .w = sheet->size,
                             .h = sheet->size,
                             .art = {0, 0, square.ux, 0, 0, square.vy},
                             .cell = (cell & ~PSI_CELL_TILE) | 1,
                             .traits = PSI_NO_TRAITS};
    if (grid->values) object.traits.collides = 0;
    map->tiles.items = &tile;
    map->scenery.tiles.items = &art;
    return psi_map_paint_object(map, &map->layers.items[grid->map_layer], &object, terrain);
}

/* A value that the layer does not declare is solid, as it is in the file. */
static bool paint_value(psi_map *map, const psi_tile_grid *grid, int32_t number, int32_t column,
                        int32_t row, bool covered, ps_terrain *terrain) {
    const psi_grid_value *value = psi_value_in(grid, number);
    const ps_rect cell = psi_cell_rect(grid, column, row);
    psi_map_object object = {.place = psi_affine_at(cell.x - grid->x, cell.y - grid->y),
                             .w = cell.w,
                             .h = cell.h,
                             .traits = PSI_NO_TRAITS};
    object.traits.collides = (int8_t)(!value || (value->collides && !(covered && value->oneway)));
    object.traits.oneway = (int8_t)(value && value->oneway);
    if (value && value->material) object.traits.material = value->material;
    return psi_map_paint_object(map, &map->layers.items[grid->map_layer], &object, terrain);
}

static bool paint_cell(const psi_tiles *tiles, const psi_scenery *scenery,
                       const psi_tile_grid *grid, psi_cell_content content, int32_t column,
                       int32_t row, bool covered, ps_terrain *terrain, ps_error *error) {
    psi_map map = *(const psi_map *)tiles->reader; /* worlds on other threads share that */
    map.scenery = *scenery;
    map.memory = PSI_MAP_MEMORY;
    map.painting = PSI_PAINT_BUDGET;
    const psi_tile_sheet *sheet = psi_sheet_of(tiles, content.cell);
    bool ok =
        !content.value || paint_value(&map, grid, content.value, column, row, covered, terrain);
    if (ok && sheet)
        ok = sheet->image ? paint_ldtk_tile(&map, tiles, grid, content.cell, column, row, terrain)
                          : psi_map_paint_cell(&map, &map.layers.items[grid->map_layer],
                                               content.cell, column, row, terrain);
    if (!ok && error) *error = map.error;
    return ok;
}

#define MOVE(to, from) (memcpy(&(to), &(from), sizeof(to)), memset(&(from), 0, sizeof(from)))

static bool keep_layers(psi_map *map, psi_map *kept) {
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer layer = map->layers.items[i];
        layer.name = "";
        layer.objects = (psi_map_objects){0};
        layer.art = (psi_layer){.offset = layer.art.offset};
        if (!PSI_PUSH(kept->layers, layer, &map->error)) return false;
    }
    return true;
}

bool psi_give_tiles(psi_map *map, psi_room *room) {
    if (!map->grids.grids.count) return true;
    psi_map *kept = map->grids.reader = psi_alloc(1, sizeof *kept, &map->error);
    map->grids.free_reader = free_reader;
    map->grids.paint = paint_cell;
    if (!kept || !keep_layers(map, kept)) return false;
    kept->options.alpha = map->options.alpha;
    kept->options.edition = map->options.edition;
    kept->by_tile = map->by_tile;
    kept->any_material = map->any_material;
    if (!map->level.json) {
        MOVE(kept->tiles, map->tiles);
        MOVE(kept->shapes, map->shapes);
        MOVE(kept->points, map->points);
    }
    for (size_t i = 0; i < map->grids.grids.count; i++) {
        psi_tile_grid *grid = &map->grids.grids.items[i];
        psi_map_layer *layer = &map->layers.items[grid->map_layer];
        if (layer->visible || grid->owns_patches) continue;
        grid->owns_patches = true; /* the scenery will not have them */
        layer->had_patches = layer->art.patches.count > 0;
        memset(&layer->art.patches, 0, sizeof layer->art.patches);
    }
    MOVE(room->tiles, map->grids);
    return true;
}
