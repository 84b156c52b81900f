/* An LDtk layer's tiles, IntGrid values and entities. Each becomes an object. */
#include "base/number.h"
#include "level/ldtk/ldtk.h"
#include "level/ldtk/tile_list.h"
#include "pixelstep/math.h"

#include <math.h>
#include <string.h>

/* NULL without an error for the editor's own icons, which are not in any file. */
static const psi_image *tileset_image(psi_map *map, psi_node tileset) {
    const char *path = psi_get_text(tileset, "relPath", NULL);
    return path ? psi_map_image(map, tileset, path, 0) : NULL;
}

static uint8_t alpha_of(double opacity) {
    return (uint8_t)psi_clamp(ps_round(255 * opacity), 0, 255);
}

static psi_map_object plain_object(psi_node source, ps_vec at, double w, double h) {
    return (psi_map_object){.place = psi_affine_at(at.x, at.y),
                            .w = w,
                            .h = h,
                            .art = {0, 0, w, 0, 0, h},
                            .alpha = 255,
                            .traits = PSI_NO_TRAITS,
                            .name = "",
                            .class_name = "",
                            .source = source};
}

static bool give_tile(psi_map *map, psi_map_object *object, const psi_image *image, ps_rect part) {
    if (!psi_rect_has((ps_rect){0, 0, image->w, image->h}, part.x, part.y))
        psi_node_error(object->source, PS_ERROR_INPUT,
                       "the tile at %d, %d is out of range of its tileset's image", part.x, part.y);
    const int32_t index = psi_node_ok(object->source) ? psi_map_add_tile(map, image, part) : -1;
    if (index < 0) return false;
    const ps_rect kept = map->scenery.tiles.items[index].part; /* less, at the image's edge */
    object->art.ux *= (double)kept.w / part.w;
    object->art.vy *= (double)kept.h / part.h;
    object->outline = PSI_TILE_OBJECT;
    object->cell |= (uint32_t)index + 1;
    return true;
}

/* Where a tile that is not the size of its cell starts. A flip mirrors it about the cell. */
static double pivoted(double pivot, bool flipped, double spare) {
    return psi_floor((flipped ? 1 - pivot : pivot) * spare + 0.5);
}

/* Tiles may lie on one another and off the grid. */
static bool read_tiles(const psi_ldtk *ldtk, psi_node source, const char *key,
                       psi_map_layer *layer) {
    psi_map *map = ldtk->map;
    const psi_node tiles = psi_member(source, key);
    const psi_node tileset = psi_ldtk_definition(ldtk, "tilesets", source, "__tilesetDefUid");
    if (psi_lists_tiles(tiles) && !tileset.json)
        return PSI_NODE_FAIL(source, PS_ERROR_INPUT, "the layer '%.100s' has tiles but no tileset",
                             layer->name);
    const psi_image *image = psi_lists_tiles(tiles) ? tileset_image(map, tileset) : NULL;
    if (!image) return psi_node_ok(source);
    map->plain_terrain = false;
    const int32_t size = psi_get_int(tileset, "tileGridSize", 1, PS_MAX_MASK_SIDE, 0);
    const double spare = psi_get_number(source, "__gridSize", size) - size;
    /* LDtk has already added an auto layer's pivot to the places of its tiles. */
    const psi_node plan = strcmp(key, "gridTiles") == 0
                              ? psi_ldtk_definition(ldtk, "layers", source, "layerDefUid")
                              : psi_node_of(source, NULL);
    const ps_vec pivot = {psi_get_number(plan, "tilePivotX", 0),
                          psi_get_number(plan, "tilePivotY", 0)};
    psi_tile_cursor cursor = {.list = tiles};
    for (psi_listed_tile tile; psi_next_listed_tile(&cursor, &tile);) {
        const ps_vec from = tile.from;
        const int32_t flips = tile.flips;
        psi_map_object object = plain_object(tiles, tile.at, size, size);
        object.place.x += pivoted(pivot.x, flips & 1, spare);
        object.place.y += pivoted(pivot.y, flips & 2, spare);
        object.cell = (flips & 1 ? PSI_FLIP_X : 0) | (flips & 2 ? PSI_FLIP_Y : 0);
        object.alpha = alpha_of(tile.alpha);
        if (layer->grid) object.traits.collides = 0; /* its values say what is solid */
        if (!give_tile(map, &object, image,
                       (ps_rect){ps_round(from.x), ps_round(from.y), size, size}) ||
            !psi_map_add_object(map, &layer->objects, object))
            return false;
    }
    return psi_node_ok(source);
}

