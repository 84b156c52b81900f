/* A map's life from file to room. */
#include "draw/fast/bands.h"
#include "level/cells/cells.h"
#include "level/world/world.h"

#include <stdlib.h>
#include <string.h>

ps_level_options ps_default_level_options(void) { return (ps_level_options){0}; }

static bool is_opaque(const psi_image *image) {
    for (size_t i = 0; i < (size_t)image->w * (size_t)image->h; i++)
        if (!image->rgba[i * 4 + 3]) return false;
    return true;
}

static bool read_image_level(psi_map *map) {
    const psi_image *image = psi_map_own_image(map);
    psi_map_layer *layer = image ? psi_map_add_layer(map, "solid") : NULL;
    if (!layer) return false;
    map->bounds = (ps_rect){0, 0, image->w, image->h};
    map->scenery.cell_w = map->scenery.cell_h = 16;
    layer->whole_image = true;
    if (is_opaque(image))
        psi_map_warn(map, "all of it is solid, because no pixel is transparent. Erase the sky, and "
                          "save it with transparency");
    return psi_map_stamp_image(map, layer, image, map->bounds, (ps_vec){1, 1});
}

static bool is_image_file(const char *path) {
    return psi_has_extension(path, ".aseprite") || psi_has_extension(path, ".ase") ||
           psi_has_extension(path, ".png") || psi_has_extension(path, ".gif") ||
           psi_has_extension(path, ".bmp");
}

bool psi_is_map_file(const char *path) {
    static const char *const extensions[] = {".tmx",   ".tmj", ".json", ".xml",  ".ldtk",
                                             ".ldtkl", ".tsx", ".tsj",  ".world"};
    for (size_t i = 0; i < PSI_COUNT(extensions); i++)
        if (psi_has_extension(path, extensions[i])) return true;
    return is_image_file(path);
}

bool psi_check_edition(int32_t edition, ps_error *error) {
    return (edition >= 0 && edition <= PS_EDITION) ||
           PSI_FAIL(error, PS_ERROR_INPUT,
                    "there is no edition %d; this release of pixelstep has 1 to %d", edition,
                    PS_EDITION);
}

static bool read_one_of_world(psi_map *map, psi_node root) {
    psi_levels levels = {0};
    const psi_level *level = NULL;
    if (map->in_world) psi_node_error(root, PS_ERROR_INPUT, "a world cannot hold another");
    if (psi_node_ok(root) && psi_list_tiled_maps(map, root, &levels))
        level = psi_pick_level(map, root, &levels);
    const bool ok = level && psi_map_name(map, level->file);
    free(levels.items);
    if (ok) root = psi_map_open_own(map);
    return ok && root.json && psi_read_tiled(map, root);
}

static bool read_any(psi_map *map) {
    if (!psi_check_edition(map->options.edition, &map->error)) return false;
    if (is_image_file(map->path)) return read_image_level(map);
    const psi_node root = psi_map_open_own(map);
    if (!root.json) return false;
    if (psi_present(psi_member(root, "defs"))) return psi_read_ldtk(map, root);
    if (psi_present(psi_member(root, "layerInstances")))
        return PSI_NODE_FAIL(
            root, PS_ERROR_INPUT,
            "this is one level of an LDtk project; open the .ldtk file and name the level");
    if (psi_has_extension(map->path, ".world")) return read_one_of_world(map, root);
    if (map->options.level)
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT,
                             "only an LDtk project has levels to pick from, or a Tiled world");
    return psi_read_tiled(map, root);
}

void psi_map_begin(psi_map *map, const ps_level_options *options) {
    *map = (psi_map){.options = options ? *options : ps_default_level_options(),
                     .memory = PSI_MAP_MEMORY,
                     .painting = PSI_PAINT_BUDGET};
}

bool psi_map_name(psi_map *map, const char *path) {
    free(map->path);
    map->path = psi_copy_text(path, &map->error);
    if (!map->kept) map->kept = json_array();
    return (map->path && map->kept) || psi_no_memory(&map->error);
}

