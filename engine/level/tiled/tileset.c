/* Tiled's tilesets, each one image cut into tiles or a collection of images, and their gids. */
#include "base/number.h"
#include "level/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

static const psi_image *embedded_image(psi_map *map, psi_node element, const char *text) {
    uint8_t *bytes = psi_alloc(strlen(text) + 1, 1, &map->error);
    const size_t size = bytes ? psi_decode_base64(element, text, bytes) : 0;
    const psi_image_request request = {element.file,  bytes,        size,
                                       &map->options, &map->memory, &map->error};
    psi_image *image = psi_node_ok(element) ? psi_map_new_image(map, 0, 0) : NULL;
    const bool ok = image && psi_decode_image(&request, image);
    free(bytes);
    if (!ok) return psi_node_blame(element), NULL;
    psi_apply_colour_key(image, psi_get_colour(element, "trans", 0));
    return image;
}

const psi_image *psi_tiled_image(psi_map *map, psi_node owner) {
    const psi_node element = psi_member(owner, "image");
    if (!json_is_object(element.json)) {
        const char *path = psi_get_text(owner, "image", "");
        return *path ? psi_map_image(map, owner, path, psi_get_colour(owner, "transparentcolor", 0))
                     : NULL;
    }
    const char *path = psi_get_text(element, "source", "");
    const char *data = psi_get_text(element, "data", NULL);
    if (!*path && data) return embedded_image(map, element, data);
    return *path ? psi_map_image(map, element, path, psi_get_colour(element, "trans", 0)) : NULL;
}

static bool cut_sheet(psi_map *map, psi_node source, const psi_image *sheet) {
    const int32_t w = psi_get_int(source, "tilewidth", 1, PS_MAX_MASK_SIDE, 0);
    const int32_t h = psi_get_int(source, "tileheight", 1, PS_MAX_MASK_SIDE, 0);
    const int32_t margin = psi_get_int(source, "margin", 0, PS_MAX_MASK_SIDE, 0);
    const int32_t spacing = psi_get_int(source, "spacing", 0, PS_MAX_MASK_SIDE, 0);
    for (int32_t y = margin; psi_node_ok(source) && y + h <= sheet->h; y += h + spacing)
        for (int32_t x = margin; x + w <= sheet->w; x += w + spacing)
            if (psi_map_add_tile(map, sheet, (ps_rect){x, y, w, h}) < 0) return false;
    return psi_node_ok(source);
}

/* Makes the tileset reach a tile's id. False when it is a sheet that does not. */
static bool reach_tile(psi_map *map, psi_tileset *set, bool is_sheet, int32_t id) {
    for (; !is_sheet && (size_t)id >= set->tile_count; set->tile_count++)
        if (psi_map_add_tile(map, NULL, (ps_rect){0}) < 0) return false;
    return (size_t)id < set->tile_count;
}

static bool read_own_image(psi_tiled *tiled, const psi_tileset *set, psi_node source, int32_t id) {
    psi_map *map = tiled->map;
    const psi_image *image = psi_tiled_image(map, source);
    if (!image) return psi_node_ok(source) || psi_pass_over_missing(tiled, source, set, id);
    const ps_rect part =
        psi_rect_clip((ps_rect){psi_get_int(source, "x", 0, PS_MAX_COORD, 0),
                                psi_get_int(source, "y", 0, PS_MAX_COORD, 0),
                                psi_get_int(source, "width", 0, PS_MAX_COORD, image->w),
                                psi_get_int(source, "height", 0, PS_MAX_COORD, image->h)},
                      (ps_rect){0, 0, image->w, image->h});
    map->scenery.tiles.items[set->first_tile + (size_t)id] =
        (psi_art){part.w ? image : NULL, part, {0, 0, part.w, part.h}, 0, 0};
    return psi_node_ok(source);
}

