/* A map's life from file to room, and what its readers share. */
#include "level/map.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_IMAGE_PIXELS_IN_ALL = 1 << 27, MAX_FILES = 4096 };

ps_level_options ps_default_level_options(void) { return (ps_level_options){0}; }

void psi_map_warn(const psi_map *map, const char *format, ...) {
    if (!map->options.warn) return;
    ps_error warning;
    va_list arguments;
    va_start(arguments, format);
    psi_set_error_v(&warning, PS_OK, format, arguments);
    va_end(arguments);
    map->options.warn(map->options.context, map->path, warning.cause);
}

static void note_opened(const psi_map *map, const char *path) {
    if (map->options.opened) map->options.opened(map->options.context, path);
}

static psi_node open_path(psi_map *map, const char *path) {
    psi_node node = {NULL, map->path, &map->error};
    if (map->files.list.count == MAX_FILES) {
        psi_set_error(&map->error, PS_ERROR_LIMIT, "a map is limited to %d files", MAX_FILES);
        return node;
    }
    const int32_t number = psi_names_add(&map->files, path, &map->error);
    if (number < 0) return node;
    char key[16];
    snprintf(key, sizeof key, "file %d", number);
    json_t *root = json_object_get(map->kept, key);
    if (!root) {
        note_opened(map, path);
        root = psi_read_tree(path, &map->error);
        if (root && json_object_set_new(map->kept, key, root) != 0) root = NULL;
        if (!root && map->error.status == PS_OK) psi_no_memory(&map->error);
    }
    return (psi_node){root, map->files.list.items[number], &map->error};
}

psi_node psi_map_open(psi_map *map, psi_node from, const char *path, const char *what) {
    char found[PSI_PATH_SIZE];
    psi_node node = psi_node_of(from, NULL);
    if (psi_node_ok(from) && psi_path_from(from.file, path, found, &map->error))
        node = open_path(map, found);
    if (!node.json) psi_node_blame_reference(from, what);
    return node;
}

static void apply_colour_key(const psi_image *image, uint32_t key) {
    const uint8_t rgb[3] = {(uint8_t)(key >> 24), (uint8_t)(key >> 16), (uint8_t)(key >> 8)};
    for (size_t i = 0; key && i < (size_t)image->w * (size_t)image->h; i++)
        if (memcmp(image->rgba + i * 4, rgb, 3) == 0) image->rgba[i * 4 + 3] = 0;
}

static const psi_image *load_image(psi_map *map, const char *path, uint32_t key) {
    char name[PSI_PATH_SIZE + 16];
    snprintf(name, sizeof name, "%08x%s", key, path);
    const int32_t number = psi_names_add(&map->image_keys, name, &map->error);
    if (number < 0) return NULL;
    if ((size_t)number < map->scenery.images.count) return map->scenery.images.items[number];
    psi_image *image = psi_alloc(1, sizeof *image, &map->error);
    if (!image || !PSI_PUSH(map->scenery.images, image, &map->error)) {
        free(image);
        return NULL;
    }
    note_opened(map, path);
    if (!psi_load_image(path, image, &map->error)) return NULL;
    apply_colour_key(image, key);
    map->image_pixels += (size_t)image->w * (size_t)image->h;
    if (map->image_pixels <= MAX_IMAGE_PIXELS_IN_ALL) return image;
    psi_set_error(&map->error, PS_ERROR_LIMIT, "a map's images are limited to %d pixels in all",
                  MAX_IMAGE_PIXELS_IN_ALL);
    return NULL;
}

const psi_image *psi_map_image(psi_map *map, psi_node from, const char *path, uint32_t key) {
    char found[PSI_PATH_SIZE];
    const psi_image *image = NULL;
    if (psi_node_ok(from) && psi_path_from(from.file, path, found, &map->error))
        image = load_image(map, found, key);
    if (!image) psi_node_blame_reference(from, "image");
    return image;
}

int32_t psi_map_add_tile(psi_map *map, const psi_image *image, ps_rect part) {
    if (map->tiles.count == PSI_MAX_TILES) {
        psi_set_error(&map->error, PS_ERROR_LIMIT, "a map is limited to %d kinds of tile",
                      PSI_MAX_TILES);
        return -1;
    }
    part = image ? psi_rect_clip(part, (ps_rect){0, 0, image->w, image->h}) : (ps_rect){0};
    const psi_art art = {part.w ? image : NULL, part, {0, 0, part.w, part.h}, 0, 0};
    const psi_map_tile tile = {.traits = PSI_NO_TRAITS, .class_name = ""};
    if (!PSI_PUSH(map->scenery.tiles, art, &map->error) || !PSI_PUSH(map->tiles, tile, &map->error))
        return -1;
    return (int32_t)map->tiles.count - 1;
}

psi_map_layer *psi_map_add_layer(psi_map *map, const char *name) {
    const psi_map_layer layer = {.name = name,
                                 .group = -1,
                                 .visible = true,
                                 .traits = PSI_NO_TRAITS,
                                 .art = {.parallax = {1, 1}, .tint = UINT32_MAX}};
    return PSI_PUSH(map->layers, layer, &map->error) ? &map->layers.items[map->layers.count - 1]
                                                     : NULL;
}

