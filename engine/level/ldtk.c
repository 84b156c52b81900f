/* One level of an LDtk project. */
#include "level/map.h"
#include "pixelstep/math.h"

#include <string.h>

static psi_node with_uid(psi_node list, const char *key, const json_t *uid) {
    for (size_t i = 0; uid && i < psi_length(list); i++)
        if (json_equal(psi_member(psi_item(list, i), key).json, uid)) return psi_item(list, i);
    return psi_node_of(list, NULL);
}

static psi_node definition(psi_node root, const char *kind, psi_node user, const char *key) {
    return with_uid(psi_member(psi_member(root, "defs"), kind), "uid", psi_member(user, key).json);
}

static psi_node pick_level(psi_map *map, psi_node root) {
    const char *wanted = map->options.level;
    const psi_node worlds = psi_member(root, "worlds");
    char all[700] = "";
    for (size_t w = 0; w <= psi_length(worlds); w++) {
        const psi_node world = w ? psi_item(worlds, w - 1) : root,
                       levels = psi_member(world, "levels");
        const char *world_name = psi_get_text(world, "identifier", "");
        for (size_t i = 0; i < psi_length(levels); i++) {
            const char *name = psi_get_text(psi_item(levels, i), "identifier", "");
            char full[256];
            snprintf(full, sizeof full, "%s%s%s", world_name, w ? "/" : "", name);
            if (!wanted || psi_same_word(wanted, name) || psi_same_word(wanted, full) ||
                (w && psi_same_word(wanted, world_name)))
                return psi_item(levels, i);
            const size_t used = strlen(all);
            snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", full);
        }
    }
    if (wanted)
        psi_node_error(root, PS_ERROR_INPUT, "unknown level '%.100s'; the levels are: %s", wanted,
                       all);
    psi_node_error(root, PS_ERROR_INPUT, "the project has no level");
    return psi_node_of(root, NULL);
}

/* NULL without an error for the editor's own icons, which are not in any file. */
static const psi_image *tileset_image(psi_map *map, psi_node tileset) {
    const char *path = psi_get_text(tileset, "relPath", NULL);
    return path ? psi_map_image(map, tileset, path, 0) : NULL;
}

static uint8_t alpha_of(double opacity) {
    return (uint8_t)psi_clamp(ps_round(255 * opacity), 0, 255);
}

/* Tiles may lie on one another and off the grid, so each is an object. */
static bool read_tiles(psi_map *map, psi_node root, psi_node source, const char *key,
                       psi_map_layer *layer) {
    const psi_node tiles = psi_member(source, key);
    const psi_node tileset = definition(root, "tilesets", source, "__tilesetDefUid");
    const psi_image *image = psi_length(tiles) ? tileset_image(map, tileset) : NULL;
    if (!image) return psi_node_ok(source);
    const int32_t size = psi_get_int(tileset, "tileGridSize", 1, PS_MAX_MASK_SIDE, 0);
    for (size_t i = 0; i < psi_length(tiles); i++) {
        const psi_node tile = psi_item(tiles, i), from = psi_member(tile, "src"),
                       to = psi_member(tile, "px");
        const ps_rect part = {ps_round(psi_item_number(from, 0, 0)),
                              ps_round(psi_item_number(from, 1, 0)), size, size};
        if (!psi_rect_has((ps_rect){0, 0, image->w, image->h}, part.x, part.y))
            return PSI_NODE_FAIL(source, PS_ERROR_INPUT,
                                 "a tile of '%.100s' is out of range of its tileset", layer->name);
        const int32_t index = psi_map_add_tile(map, image, part),
                      flips = psi_get_int(tile, "f", 0, 3, 0);
        if (index < 0 || !psi_node_ok(source)) return false;
        const ps_rect kept = map->scenery.tiles.items[index].part;
        const psi_map_object object = {
            .outline = PSI_TILE_OBJECT,
            .w = kept.w,
            .h = kept.h,
            .place = psi_affine_at(psi_item_number(to, 0, 0), psi_item_number(to, 1, 0)),
            .cell =
                ((uint32_t)index + 1) | (flips & 1 ? PSI_FLIP_X : 0) | (flips & 2 ? PSI_FLIP_Y : 0),
            .alpha = alpha_of(psi_get_number(tile, "a", 1)),
            .traits = {layer->grid ? 0 : -1, -1, -1, -1},
            .name = "",
            .class_name = "",
            .source = tile};
        if (!psi_map_add_object(map, &layer->objects, object)) return false;
    }
    return psi_node_ok(source);
}

