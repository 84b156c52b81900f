/* An LDtk layer as cells that a game can ask about: the top tile of each, and an IntGrid's values.
 * A tile's class is its first enum tag. Each tag is a true property, and so is its custom data. */
#include "level/ldtk/ldtk.h"
#include "level/ldtk/tile_list.h"

#include <stdlib.h>

static bool set_text(psi_map *map, json_t *properties, const char *name, const char *text,
                     size_t length) {
    json_t *value = json_stringn_nocheck(text, length);
    const bool ok = (value || psi_no_memory(&map->error)) &&
                    psi_map_charge_memory(map, (int64_t)length) &&
                    psi_map_set_property(map, properties, name, value);
    json_decref(value);
    return ok;
}

static size_t trimmed(const char *text, size_t length) {
    while (length && strchr(" \t\r", text[length - 1])) length--;
    return length;
}

/* People write it as a JSON object, or as lines of NAME=VALUE or NAME: VALUE. */
static bool read_custom_data(psi_map *map, json_t *properties, const char *data) {
    if (!set_text(map, properties, "data", data, strlen(data))) return false;
    json_t *object = psi_map_charge_memory(map, PSI_OBJECT_BYTES * (int64_t)strlen(data) / 2)
                         ? json_loads(data, 0, NULL)
                         : NULL;
    const bool is_json = json_is_object(object);
    bool ok = map->error.status == PS_OK &&
              (!is_json || psi_map_set_property(map, properties, "", object));
    json_decref(object);
    for (; ok && !is_json && *(data += strspn(data, " \t\r\n")); data += strcspn(data, "\n")) {
        char name[PSI_PROPERTY_NAME_SIZE];
        const size_t length = strcspn(data, "=:\n");
        if (data[length] != '=' && data[length] != ':') continue;
        snprintf(name, sizeof name, "%.*s", (int)trimmed(data, length), data);
        const char *value = data + length + 1 + strspn(data + length + 1, " \t");
        ok = set_text(map, properties, name, value, trimmed(value, strcspn(value, "\n")));
    }
    return ok;
}

/* The properties of the tile with this id, in an object that has them by id. */
static json_t *properties_for(psi_map *map, json_t *by_id, double id) {
    char key[32];
    snprintf(key, sizeof key, "%d", psi_floor(id));
    json_t *properties = json_object_get(by_id, key);
    if (!properties && (properties = psi_map_new_properties(map)) != NULL &&
        json_object_set_nocheck(by_id, key, properties) != 0)
        return psi_no_memory(&map->error), NULL;
    return properties;
}

static bool read_tags(psi_map *map, psi_node tileset, json_t *by_id) {
    const psi_node tags = psi_member(tileset, "enumTags"),
                   notes = psi_member(tileset, "customData");
    for (size_t i = 0; i < psi_length(tags); i++) {
        const psi_node ids = psi_member(psi_item(tags, i), "tileIds");
        for (size_t j = 0; j < psi_length(ids); j++) {
            json_t *properties = properties_for(map, by_id, psi_item_number(ids, j, -1));
            if (!properties || !psi_map_set_property(
                                   map, properties,
                                   psi_get_text(psi_item(tags, i), "enumValueId", ""), json_true()))
                return false;
        }
    }
    for (size_t i = 0; i < psi_length(notes); i++) {
        const psi_node note = psi_item(notes, i);
        json_t *properties = properties_for(map, by_id, psi_get_number(note, "tileId", -1));
        if (!properties || !read_custom_data(map, properties, psi_get_text(note, "data", "")))
            return false;
    }
    return true;
}

/* A tileset's tags are read once, for all the levels of a world. */
static bool add_tags(const psi_ldtk *ldtk, psi_node tileset, const psi_tile_sheet *sheet) {
    psi_map *map = ldtk->map;
    char key[64];
    snprintf(key, sizeof key, "tags %d", psi_floor(psi_get_number(tileset, "uid", -1)));
    json_t *by_id = json_object_get(ldtk->index, key), *properties = NULL;
    if (!by_id &&
        !((by_id = psi_map_new_properties(map)) != NULL && read_tags(map, tileset, by_id) &&
          (json_object_set(ldtk->index, key, by_id) == 0 || psi_no_memory(&map->error))))
        return false;
    const char *id = NULL;
    json_object_foreach(by_id, id, properties) {
        void *first = json_object_iter(properties); /* an object keeps its order, and tags lead */
        const uint32_t number = (uint32_t)strtol(id, NULL, 10);
        const psi_tagged_tile tile = {
            sheet->first + number,
            json_is_true(json_object_iter_value(first)) ? json_object_iter_key(first) : "",
            properties};
        if (number < sheet->count && !(psi_map_charge_memory(map, psi_tree_bytes(properties)) &&
                                       PSI_PUSH(map->tagged, tile, &map->error)))
            return false;
    }
    return true;
}