/* The definitions of a layer's values, by their numbers as text; or NULL. */
static json_t *index_values(const psi_ldtk *ldtk, psi_node source) {
    const psi_node values =
        psi_member(psi_ldtk_definition(ldtk, "layers", source, "layerDefUid"), "intGridValues");
    json_t *index = psi_map_new_properties(ldtk->map);
    for (size_t i = 0; index && i < psi_length(values); i++) {
        char key[PSI_NUMBER_SIZE];
        psi_format_number(psi_get_number(psi_item(values, i), "value", -1), key);
        if (!psi_map_charge_memory(ldtk->map, 2 * PSI_MEMBER_BYTES)) return NULL;
        if (json_object_set(index, key, (json_t *)psi_item(values, i).json) != 0)
            return psi_no_memory(&ldtk->map->error), NULL;
    }
    return index;
}

/* An IntGrid with no tiles is drawn as a picture with a pixel for each cell. */
static bool colour_cells(psi_map *map, psi_node source, psi_map_layer *layer, ps_rect cells,
                         ps_colour colour) {
    if (!colour || !layer->visible) return true;
    if (!layer->art.stamps.count) {
        const int32_t w = psi_get_int(source, "__cWid", 1, PS_MAX_ROOM_SIDE, 0);
        const int32_t h = psi_get_int(source, "__cHei", 1, PS_MAX_ROOM_SIDE, 0);
        const ps_vec scale = {map->scenery.cell_w, map->scenery.cell_h};
        const psi_image *image = psi_map_new_image(map, w, h);
        if (!image || !psi_map_stamp_image(map, layer, image, (ps_rect){0, 0, w, h}, scale))
            return false;
        map->plain_terrain = false;
    }
    const psi_art *art = &map->scenery.tiles.items[layer->art.stamps.items[0].tile];
    ps_draw_rect(&(ps_canvas){.image = *art->image}, cells, colour);
    return true;
}

/* Each run of one value down a column is an object. */
static bool read_grid(const psi_ldtk *ldtk, psi_node source, psi_map_layer *layer) {
    const psi_node cells = psi_member(source, "intGridCsv");
    const size_t w = (size_t)psi_get_int(source, "__cWid", 1, PS_MAX_ROOM_SIDE, 0);
    const size_t h = (size_t)psi_get_int(source, "__cHei", 1, PS_MAX_ROOM_SIDE, 0);
    const int32_t size = psi_get_int(source, "__gridSize", 1, PS_MAX_MASK_SIDE, 0);
    const json_int_t uid = (json_int_t)psi_get_number(source, "layerDefUid", -1);
    const bool has_art = psi_lists_tiles(psi_member(source, "autoLayerTiles"));
    const psi_node values = psi_node_of(ldtk->root, index_values(ldtk, source));
    ldtk->map->scenery.cell_w = ldtk->map->scenery.cell_h = size;
    if (psi_length(cells) != w * h)
        psi_node_error(source, PS_ERROR_INPUT,
                       "the layer '%.100s' is truncated or too long: it has %zu of its %zu cells",
                       layer->name, psi_length(cells), w * h);
    for (size_t x = 0; x < w && psi_node_ok(source); x++) {
        for (size_t y = 0, end = 1; y < h; y = end++) {
            const double value = psi_item_number(cells, y * w + x, 0);
            while (end < h && psi_item_number(cells, end * w + x, 0) == value) end++;
            if (value == 0) continue;
            if (!psi_map_charge_memory(ldtk->map, PSI_MEMBER_BYTES))
                return false; /* even if empty */
            char key[PSI_NUMBER_SIZE];
            const psi_node plan = psi_member(values, psi_format_number(value, key));
            const ps_rect run = {(int32_t)x, (int32_t)y, 1, (int32_t)(end - y)};
            if (!has_art &&
                !colour_cells(ldtk->map, source, layer, run, psi_get_colour(plan, "color", 0)))
                return false;
            const psi_ldtk_value kind = psi_ldtk_value_of(ldtk, uid, (json_int_t)value);
            if (kind == PSI_LDTK_EMPTY) continue;
            psi_map_object object =
                plain_object(source, (ps_vec){(double)x * size, (double)y * size}, size,
                             (double)(end - y) * size);
            object.traits.collides = (int8_t)(kind != PSI_LDTK_LADDER);
            object.traits.oneway = (int8_t)(kind == PSI_LDTK_ONEWAY);
            object.class_name = kind == PSI_LDTK_LADDER ? "ladder" : "";
            object.value_name = psi_get_text(plan, "identifier", "");
            object.art_in_level = has_art;
            if (!psi_map_add_object(ldtk->map, &layer->objects, object)) return false;
        }
    }
    return psi_node_ok(source);
}