/* What an IntGrid value is, going by its name. */
static psi_map_object value_object(const char *name) {
    static const char *const empty[] = {"ladder", "vine",    "rope",     "water", "lava",
                                        "acid",   "spike",   "hazard",   "empty", "background",
                                        "decor",  "trigger", "nonsolid", NULL};
    static const char *const oneway[] = {"oneway", "jumpthr", "passthr", "semisolid", NULL};
    psi_map_object object = {.traits = {1, -1, -1, -1}, .name = "", .class_name = ""};
    for (const char *const *word = empty; *word; word++)
        if (psi_name_has(name, *word)) object.traits.collides = 0;
    for (const char *const *word = oneway; *word; word++)
        if (psi_name_has(name, *word)) object.traits.oneway = 1;
    if (psi_same_word(name, "air") || psi_same_word(name, "sky") || psi_same_word(name, "bg"))
        object.traits.collides = 0;
    if (psi_name_has(name, "ladder")) object.class_name = "ladder";
    return object;
}

/* Each run of one value down a column is an object. */
static bool read_grid(psi_map *map, psi_node plan, psi_node source, psi_map_layer *layer) {
    const psi_node cells = psi_member(source, "intGridCsv"),
                   values = psi_member(plan, "intGridValues");
    const size_t w = (size_t)psi_get_int(source, "__cWid", 0, PS_MAX_ROOM_SIDE, -1);
    const size_t h = (size_t)psi_get_int(source, "__cHei", 0, PS_MAX_ROOM_SIDE, -1);
    const double size = psi_get_int(source, "__gridSize", 1, PS_MAX_MASK_SIDE, 0);
    if (psi_length(cells) != w * h)
        psi_node_error(source, PS_ERROR_INPUT,
                       "the layer '%.100s' is truncated or too long: it has %zu of its %zu cells",
                       layer->name, psi_length(cells), w * h);
    for (size_t x = 0; x < w && psi_node_ok(source); x++) {
        for (size_t y = 0, end = 1; y < h; y = end++) {
            const json_t *value = psi_item(cells, y * w + x).json;
            while (end < h && json_equal(value, psi_item(cells, end * w + x).json)) end++;
            if (!json_integer_value(value)) continue;
            psi_map_object object =
                value_object(psi_get_text(with_uid(values, "value", value), "identifier", ""));
            object.place = psi_affine_at((double)x * size, (double)y * size);
            object.w = size;
            object.h = (double)(end - y) * size;
            object.source = source;
            object.art_in_level = psi_length(psi_member(source, "autoLayerTiles")) > 0;
            if (!psi_map_add_object(map, &layer->objects, object)) return false;
        }
    }
    return psi_node_ok(source);
}

static bool read_entity(psi_map *map, psi_node root, psi_node source, psi_map_layer *layer) {
    const psi_node at = psi_member(source, "px"), pivot = psi_member(source, "__pivot");
    const psi_node fields = psi_member(source, "fieldInstances"),
                   tile = psi_member(source, "__tile");
    psi_map_object object = {.w = psi_get_number(source, "width", 0),
                             .h = psi_get_number(source, "height", 0),
                             .class_name = psi_get_text(source, "__identifier", ""),
                             .properties = psi_map_new_properties(map),
                             .source = source,
                             .alpha = 255};
    if (!object.properties) return false;
    object.name = object.class_name;
    object.place =
        psi_affine_at(psi_item_number(at, 0, 0) - psi_item_number(pivot, 0, 0) * object.w,
                      psi_item_number(at, 1, 0) - psi_item_number(pivot, 1, 0) * object.h);
    for (size_t i = 0; i < psi_length(fields); i++) {
        const char *name = psi_get_text(psi_item(fields, i), "__identifier", "");
        const psi_node value = psi_member(psi_item(fields, i), "__value");
        if (psi_same_word(name, "name") && json_string_length(value.json))
            object.name = json_string_value(value.json);
        else if (psi_present(value) &&
                 json_object_set(object.properties, name, (json_t *)value.json) != 0)
            return psi_no_memory(&map->error);
    }
    object.traits = psi_traits_of(psi_node_of(source, object.properties));
    const psi_image *image = tileset_image(map, definition(root, "tilesets", tile, "tilesetUid"));
    if (image) {
        const int32_t index =
            psi_map_add_tile(map, image,
                             (ps_rect){psi_get_int(tile, "x", 0, PS_MAX_COORD, 0),
                                       psi_get_int(tile, "y", 0, PS_MAX_COORD, 0),
                                       psi_get_int(tile, "w", 0, PS_MAX_COORD, 0),
                                       psi_get_int(tile, "h", 0, PS_MAX_COORD, 0)});
        object.outline = index < 0 ? PSI_RECTANGLE : PSI_TILE_OBJECT;
        object.cell = (uint32_t)(index + 1);
    }
    return psi_node_ok(source) && psi_map_add_object(map, &layer->objects, object);
}

