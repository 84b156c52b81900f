/* What a game can ask of a map's tiles: their layers, tilesets, classes, properties and materials. */
#include "base/number.h"
#include "level/cells/cells.h"
#include "level/values.h"
#include "level/words.h"
#include "pixelstep/math.h"

#include <stdlib.h>

static bool keep(psi_map *map, ps_assets *assets, const char **text) {
    psi_value value = {.text = *text};
    const bool ok = psi_keep_text(assets, &value, &map->error);
    *text = value.text;
    return ok;
}

static ps_material_id material_called(const ps_assets *assets, const char *name) {
    const int32_t exact = psi_names_find(&assets->material_names, name);
    for (size_t i = 0; exact < 0 && i < assets->materials.count; i++)
        if (psi_same_word(assets->materials.items[i].name, name)) return (ps_material_id)(i + 1);
    return (ps_material_id)(exact + 1);
}

bool psi_find_material(psi_map *map, const ps_assets *assets, const char *class_name,
                       const json_t *properties, ps_material_id *material) {
    const char *key = NULL, *named = NULL;
    json_t *value = NULL;
    if (!psi_map_has_edition(map, 2)) return true;
    json_object_foreach((json_t *)properties, key, value) {
        if (json_string_length(value) && psi_same_word(psi_member_name(key), "material"))
            named = json_string_value(value);
    }
    *material = material_called(assets, named ? named : class_name);
    map->any_material |= *material != 0;
    return !named || *material || psi_same_word(named, "none") ||
           psi_map_note_name(map, &map->unknown_materials, named);
}

static bool keep_properties(psi_map *map, ps_assets *assets, const json_t *properties) {
    static const psi_variable as_text = {.type = PSI_TEXT};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)properties, key, value) {
        char number[PSI_NUMBER_SIZE];
        psi_tile_property property = {key, psi_value_text(&as_text, value, number)};
        if (property.value &&
            !(keep(map, assets, &property.name) && keep(map, assets, &property.value) &&
              PSI_PUSH(map->grids.properties, property, &map->error)))
            return false;
    }
    return true;
}

static bool keep_facts(psi_map *map, ps_assets *assets, psi_tagged_tile tile) {
    psi_tile_facts facts = {tile.tile, tile.class_name, .first_property = map->grids.properties.count};
    if (!*tile.class_name && !json_object_size(tile.properties)) return true;
    if (!keep(map, assets, &facts.class_name) || !keep_properties(map, assets, tile.properties) ||
        !psi_find_material(map, assets, tile.class_name, tile.properties, &facts.material))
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
    if (map->tagged.count) qsort(map->tagged.items, map->tagged.count, sizeof(psi_tagged_tile), by_tile);
    for (size_t i = 0; i < map->tagged.count; i++)
        if (!keep_facts(map, assets, map->tagged.items[i])) return false;
    for (size_t i = 0; i < map->tiles.count; i++) {
        psi_map_tile *tile = &map->tiles.items[i];
        if (!map->level.json) {
            tile->cell = (uint32_t)i + 1;
            if (!keep_facts(map, assets,
                            (psi_tagged_tile){(uint32_t)i, tile->class_name, tile->properties}))
                return false;
        }
        const psi_tile_facts *facts = psi_facts_of(&map->grids, tile->cell);
        if (facts) tile->material = facts->material;
    }
    return true;
}

/* As with what collides, an IntGrid's value goes by the words in its name: deep_water is water. */
static ps_material_id material_of_value(const ps_assets *assets, const char *name) {
    ps_material_id material = material_called(assets, name);
    for (size_t i = assets->materials.count; !material && i > 0; i--)
        if (psi_has_listed_word(name, (const char *const[]){assets->materials.items[i - 1].name, NULL}))
            material = (ps_material_id)i;
    return material;
}

static bool describe_values(psi_map *map, ps_assets *assets, psi_grid *grid) {
    for (size_t i = 0; i < grid->legend.count; i++) {
        psi_grid_value *value = &grid->legend.items[i];
        if (psi_map_has_edition(map, 2)) value->material = material_of_value(assets, value->name);
        if (!keep(map, assets, &value->name)) return false;
    }
    /* A value that turned out to be a floor does not collide, whatever its name. */
    const psi_map_objects *objects = &map->layers.items[grid->map_layer].objects;
    for (size_t i = 0; grid->values && i < objects->count; i++) {
        const psi_map_object *object = &objects->items[i];
        if (object->outline != PSI_RECTANGLE || object->traits.collides != 0) continue;
        psi_grid_value *value = (psi_grid_value *)psi_value_in(grid, psi_value_under(grid, object));
        if (value) value->collides = false;
    }
    return true;
}

static bool list_tiled_layers(psi_map *map) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_layer *art = &map->layers.items[i].art;
        const psi_grid grid = {.cell_w = map->scenery.cell_w,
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
    bool ok = list_tiled_layers(map) && describe_kinds(map, assets);
    for (size_t i = 0; ok && i < map->grids.sheets.count; i++)
        ok = keep(map, assets, &map->grids.sheets.items[i].name);
    for (size_t i = 0; ok && i < map->grids.grids.count; i++) {
        psi_grid *grid = &map->grids.grids.items[i];
        psi_map_layer *layer = &map->layers.items[grid->map_layer];
        layer->art.grid = (int32_t)i + 1;
        grid->name = layer->name;
        grid->x = ps_round(layer->art.offset.x);
        grid->y = ps_round(layer->art.offset.y);
        grid->collides = layer->chosen;
        ok = keep(map, assets, &grid->name) && describe_values(map, assets, grid);
    }
    return ok;
}
