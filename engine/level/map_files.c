/* The files that a map names. Each is read once. */
#include "level/map.h"

#include <stdlib.h>
#include <string.h>

/* Notes a path for the first time, sharing what another path to the same file has read. */
static bool add_file(psi_map *map, const char *path, uint32_t key) {
    const psi_file_info info = psi_file_info_of(path);
    if (map->files.count == PSI_MAX_MAP_FILES)
        return PSI_FAIL(&map->error, PS_ERROR_LIMIT, "a map is limited to %d files",
                        PSI_MAX_MAP_FILES);
    /* Reading a pipe or a terminal could wait for ever. The map itself may come from one. */
    if (info.kind > PSI_PLAIN_FILE && map->files.count) {
        psi_set_error(&map->error, PS_ERROR_FILE, "cannot open: it is not an ordinary file");
        return psi_fail_at(&map->error, path, 0);
    }
    psi_map_file file = {info.volume, info.index, key, NULL, NULL};
    for (size_t i = 0; file.inode && i < map->files.count; i++) {
        const psi_map_file *old = &map->files.items[i];
        if (old->inode == file.inode && old->device == file.device && old->colour_key == key)
            file = *old;
    }
    if (map->options.opened) map->options.opened(map->options.context, path);
    return PSI_PUSH(map->files, file, &map->error);
}

enum { KEY_DIGITS = 8 };

/* Its number in the map's paths, where its colour key comes before it; or -1. */
static int32_t find_file(psi_map *map, const char *path, uint32_t key) {
    char name[KEY_DIGITS + PSI_PATH_SIZE];
    if (!psi_map_charge_memory(map, snprintf(name, sizeof name, "%08x%s", key, path))) return -1;
    const int32_t number = psi_names_add(&map->paths, name, &map->error);
    return (size_t)number != map->files.count || add_file(map, path, key) ? number : -1;
}

static psi_node open_path(psi_map *map, const char *path) {
    const int32_t number = find_file(map, path, 0);
    if (number < 0) return (psi_node){NULL, map->path, &map->error};
    psi_map_file *file = &map->files.items[number];
    json_t *read = file->tree ? NULL : psi_read_tree(path, &map->memory, &map->error);
    if (read) file->tree = psi_map_keep(map, read);
    return (psi_node){file->tree, map->paths.list.items[number] + KEY_DIGITS, &map->error};
}

psi_node psi_map_open_own(psi_map *map) { return open_path(map, map->path); }

psi_node psi_map_open(psi_map *map, psi_node from, const char *path, const char *what) {
    char found[PSI_PATH_SIZE];
    psi_node node = psi_node_of(from, NULL);
    if (!psi_node_ok(from)) return node;
    if (psi_path_from(from.file, path, found, &map->error)) node = open_path(map, found);
    if (!node.json) psi_node_blame_reference(from, what);
    return node;
}

void psi_apply_colour_key(const psi_image *image, uint32_t key) {
    const uint8_t rgb[3] = {(uint8_t)(key >> 24), (uint8_t)(key >> 16), (uint8_t)(key >> 8)};
    for (size_t i = 0; key && i < (size_t)image->w * (size_t)image->h; i++)
        if (memcmp(image->rgba + i * 4, rgb, 3) == 0) image->rgba[i * 4 + 3] = 0;
}

static const psi_image *load_image(psi_map *map, const char *path, uint32_t key) {
    const int32_t number = find_file(map, path, key);
    if (number < 0) return NULL;
    if (map->files.items[number].image) return map->files.items[number].image;
    psi_image *image = psi_map_new_image(map, 0, 0);
    if (!image) return NULL;
    if (!psi_load_image_within(path, &map->options, image, &map->memory, &map->error)) return NULL;
    psi_apply_colour_key(image, key);
    return map->files.items[number].image = image;
}

const psi_image *psi_map_own_image(psi_map *map) { return load_image(map, map->path, 0); }

const psi_image *psi_map_image(psi_map *map, psi_node from, const char *path, uint32_t key) {
    char found[PSI_PATH_SIZE];
    const psi_image *image = NULL;
    if (!psi_node_ok(from)) return NULL;
    if (psi_path_from(from.file, path, found, &map->error)) image = load_image(map, found, key);
    if (!image) psi_node_blame_reference(from, "image");
    return image;
}
