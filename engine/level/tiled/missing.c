/* Tilesets and images whose files are gone. Maps gather them as their art changes, and they do no
 * harm until something uses them. */
#include "level/tiled/tiled.h"

enum { KEY_SIZE = 32 };

static const char *key_for(const psi_tileset *set, int64_t tile, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%d %lld", set->number, (long long)tile);
    return key;
}

/* The place in tiled->missing of the file that a tile needs, or NULL. */
static json_t *need_of(const psi_tiled *tiled, const psi_tileset *set, int64_t tile) {
    char key[KEY_SIZE];
    json_t *own = json_object_get(tiled->needs, key_for(set, tile, key));
    return own ? own : json_object_get(tiled->needs, key_for(set, PSI_EVERY_TILE, key));
}

static bool note_need(psi_tiled *tiled, const psi_tileset *set, int64_t tile, size_t place) {
    char key[KEY_SIZE];
    if (!tiled->needs) tiled->needs = psi_map_new_properties(tiled->map);
    return tiled->needs && psi_map_charge_memory(tiled->map, 2 * PSI_MEMBER_BYTES) &&
           (json_object_set_new(tiled->needs, key_for(set, tile, key),
                                json_integer((json_int_t)place)) == 0 ||
            psi_no_memory(&tiled->map->error));
}

bool psi_pass_over_missing(psi_tiled *tiled, psi_node owner, const psi_tileset *set, int64_t tile) {
    psi_map *map = tiled->map;
    /* What is no ordinary file, such as a pipe, has a path but no entry. */
    if (map->error.status != PS_ERROR_FILE || map->files.count != map->paths.list.count)
        return false;
    map->error = (ps_error){0};
    return psi_map_charge_memory(map, 8 * PSI_PATH_SIZE) && /* for the time that looking took */
           (!set || note_need(tiled, set, tile, tiled->missing.count)) &&
           PSI_PUSH(tiled->missing, owner, &map->error);
}

bool psi_note_missing_frames(psi_tiled *tiled, const psi_tileset *set) {
    const psi_scenery *scenery = &tiled->map->scenery;
    for (size_t i = 0; tiled->needs && i < set->tile_count; i++) {
        psi_art *art = &scenery->tiles.items[set->first_tile + i];
        for (uint32_t j = 0; art->image && j < art->frame_count; j++) {
            const uint32_t frame = scenery->frames.items[art->first_frame + j].tile;
            const json_t *need = need_of(tiled, set, (int64_t)(frame - set->first_tile));
            if (!need) continue;
            art->image = NULL;
            if (!note_need(tiled, set, (int64_t)i, (size_t)json_integer_value(need))) return false;
        }
    }
    return true;
}

void psi_blame_missing(const psi_tiled *tiled, const psi_tileset *set, int64_t tile) {
    const json_t *need = need_of(tiled, set, tile);
    if (!need) return;
    /* Trying again gives the error. */
    const psi_node owner = tiled->missing.items[json_integer_value(need)];
    const char *tileset = psi_get_text(owner, "source", NULL);
    if (tileset)
        psi_map_open(tiled->map, owner, tileset, "tileset");
    else
        psi_tiled_image(tiled->map, owner);
}

static const char *path_of(psi_node owner) {
    const char *element = psi_get_text(psi_member(owner, "image"), "source", "");
    return psi_get_text(owner, "source", psi_get_text(owner, "image", element));
}

void psi_warn_of_missing(const psi_tiled *tiled) {
    char list[700] = "";
    for (size_t i = 0, used = 0; i < tiled->missing.count; i++, used = strlen(list))
        snprintf(list + used, sizeof list - used, "%s'%.200s'", i ? ", " : "",
                 path_of(tiled->missing.items[i]));
    if (strlen(list) == sizeof list - 1) memcpy(list + sizeof list - 4, "...", 4);
    if (*list) psi_map_warn(tiled->map, "missing files, which nothing in the map shows: %s", list);
}