static bool read_layer(psi_map *map, psi_node root, psi_node source) {
    const psi_node plan = definition(root, "layers", source, "layerDefUid");
    const psi_node entities = psi_member(source, "entityInstances");
    psi_map_layer *layer = psi_map_add_layer(map, psi_get_text(source, "__identifier", ""));
    if (!layer) return false;
    layer->visible = psi_get_bool(source, "visible", true);
    layer->grid = strcmp(psi_get_text(source, "__type", ""), "IntGrid") == 0;
    layer->art.offset = (ps_vec){psi_get_number(source, "__pxTotalOffsetX", 0),
                                 psi_get_number(source, "__pxTotalOffsetY", 0)};
    layer->art.parallax = (ps_vec){1 - psi_get_number(plan, "parallaxFactorX", 0),
                                   1 - psi_get_number(plan, "parallaxFactorY", 0)};
    layer->art.tint = 0xffffff00U | alpha_of(psi_get_number(source, "__opacity", 1));
    if (layer->grid) {
        map->scenery.cell_w = map->scenery.cell_h =
            psi_get_int(source, "__gridSize", 1, PS_MAX_MASK_SIDE, 0);
        if (!read_grid(map, plan, source, layer)) return false;
    }
    for (size_t i = 0; i < psi_length(entities); i++)
        if (!read_entity(map, root, psi_item(entities, i), layer)) return false;
    return read_tiles(map, root, source, "autoLayerTiles", layer) &&
           read_tiles(map, root, source, "gridTiles", layer);
}

static bool read_background(psi_map *map, psi_node root, psi_node level) {
    const char *path = psi_get_text(level, "bgRelPath", NULL);
    const psi_node place = psi_member(level, "__bgPos"), crop = psi_member(place, "cropRect");
    const psi_node scale = psi_member(place, "scale"), corner = psi_member(place, "topLeftPx");
    if (!path || !psi_present(place)) return true;
    const psi_image *image = psi_map_image(map, root, path, 0);
    psi_map_layer *layer = image ? psi_map_add_layer(map, "background image") : NULL;
    if (!layer) return false;
    layer->art.offset = (ps_vec){psi_item_number(corner, 0, 0), psi_item_number(corner, 1, 0)};
    const ps_rect part = {
        ps_round(psi_item_number(crop, 0, 0)), ps_round(psi_item_number(crop, 1, 0)),
        ps_round(psi_item_number(crop, 2, image->w)), ps_round(psi_item_number(crop, 3, image->h))};
    return psi_map_stamp_image(
        map, layer, image, part,
        (ps_vec){psi_item_number(scale, 0, 1), psi_item_number(scale, 1, 1)});
}

bool psi_read_ldtk(psi_map *map, psi_node root) {
    psi_node level = pick_level(map, root);
    const char *path = psi_get_text(level, "externalRelPath", NULL);
    if (path && !psi_present(psi_member(level, "layerInstances")))
        level = psi_map_open(map, root, path, "level file");
    if (!level.json) return false;
    map->bounds = (ps_rect){0, 0, psi_get_int(level, "pxWid", 1, PS_MAX_ROOM_SIDE, 0),
                            psi_get_int(level, "pxHei", 1, PS_MAX_ROOM_SIDE, 0)};
    map->scenery.cell_w = map->scenery.cell_h =
        psi_get_int(root, "defaultGridSize", 1, PS_MAX_MASK_SIDE, 16);
    map->scenery.background = psi_get_colour(level, "__bgColor", 0);
    map->scenery.parallax_origin = (ps_vec){map->bounds.w / 2.0, map->bounds.h / 2.0};
    if (!read_background(map, root, level)) return false;
    const psi_node layers = psi_member(level, "layerInstances");
    for (size_t i = psi_length(layers); i-- > 0;) /* the file lists the front one first */
        if (!read_layer(map, root, psi_item(layers, i))) return false;
    return psi_node_ok(root);
}