static bool read_animation(psi_map *map, psi_tileset *set, bool is_sheet, psi_node source,
                           size_t index) {
    const psi_node frames = psi_member(source, "animation");
    const size_t first = map->scenery.frames.count;
    if (psi_length(frames) > PSI_MAX_TILE_FRAMES)
        return PSI_NODE_FAIL(source, PS_ERROR_LIMIT, "an animation is limited to %d frames",
                             PSI_MAX_TILE_FRAMES);
    for (size_t i = 0; i < psi_length(frames); i++) {
        const psi_node item = psi_item(frames, i);
        const int32_t id = psi_get_int(item, "tileid", 0, PSI_MAX_TILES, 0);
        if (!reach_tile(map, set, is_sheet, id))
            return PSI_NODE_FAIL(item, PS_ERROR_INPUT, "the animation's tile id %d is out of range",
                                 id);
        const psi_tile_frame frame = {(uint32_t)set->first_tile + (uint32_t)id,
                                      psi_get_int(item, "duration", 0, PS_MAX_COORD, 0)};
        if (!PSI_PUSH(map->scenery.frames, frame, &map->error)) return false;
    }
    map->scenery.tiles.items[index].first_frame = (uint32_t)first;
    map->scenery.tiles.items[index].frame_count = (uint32_t)psi_length(frames);
    return psi_node_ok(source);
}

/* Gives a tile its class's defaults, under the properties of its own. */
static bool set_properties(psi_tiled *tiled, psi_map_tile *tile, psi_node own) {
    psi_map *map = tiled->map;
    tile->properties = tile->own_properties = (json_t *)own.json;
    if (psi_custom_type(tiled, "tile", tile->class_name).json) {
        tile->properties = psi_map_new_properties(map);
        if (!tile->properties ||
            !psi_add_class_defaults(tiled, "tile", tile->class_name, tile->properties) ||
            !psi_map_set_property(map, tile->properties, "", own.json))
            return false;
    }
    tile->traits = psi_traits_of(psi_node_of(own, tile->properties));
    return psi_node_ok(own);
}

static bool read_tile(psi_tiled *tiled, psi_tileset *set, bool is_sheet, psi_node source,
                      int32_t id) {
    psi_map *map = tiled->map;
    /* A sheet that has shrunk leaves entries behind, which do no harm until they are used. */
    if (!reach_tile(map, set, is_sheet, id)) return psi_node_ok(source);
    const size_t index = set->first_tile + (size_t)id, first_shape = map->shapes.count;
    json_t *properties = psi_map_new_properties(map);
    if (!properties || !psi_read_properties(tiled, source, "", properties) ||
        (!is_sheet && !read_own_image(tiled, set, source, id)) ||
        !read_animation(map, set, is_sheet, source, index) ||
        !psi_read_objects(tiled, psi_member(source, "objectgroup"), NULL))
        return false;
    psi_map_tile *tile = &map->tiles.items[index];
    tile->class_name = psi_class_of(source);
    tile->first_shape = first_shape;
    tile->shape_count = map->shapes.count - first_shape;
    return set_properties(tiled, tile, psi_node_of(source, properties));
}

/* Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id. */
static bool read_keyed_tiles(psi_tiled *tiled, psi_tileset *set, bool is_sheet, psi_node source) {
    psi_map *map = tiled->map;
    const char *key = NULL;
    json_t *value = NULL;
    int32_t id = 0;
    json_object_foreach(json_object_get(source.json, "tiles"), key, value) {
        if (!psi_parse_int(key, "a tile id", 0, PSI_MAX_TILES, &id, &map->error) ||
            !read_tile(tiled, set, is_sheet, psi_node_of(source, value), id))
            return false;
    }
    json_object_foreach(json_object_get(source.json, "tileproperties"), key, value) {
        if (!psi_parse_int(key, "a tile id", 0, PSI_MAX_TILES, &id, &map->error)) return false;
        if ((size_t)id >= set->tile_count) continue;
        if (!set_properties(tiled, &map->tiles.items[set->first_tile + (size_t)id],
                            psi_node_of(source, value)))
            return false;
    }
    return psi_node_ok(source);
}