bool psi_map_read_into(psi_map *map, const char *path) {
    const bool ready = psi_map_name(map, path);
    const int64_t memory = map->memory;
    /* What was slow to read may paint less, or the times that the two limits allow would add up. */
    return (ready && read_any(map) && psi_choose_solids(map) &&
            psi_spend(&map->painting, (memory - map->memory) / 2, &map->error)) ||
           psi_fail_at(&map->error, path, 0);
}

bool psi_map_read(psi_map *map, const char *path, const ps_level_options *options) {
    psi_map_begin(map, options);
    return psi_map_read_into(map, path);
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
    bool has_art = false;
    if (!psi_give_tiles(map, room)) return psi_fail_at(&map->error, map->path, 0);
    for (size_t i = 0, grid = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        const bool drawn = layer->art.patches.count || layer->art.stamps.count;
        has_art |= drawn || layer->had_patches;
        grid += layer->has_cells;
        /* A layer of cells that is empty may get some in play. */
        if (!layer->visible || !(drawn || layer->has_cells)) continue;
        if (layer->has_cells)
            room->tiles.grids.items[grid - 1].art_layer = map->scenery.layers.count + 1;
        const int32_t place = behind - (int32_t)i;
        layer->art.depth = 100 * (place > 0 ? place : place - 1);
        layer->art.collides = layer->chosen;
        if (!PSI_PUSH(map->scenery.layers, layer->art, &map->error))
            return psi_fail_at(&map->error, map->path, 0);
        layer->art = (psi_layer){0};
    }
    const ps_rect bounds = ps_terrain_bounds(room->terrain);
    if (bounds.w != map->bounds.w || bounds.h != map->bounds.h)
        map->scenery.margins = (psi_margins){0};
    psi_find_bands(&map->scenery);
    room->scenery = map->scenery;
    map->scenery = (psi_scenery){0};
    if (!has_art || map->plain_terrain) return true;
    room->bare = ps_terrain_copy(room->terrain, &map->error);
    return room->bare || psi_fail_at(&map->error, map->path, 0);
}

static void free_level(psi_map *map) {
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_layer_free(&map->layers.items[i].art);
        free(map->layers.items[i].objects.items);
    }
    psi_scenery_free(&map->scenery);
    psi_tiles_free(&map->grids);
    free(map->tagged.items);
    free(map->links.items);
    free(map->layers.items);
    free(map->tiles.items);
    free(map->shapes.items);
    free(map->points.items);
    free(map->path);
}

/* An image belongs to the first room that uses it, and rooms are freed together. */
void psi_map_next(psi_map *map) {
    free_level(map);
    *map = (psi_map){.options = map->options,
                     .error = map->error,
                     .kept = map->kept,
                     .paths = map->paths,
                     .files = map->files,
                     .cells = map->cells,
                     .memory = map->memory,
                     .painting = map->painting,
                     .in_world = map->in_world,
                     .ldtk_index = map->ldtk_index,
                     .references = map->references,
                     .unknown_classes = map->unknown_classes,
                     .unknown_properties = map->unknown_properties,
                     .unknown_materials = map->unknown_materials,
                     .doorways = map->doorways};
}

void psi_map_free(psi_map *map) {
    free_level(map);
    psi_names_free(&map->paths);
    free(map->files.items);
    json_decref(map->kept);
    free(map->references.items);
    psi_names_free(&map->unknown_classes);
    psi_names_free(&map->unknown_properties);
    psi_names_free(&map->unknown_materials);
    psi_names_free(&map->doorways);
}

bool psi_map_fill_room(psi_map *map, ps_assets *assets, psi_room *room) {
    return psi_map_place(map, assets, room) && psi_map_paint(map, room->terrain) &&
           psi_map_give_art(map, room);
}

bool ps_assets_load_room(ps_assets *assets, const char *name, const char *path,
                         const ps_level_options *options, ps_error *error) {
    psi_map map;
    const bool ok = psi_map_read(&map, path, options) &&
                    ps_assets_add_room(assets, name, map.bounds, &map.error) &&
                    psi_map_fill_room(&map, assets, assets->rooms.items[assets->rooms.count - 1]);
    if (!ok) psi_set_place(&map.error, path, 0);
    if (!ok && error) *error = map.error;
    psi_map_free(&map);
    return ok;
}