/* NULL, perhaps with no error, when the layer has no tileset with an image. */
static const psi_tile_sheet *sheet_for(const psi_ldtk *ldtk, psi_node source,
                                       const psi_image *image) {
    psi_map *map = ldtk->map;
    const psi_node tileset = psi_ldtk_definition(ldtk, "tilesets", source, "__tilesetDefUid");
    const char *name = psi_get_text(tileset, "identifier", "");
    if (!image) return NULL;
    for (size_t i = 0; i < map->grids.sheets.count; i++)
        if (map->grids.sheets.items[i].image == image &&
            strcmp(map->grids.sheets.items[i].name, name) == 0)
            return &map->grids.sheets.items[i];
    const psi_tile_sheet *last =
        map->grids.sheets.count ? &map->grids.sheets.items[map->grids.sheets.count - 1] : NULL;
    psi_tile_sheet sheet = {name,
                            last ? last->first + last->count : 0,
                            0,
                            image,
                            psi_get_int(tileset, "tileGridSize", 1, PS_MAX_MASK_SIDE, 0),
                            psi_get_int(tileset, "spacing", 0, PS_MAX_MASK_SIDE, 0),
                            psi_get_int(tileset, "padding", 0, PS_MAX_MASK_SIDE, 0),
                            0};
    const int32_t step = sheet.size + sheet.spacing, edges = 2 * sheet.padding;
    sheet.columns = psi_max((image->w - edges + step - 1) / step, 1);
    sheet.count =
        (uint32_t)sheet.columns * (uint32_t)psi_max((image->h - edges + step - 1) / step, 1);
    if (sheet.first + sheet.count > PSI_CELL_TILE)
        psi_node_error(source, PS_ERROR_LIMIT, "a level's tilesets are limited to %u tiles",
                       PSI_CELL_TILE);
    if (!psi_node_ok(source) || !add_tags(ldtk, tileset, &sheet) ||
        !PSI_PUSH(map->grids.sheets, sheet, &map->error))
        return NULL;
    return &map->grids.sheets.items[map->grids.sheets.count - 1];
}

/* A layer with no tiles yet may get some in play. Its image is not missed until then. */
static const psi_image *image_for(const psi_ldtk *ldtk, psi_node source) {
    psi_map *map = ldtk->map;
    const psi_node tileset = psi_ldtk_definition(ldtk, "tilesets", source, "__tilesetDefUid");
    const char *path = psi_get_text(tileset, "relPath", NULL);
    const bool used = psi_lists_tiles(psi_member(source, "autoLayerTiles")) ||
                      psi_lists_tiles(psi_member(source, "gridTiles"));
    if (!path || (!used && !psi_map_has_edition(map, 2))) return NULL;
    const psi_image *image = psi_map_image(map, tileset, path, 0);
    if (!image && !used && map->error.status == PS_ERROR_FILE) map->error = (ps_error){0};
    return image;
}

static void place_tiles(psi_map *map, const psi_tile_grid *grid, const psi_tile_sheet *sheet) {
    const psi_map_objects *objects = &map->layers.items[grid->map_layer].objects;
    const ps_rect area = grid->patches->area;
    const int32_t step = sheet->size + sheet->spacing;
    for (size_t i = 0; i < objects->count; i++) {
        const psi_map_object *object = &objects->items[i];
        const uint32_t index = (object->cell & PSI_CELL_TILE) - 1;
        if (object->outline != PSI_TILE_OBJECT ||
            map->scenery.tiles.items[index].image != sheet->image)
            continue;
        const ps_rect part = map->scenery.tiles.items[index].part;
        const int32_t id = (part.y - sheet->padding) / step * sheet->columns +
                           psi_min((part.x - sheet->padding) / step, sheet->columns - 1);
        int32_t column = 0, row = 0;
        psi_cell_of_square(grid, psi_object_square(object), &column, &row);
        if ((uint32_t)id >= sheet->count) continue;
        map->tiles.items[index].cell = sheet->first + (uint32_t)id + 1;
        if (psi_rect_has(area, column, row))
            grid->patches->cells[(size_t)row * (size_t)area.w + (size_t)column] =
                map->tiles.items[index].cell | (object->cell & ~PSI_CELL_TILE);
    }
}