/* Places an entity's tile about its pivot, and gives the part that shows. */
static ps_rect fit_tile(psi_map_object *object, const char *mode, ps_rect part, ps_vec pivot) {
    const double across = object->w / part.w, down = object->h / part.h;
    const bool covers = strcmp(mode, "Cover") == 0, fits = strcmp(mode, "FitInside") == 0;
    if (!covers && !fits && strncmp(mode, "FullSize", 8) != 0) return part;
    const double scale = covers ? fmax(across, down) : fits ? fmin(across, down) : 1;
    double w = part.w * scale, h = part.h * scale;
    if (scale > 0 && strcmp(mode, "FullSizeUncropped") != 0) {
        w = fmin(w, object->w), h = fmin(h, object->h);
        const int32_t kept_w = psi_max(ps_round(w / scale), 1),
                      kept_h = psi_max(ps_round(h / scale), 1);
        part = (ps_rect){psi_floor(part.x + (part.w - kept_w) * pivot.x),
                         psi_floor(part.y + (part.h - kept_h) * pivot.y), kept_w, kept_h};
    }
    object->art = (psi_affine){(object->w - w) * pivot.x, (object->h - h) * pivot.y, w, 0, 0, h};
    return part;
}

/* The part of the tile that repeats: all of it, or what is inside its borders. */
static ps_rect centre_of(psi_node plan, ps_rect part) {
    const psi_node borders = psi_member(plan, "nineSliceBorders");
    const bool sliced = strcmp(psi_get_text(plan, "tileRenderMode", ""), "NineSlice") == 0;
    int32_t side[4]; /* top, right, bottom, left */
    for (size_t i = 0; i < 4; i++)
        side[i] = sliced ? psi_max(ps_round(psi_item_number(borders, i, 0)), 0) : 0;
    const int32_t x = psi_min(side[3], part.w - 1), y = psi_min(side[0], part.h - 1);
    return (ps_rect){x, y, psi_max(part.w - x - side[1], 1), psi_max(part.h - y - side[2], 1)};
}

/* Makes a picture of the entity's size out of its tile, and gives it that. */
static bool repeat_tile(psi_map *map, psi_map_object *object, psi_node plan) {
    const psi_art tile = map->scenery.tiles.items[(object->cell & PSI_CELL_TILE) - 1];
    const ps_rect box = {0, 0, psi_max(ps_round(object->w), 1), psi_max(ps_round(object->h), 1)};
    if (box.w == tile.part.w && box.h == tile.part.h) return true;
    const ps_rect centre = centre_of(plan, tile.part);
    const psi_image *picture = psi_map_new_image(map, box.w, box.h);
    if (!picture || !psi_spend(&map->painting, 4 * (int64_t)box.w * box.h, &map->error))
        return false;
    psi_draw_nine_slice(&(ps_canvas){.image = *picture}, tile.image, tile.part, centre, box,
                        UINT32_MAX);
    object->cell = 0;
    object->art = (psi_affine){0, 0, object->w, 0, 0, object->h};
    return give_tile(map, object, picture, box);
}