bool psi_map_stamp_image(psi_map *map, psi_map_layer *layer, const psi_image *image, ps_rect part,
                         ps_vec scale) {
    const int32_t tile = psi_map_add_tile(map, image, part);
    if (tile < 0) return false;
    part = map->scenery.tiles.items[tile].part;
    const psi_stamp stamp = {(uint32_t)tile, {0, 0, part.w * scale.x, 0, 0, part.h * scale.y}, 255};
    return PSI_PUSH(layer->art.stamps, stamp, &map->error);
}

bool psi_map_add_object(psi_map *map, psi_map_objects *objects, psi_map_object object) {
    if (++map->objects > PSI_MAX_OBJECTS)
        return PSI_NODE_FAIL(object.source, PS_ERROR_LIMIT, "a map is limited to %d objects",
                             PSI_MAX_OBJECTS);
    return PSI_PUSH(*objects, object, &map->error);
}

json_t *psi_map_new_properties(psi_map *map) {
    json_t *properties = json_object();
    if (json_array_append_new(json_object_get(map->kept, "made"), properties) == 0)
        return properties;
    psi_no_memory(&map->error);
    return NULL;
}

static bool read_image_level(psi_map *map) {
    const psi_image *image = load_image(map, map->path, 0);
    psi_map_layer *layer = image ? psi_map_add_layer(map, "solid") : NULL;
    if (!layer) return false;
    map->bounds = (ps_rect){0, 0, image->w, image->h};
    map->scenery.cell_w = map->scenery.cell_h = 16;
    layer->whole_image = true;
    return psi_map_stamp_image(map, layer, image, map->bounds, (ps_vec){1, 1});
}

static bool is_image_file(const char *path) {
    return psi_has_extension(path, ".png") || psi_has_extension(path, ".gif") ||
           psi_has_extension(path, ".bmp") || psi_has_extension(path, ".webp");
}

bool psi_is_map_file(const char *path) {
    static const char *const extensions[] = {".tmx",  ".tmj",   ".json", ".xml",
                                             ".ldtk", ".ldtkl", ".tsx",  ".tsj"};
    for (size_t i = 0; i < PSI_COUNT(extensions); i++)
        if (psi_has_extension(path, extensions[i])) return true;
    return is_image_file(path);
}

static bool read_any(psi_map *map) {
    if (is_image_file(map->path)) return read_image_level(map);
    const psi_node root = open_path(map, map->path);
    if (!root.json) return false;
    if (psi_present(psi_member(root, "defs"))) return psi_read_ldtk(map, root);
    if (psi_present(psi_member(root, "layerInstances")))
        return PSI_NODE_FAIL(
            root, PS_ERROR_INPUT,
            "this is one level of an LDtk project; open the .ldtk file and name the level");
    if (map->options.level)
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT, "only an LDtk project has levels to pick from");
    return psi_read_tiled(map, root);
}

bool psi_map_read(psi_map *map, const char *path, const ps_level_options *options) {
    *map = (psi_map){.options = options ? *options : ps_default_level_options()};
    map->path = psi_copy_text(path, &map->error);
    map->kept = json_pack("{s:[]}", "made");
    if (!map->path || !map->kept) return psi_no_memory(&map->error);
    return (read_any(map) && psi_choose_solids(map)) || psi_fail_at(&map->error, path, 0);
}

/* Instances of the usual depth go just in front of the last layer that collides or spawns. */
static size_t layers_behind(const psi_map *map) {
    size_t behind = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        if (layer->chosen) behind = i + 1;
        for (size_t j = 0; j < layer->objects.count; j++)
            if (layer->objects.items[j].spawned) behind = i + 1;
    }
    return behind ? behind : map->layers.count;
}

bool psi_map_give_art(psi_map *map, psi_room *room) {
    const int32_t behind = (int32_t)layers_behind(map);
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        if (!layer->visible || (!layer->art.patches.count && !layer->art.stamps.count)) continue;
        const int32_t place = behind - (int32_t)i;
        layer->art.depth = 100 * (place > 0 ? place : place - 1);
        layer->art.collides = layer->chosen;
        if (!PSI_PUSH(map->scenery.layers, layer->art, &map->error)) return false;
        layer->art = (psi_layer){0};
    }
    room->scenery = map->scenery;
    map->scenery = (psi_scenery){0};
    if (!room->scenery.layers.count) return true;
    room->bare = ps_terrain_copy(room->terrain, &map->error);
    return room->bare != NULL;
}

void psi_map_free(psi_map *map) {
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_layer_free(&map->layers.items[i].art);
        free(map->layers.items[i].objects.items);
    }
    psi_scenery_free(&map->scenery);
    psi_names_free(&map->files);
    psi_names_free(&map->image_keys);
    json_decref(map->kept);
    free(map->layers.items);
    free(map->tiles.items);
    free(map->shapes.items);
    free(map->points.items);
    free(map->path);
}

bool ps_assets_load_room(ps_assets *assets, const char *name, const char *path,
                         const ps_level_options *options, ps_error *error) {
    psi_map map;
    bool ok = psi_map_read(&map, path, options) &&
              ps_assets_add_room(assets, name, map.bounds, &map.error);
    if (ok) {
        psi_room *room = assets->rooms.items[assets->rooms.count - 1];
        ok = psi_map_place(&map, assets, room) && psi_map_paint(&map, room->terrain) &&
             psi_map_give_art(&map, room);
    }
    if (!ok) psi_set_place(&map.error, path, 0);
    if (!ok && error) *error = map.error;
    psi_map_free(&map);
    return ok;
}