static bool read_values(const psi_ldtk *ldtk, psi_node source, psi_node plan, psi_tile_grid *grid) {
    const psi_node cells = psi_member(source, "intGridCsv"),
                   legend = psi_member(plan, "intGridValues");
    grid->values = psi_alloc(psi_length(cells), sizeof *grid->values, source.error);
    for (size_t i = 0; grid->values && i < psi_length(cells); i++)
        grid->values[i] = (int32_t)psi_item_number(cells, i, 0);
    for (size_t i = 0; grid->values && i < psi_length(legend); i++) {
        const int32_t number = (int32_t)psi_get_number(psi_item(legend, i), "value", 0);
        const psi_ldtk_value kind = psi_ldtk_value_of(ldtk, grid->uid, number);
        const psi_grid_value value = {number, psi_get_text(psi_item(legend, i), "identifier", ""),
                                      kind == PSI_LDTK_SOLID || kind == PSI_LDTK_ONEWAY,
                                      kind == PSI_LDTK_ONEWAY,
                                      .colour = psi_get_colour(psi_item(legend, i), "color", 0)};
        if (!psi_map_charge_memory(ldtk->map, 16 * sizeof value) ||
            !PSI_PUSH(grid->legend, value, source.error))
            return false;
    }
    return psi_node_ok(source);
}

bool psi_read_ldtk_cells(const psi_ldtk *ldtk, psi_node source) {
    psi_map *map = ldtk->map;
    const psi_node plan = psi_ldtk_definition(ldtk, "layers", source, "layerDefUid");
    const int32_t size =
        psi_get_int(source, "__gridSize", 1, PS_MAX_MASK_SIDE, map->scenery.cell_w);
    const ps_rect area = {
        0, 0, psi_get_int(source, "__cWid", 1, PS_MAX_ROOM_SIDE, (map->bounds.w + size - 1) / size),
        psi_get_int(source, "__cHei", 1, PS_MAX_ROOM_SIDE, (map->bounds.h + size - 1) / size)};
    const psi_tile_grid blank = {
        .cell_w = size,
        .cell_h = size,
        .owns_patches = true,
        .coloured = map->layers.items[map->layers.count - 1].art.stamps.count,
        .map_layer = map->layers.count - 1,
        .uid = (int32_t)psi_get_number(source, "layerDefUid", -1),
        .source = (int32_t)psi_get_number(plan, "autoSourceLayerDefUid", -1),
        .pivot = {psi_get_number(plan, "tilePivotX", 0), psi_get_number(plan, "tilePivotY", 0)}};
    /* A layer too large to hold as cells still has its art. */
    if ((int64_t)area.w * area.h > PSI_MAX_CELLS) return psi_node_ok(source);
    if (!psi_node_ok(source) || !psi_map_charge_memory(map, 4 * (int64_t)area.w * area.h) ||
        !PSI_PUSH(map->grids.grids, blank, &map->error))
        return false;
    psi_tile_grid *grid = &map->grids.grids.items[map->grids.grids.count - 1];
    map->layers.items[grid->map_layer].has_cells = true;
    if (!(grid->patches = psi_alloc(1, sizeof *grid->patches, &map->error))) return false;
    grid->patch_count = 1;
    *grid->patches = (psi_patch){
        area, psi_alloc((size_t)area.w * (size_t)area.h, sizeof(uint32_t), &map->error)};
    if (!grid->patches->cells ||
        (map->layers.items[grid->map_layer].grid && !read_values(ldtk, source, plan, grid)))
        return false;
    const psi_tile_sheet *sheet = sheet_for(ldtk, source, image_for(ldtk, source));
    if (sheet) place_tiles(map, grid, sheet);
    return psi_node_ok(source);
}

void psi_find_ldtk_sources(psi_map *map) {
    for (size_t i = 0; i < map->grids.grids.count; i++) {
        psi_tile_grid *grid = &map->grids.grids.items[i];
        const int32_t uid = grid->source;
        grid->source = -1;
        for (size_t j = 0; uid >= 0 && !grid->values && j < map->grids.grids.count; j++)
            if (j != i && map->grids.grids.items[j].uid == uid && map->grids.grids.items[j].values)
                grid->source = (int32_t)j;
    }
}