static bool read_entity_tile(const psi_ldtk *ldtk, psi_node source, psi_map_object *object) {
    const psi_node tile = psi_member(source, "__tile");
    const psi_node plan = psi_ldtk_definition(ldtk, "entities", source, "defUid");
    const psi_image *image =
        tileset_image(ldtk->map, psi_ldtk_definition(ldtk, "tilesets", tile, "tilesetUid"));
    if (!image) return psi_node_ok(source);
    const ps_rect part = {
        psi_get_int(tile, "x", 0, PS_MAX_COORD, 0), psi_get_int(tile, "y", 0, PS_MAX_COORD, 0),
        psi_get_int(tile, "w", 1, PS_MAX_COORD, 0), psi_get_int(tile, "h", 1, PS_MAX_COORD, 0)};
    object->alpha = alpha_of(psi_get_number(plan, "tileOpacity", 1));
    const char *mode = psi_get_text(plan, "tileRenderMode", "");
    const bool repeats = strcmp(mode, "Repeat") == 0 || strcmp(mode, "NineSlice") == 0;
    return give_tile(ldtk->map, object, image,
                     fit_tile(object, mode, part, psi_get_pair(source, "__pivot"))) &&
           (!repeats || !psi_map_has_edition(ldtk->map, 2) || repeat_tile(ldtk->map, object, plan));
}

static bool read_entity(const psi_ldtk *ldtk, psi_node source, psi_map_layer *layer) {
    psi_map *map = ldtk->map;
    const psi_node fields = psi_member(source, "fieldInstances");
    const ps_vec at = psi_get_pair(source, "px"), pivot = psi_get_pair(source, "__pivot");
    const double w = psi_get_number(source, "width", 0), h = psi_get_number(source, "height", 0);
    psi_map_object object =
        plain_object(source, (ps_vec){at.x - pivot.x * w, at.y - pivot.y * h}, w, h);
    object.name = object.class_name = psi_get_text(source, "__identifier", "");
    object.properties = psi_node_ok(source) ? psi_map_new_properties(map) : NULL;
    if (!object.properties) return false;
    for (size_t i = 0; i < psi_length(fields); i++) {
        const char *name = psi_get_text(psi_item(fields, i), "__identifier", "");
        const json_t *value = psi_member(psi_item(fields, i), "__value").json;
        if (psi_same_word(name, "name") && json_string_length(value))
            object.name = json_string_value(value);
        else if (!psi_map_set_property(map, object.properties, name, value))
            return false;
    }
    object.traits = psi_traits_of(psi_node_of(source, object.properties));
    return read_entity_tile(ldtk, source, &object) &&
           psi_map_add_object(map, &layer->objects, object);
}

bool psi_read_ldtk_layer(const psi_ldtk *ldtk, psi_node source) {
    const psi_node plan = psi_ldtk_definition(ldtk, "layers", source, "layerDefUid");
    const psi_node entities = psi_member(source, "entityInstances");
    psi_map_layer *layer = psi_map_add_layer(ldtk->map, psi_get_text(source, "__identifier", ""));
    if (!layer) return false;
    layer->visible = psi_get_bool(source, "visible", true);
    layer->grid = strcmp(psi_get_text(source, "__type", ""), "IntGrid") == 0;
    layer->art.offset = (ps_vec){psi_get_number(source, "__pxTotalOffsetX", 0),
                                 psi_get_number(source, "__pxTotalOffsetY", 0)};
    layer->art.parallax = (ps_vec){1 - psi_get_number(plan, "parallaxFactorX", 0),
                                   1 - psi_get_number(plan, "parallaxFactorY", 0)};
    layer->art.parallax_scales =
        psi_map_has_edition(ldtk->map, 2) && psi_get_bool(plan, "parallaxScaling", false);
    layer->art.tint = 0xffffff00U | alpha_of(psi_get_number(source, "__opacity", 1));
    if (layer->grid && !read_grid(ldtk, source, layer)) return false;
    for (size_t i = 0; i < psi_length(entities); i++)
        if (!read_entity(ldtk, psi_item(entities, i), layer)) return false;
    return read_tiles(ldtk, source, "autoLayerTiles", layer) &&
           read_tiles(ldtk, source, "gridTiles", layer);
}
