/* What the readers build a map from: tiles, layers and objects. */
#include "level/map.h"

#include <stdlib.h>

void psi_map_warn(const psi_map *map, const char *format, ...) {
    if (!map->options.warn) return;
    ps_error warning;
    va_list arguments;
    va_start(arguments, format);
    psi_set_error_v(&warning, PS_OK, format, arguments);
    va_end(arguments);
    map->options.warn(map->options.context, map->path, warning.cause);
}

bool psi_map_charge_memory(psi_map *map, int64_t bytes) {
    return psi_charge_memory(&map->memory, bytes, &map->error);
}

json_t *psi_map_keep(psi_map *map, json_t *tree) {
    if (json_array_append_new(map->kept, tree) == 0) return tree;
    psi_no_memory(&map->error);
    return NULL;
}

psi_image *psi_map_new_image(psi_map *map, int32_t w, int32_t h) {
    psi_image *image = psi_alloc(1, sizeof *image, &map->error);
    if (!image || !PSI_PUSH(map->scenery.images, image, &map->error)) {
        free(image);
        return NULL;
    }
    const bool ok = !w || (psi_map_charge_memory(map, PSI_OBJECT_BYTES + 4 * (int64_t)w * h) &&
                           psi_image_init(image, w, h, &map->error));
    return ok ? image : NULL;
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
    if (!psi_map_charge_memory(map, 2 * (sizeof art + sizeof tile)) ||
        !PSI_PUSH(map->scenery.tiles, art, &map->error) || !PSI_PUSH(map->tiles, tile, &map->error))
        return -1;
    return (int32_t)map->tiles.count - 1;
}

psi_map_layer *psi_map_add_layer(psi_map *map, const char *name) {
    if (map->layers.count == PSI_MAX_MAP_LAYERS) {
        psi_set_error(&map->error, PS_ERROR_LIMIT, "a map is limited to %d layers",
                      PSI_MAX_MAP_LAYERS);
        return NULL;
    }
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
    return psi_map_charge_memory(map, 2 * sizeof object) && PSI_PUSH(*objects, object, &map->error);
}