static void size_cells(psi_map *map, const psi_tileset *set, bool fill_grid) {
    psi_scenery *scenery = &map->scenery;
    for (size_t i = set->first_tile; i < set->first_tile + set->tile_count; i++) {
        ps_rect *cell = &scenery->tiles.items[i].cell;
        ps_vec offset = set->offset;
        if (fill_grid && cell->w) {
            int32_t w = scenery->cell_w, h = scenery->cell_h;
            if (set->keep_aspect && (int64_t)cell->w * h > (int64_t)cell->h * w)
                h = (int32_t)((int64_t)cell->h * w / cell->w);
            else if (set->keep_aspect)
                w = (int32_t)((int64_t)cell->w * h / cell->h);
            offset = (ps_vec){offset.x * w / cell->w, offset.y * h / cell->h};
            *cell = (ps_rect){(scenery->cell_w - w) / 2, (h - scenery->cell_h) / 2, w, h};
        }
        *cell = psi_rect_at(*cell, psi_floor(psi_within(offset.x, PS_MAX_MASK_SIDE) + 0.5),
                            psi_floor(psi_within(offset.y, PS_MAX_MASK_SIDE) + 0.5));
    }
}

static ps_vec alignment_named(const char *name) {
    if (strcmp(name, "unspecified") == 0) return (ps_vec){0, 1};
    return (ps_vec){strstr(name, "left")    ? 0
                    : strstr(name, "right") ? 1
                                            : 0.5,
                    strstr(name, "top")      ? 0
                    : strstr(name, "bottom") ? 1
                                             : 0.5};
}

static bool read_tileset(psi_tiled *tiled, psi_tileset *set, psi_node source) {
    psi_map *map = tiled->map;
    const psi_node offset = psi_member(source, "tileoffset"), tiles = psi_member(source, "tiles");
    if (strcmp(psi_get_text(source, "type", "tileset"), "tileset") != 0)
        return PSI_NODE_FAIL(source, PS_ERROR_INPUT, "this is not a tileset");
    set->first_tile = map->tiles.count;
    set->alignment = alignment_named(psi_get_text(source, "objectalignment", "unspecified"));
    set->keep_aspect = strcmp(psi_get_text(source, "fillmode", ""), "preserve-aspect-fit") == 0;
    set->offset = (ps_vec){psi_get_int(offset, "x", -PS_MAX_MASK_SIDE, PS_MAX_MASK_SIDE, 0),
                           psi_get_int(offset, "y", -PS_MAX_MASK_SIDE, PS_MAX_MASK_SIDE, 0)};
    const psi_image *sheet = psi_tiled_image(map, source);
    if (!psi_node_ok(source)) return psi_pass_over_missing(tiled, source, set, PSI_EVERY_TILE);
    if (sheet && !cut_sheet(map, source, sheet)) return false;
    set->tile_count = map->tiles.count - set->first_tile;
    for (size_t i = 0; i < psi_length(tiles); i++) {
        const psi_node tile = psi_item(tiles, i);
        if (!read_tile(tiled, set, sheet, tile, psi_get_int(tile, "id", 0, PSI_MAX_TILES, -1)))
            return psi_node_blame(tile);
    }
    if (!read_keyed_tiles(tiled, set, sheet, source)) return false;
    size_cells(map, set, strcmp(psi_get_text(source, "tilerendersize", ""), "grid") == 0);
    const psi_tile_sheet listed = {psi_get_text(source, "name", ""), (uint32_t)set->first_tile,
                                   .count = (uint32_t)set->tile_count};
    return PSI_PUSH(map->grids.sheets, listed, &map->error) && psi_note_missing_frames(tiled, set);
}

