/* What a game can ask of a map's tiles: their layers, tilesets, classes and properties. */
#include "base/number.h"
#include "level/cells/cells.h"
#include "level/values.h"
#include "pixelstep/math.h"

#include <stdlib.h>

static bool keep(psi_map *map, ps_assets *assets, const char **text) {
    psi_value value = {.text = *text};
    const bool ok = psi_keep_text(assets, &value, &map->error);
    *text = value.text;
    return ok;
}

/* As with objects, a name that is used again gets _2, _3 and so on. `uses` counts them. */
static bool keep_unique(psi_map *map, ps_assets *assets, json_t *uses, const char **name) {
    char key[PSI_PROPERTY_NAME_SIZE], numbered[PSI_PROPERTY_NAME_SIZE];
    const int length = snprintf(key, sizeof key, "%.200s", *name);
    for (int i = 0; i < length; i++)
        if (key[i] >= 'A' && key[i] <= 'Z') key[i] = (char)(key[i] | 32);
    const json_int_t count = json_integer_value(json_object_get(uses, key)) + 1;
    if (json_object_set_new_nocheck(uses, key, json_integer(count)) != 0)
        return psi_no_memory(&map->error);
    snprintf(numbered, sizeof numbered, "%.200s_%d", *name, (int)count);
    const char *unique = count > 1 ? numbered : *name;
    const bool ok = keep(map, assets, &unique);
    *name = ok ? unique : "";
    return ok;
}

static bool keep_properties(psi_map *map, ps_assets *assets, const json_t *properties) {
    static const psi_variable as_text = {.type = PSI_TEXT};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)properties, key, value) {
        char number[PSI_NUMBER_SIZE];
        psi_tile_property property = {key, psi_value_text(&as_text, value, number)};
        if (property.value &&
            !(psi_map_charge_memory(map, PSI_MEMBER_BYTES + (int64_t)strlen(property.value)) &&
              keep(map, assets, &property.name) && keep(map, assets, &property.value) &&
              PSI_PUSH(map->grids.properties, property, &map->error)))
            return false;
    }
    return true;
}

static bool keep_facts(psi_map *map, ps_assets *assets, psi_tagged_tile tile) {
    psi_tile_facts facts = {tile.tile, tile.class_name,
                            .first_property = map->grids.properties.count};
    if (!*tile.class_name && !json_object_size(tile.properties)) return true;
    if (!keep(map, assets, &facts.class_name) || !keep_properties(map, assets, tile.properties))
        return false;
    facts.property_count = map->grids.properties.count - facts.first_property;
    return PSI_PUSH(map->grids.facts, facts, &map->error);
}

static int by_tile(const void *a, const void *b) {
    const uint32_t left = ((const psi_tagged_tile *)a)->tile,
                   right = ((const psi_tagged_tile *)b)->tile;
    return (left > right) - (left < right);
}

/* In Tiled a cell's tile is one of the map's. LDtk's map has a tile for each picture instead. */
static bool describe_kinds(psi_map *map, ps_assets *assets) {
    if (map->tagged.count)
        qsort(map->tagged.items, map->tagged.count, sizeof(psi_tagged_tile), by_tile);
    for (size_t i = 0; i < map->tagged.count; i++)
        if (!keep_facts(map, assets, map->tagged.items[i])) return false;
    for (size_t i = 0; !map->level.json && i < map->tiles.count; i++) {
        const psi_map_tile *tile = &map->tiles.items[i];
        if (!keep_facts(map, assets,
                        (psi_tagged_tile){(uint32_t)i, tile->class_name, tile->properties}))
            return false;
    }
    return true;
}

static bool describe_values(psi_map *map, ps_assets *assets, psi_tile_grid *grid) {
    for (size_t i = 0; i < grid->legend.count; i++)
        if (!keep(map, assets, &grid->legend.items[i].name)) return false;
    /* A value that turned out to be a floor does not collide, whatever its name. */
    const psi_map_objects *objects = &map->layers.items[grid->map_layer].objects;
    for (size_t i = 0; grid->values && i < objects->count; i++) {
        const psi_map_object *object = &objects->items[i];
        psi_grid_value *value = object->traits.collides ? NULL : psi_value_under(grid, object);
        if (value) value->collides = false;
    }
    return true;
}

static bool list_tiled_layers(psi_map *map) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_layer *art = &map->layers.items[i].art;
        const psi_tile_grid grid = {.cell_w = map->scenery.cell_w,
                                    .cell_h = map->scenery.cell_h,
                                    .patches = art->patches.items,
                                    .patch_count = art->patches.count,
                                    .map_layer = i,
                                    .source = -1};
        if (map->layers.items[i].has_cells && !PSI_PUSH(map->grids.grids, grid, &map->error))
            return false;
    }
    return true;
}

bool psi_describe_tiles(psi_map *map, ps_assets *assets) {
    json_t *sheet_names = psi_map_new_properties(map), *layer_names = psi_map_new_properties(map);
    bool ok = sheet_names && layer_names && (map->level.json || list_tiled_layers(map)) &&
              describe_kinds(map, assets);
    for (size_t i = 0; ok && i < map->grids.sheets.count; i++)
        ok = keep_unique(map, assets, sheet_names, &map->grids.sheets.items[i].name);
    for (size_t i = 0; ok && i < map->grids.grids.count; i++) {
        psi_tile_grid *grid = &map->grids.grids.items[i];
        const psi_map_layer *layer = &map->layers.items[grid->map_layer];
        grid->name = layer->name;
        grid->x = ps_round(layer->art.offset.x);
        grid->y = ps_round(layer->art.offset.y);
        grid->collides = layer->chosen;
        ok = keep_unique(map, assets, layer_names, &grid->name) &&
             describe_values(map, assets, grid);
    }
    return ok;
}