/* `source` is the entry itself, or the file that it names. */
static bool add_tileset(psi_tiled *tiled, psi_node entry, psi_node source, uint32_t first_gid) {
    psi_tileset set = {(int32_t)tiled->tilesets.count, first_gid, .definition = source.json};
    if (!source.json && first_gid && psi_pass_over_missing(tiled, entry, &set, PSI_EVERY_TILE))
        source = entry; /* which has no tiles */
    if (tiled->tilesets.count == PSI_MAX_TILESETS)
        psi_node_error(entry, PS_ERROR_LIMIT, "a map is limited to %d tilesets", PSI_MAX_TILESETS);
    const int64_t bytes = source.json == entry.json ? 0 : psi_tree_bytes(source.json) / 2;
    return (psi_node_ok(entry) && psi_map_charge_memory(tiled->map, bytes) &&
            read_tileset(tiled, &set, source) && PSI_PUSH(tiled->tilesets, set, entry.error)) ||
           psi_node_blame(source);
}

static psi_node source_of(psi_tiled *tiled, psi_node entry) {
    const char *path = psi_get_text(entry, "source", NULL);
    /* Tiled lists its own tiles for automapping rules, which are in no file. They count as none. */
    const bool built_in = path && (strncmp(path, ":/", 2) == 0 || strncmp(path, "qrc:/", 5) == 0);
    return path && !built_in ? psi_map_open(tiled->map, entry, path, "tileset") : entry;
}

/* An empty tileset may share its first gid with the next. */
static int by_first_gid(const void *a, const void *b) {
    const psi_tileset *left = a, *right = b;
    if (left->first_gid != right->first_gid) return left->first_gid < right->first_gid ? -1 : 1;
    if (left->tile_count != right->tile_count) return left->tile_count < right->tile_count ? -1 : 1;
    return (left->first_tile > right->first_tile) - (left->first_tile < right->first_tile);
}

bool psi_read_tilesets(psi_tiled *tiled, psi_node list) {
    for (size_t i = 0; i < psi_length(list); i++) {
        const psi_node entry = psi_item(list, i);
        const uint32_t first_gid = (uint32_t)psi_get_int(entry, "firstgid", 1, PSI_CELL_TILE, 0);
        if (!add_tileset(tiled, entry, source_of(tiled, entry), first_gid)) return false;
    }
    tiled->listed = tiled->tilesets.count;
    if (tiled->listed)
        qsort(tiled->tilesets.items, tiled->listed, sizeof(psi_tileset), by_first_gid);
    return true;
}

const psi_tileset *psi_template_tileset(psi_tiled *tiled, psi_node entry) {
    const psi_node source = source_of(tiled, entry);
    size_t i = 0;
    while (i < tiled->tilesets.count && tiled->tilesets.items[i].definition != source.json) i++;
    if (i == tiled->tilesets.count && !add_tileset(tiled, entry, source, 0)) return NULL;
    return &tiled->tilesets.items[i];
}

/* The last of the map's own that starts at or before an id. */
static const psi_tileset *tileset_for(const psi_tiled *tiled, uint32_t id) {
    size_t low = 0, high = tiled->listed;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (tiled->tilesets.items[middle].first_gid <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &tiled->tilesets.items[low - 1] : NULL;
}

const psi_tileset *psi_resolve_gid(const psi_tiled *tiled, psi_node at, const psi_tileset *only,
                                   uint32_t first_gid, uint32_t *gid) {
    const uint32_t id = *gid & PSI_CELL_TILE;
    const psi_tileset *set = only ? only : tileset_for(tiled, id);
    if (set && !only) first_gid = set->first_gid;
    if (!set || id < first_gid || id - first_gid >= set->tile_count ||
        !tiled->map->scenery.tiles.items[set->first_tile + id - first_gid].image) {
        if (set) psi_blame_missing(tiled, set, (int64_t)id - first_gid);
        psi_node_error(at, PS_ERROR_INPUT, "the tile id %u is out of range: no tileset has it", id);
        return NULL;
    }
    *gid = (*gid & (PSI_FLIP_X | PSI_FLIP_Y | PSI_FLIP_DIAGONAL)) |
           ((uint32_t)set->first_tile + id - first_gid + 1);
    return set;
}
