/* Loads a world's levels one by one. They share one reading of each file, and one budget. */
#include "level/world/world.h"
#include "physics/terrain.h"

#include <stdlib.h>

bool psi_is_world_file(const char *path) {
    return psi_has_extension(path, ".ldtk") || psi_has_extension(path, ".world");
}

bool psi_add_level(psi_map *map, psi_levels *levels, psi_level level) {
    return psi_node_ok(level.source) && psi_map_charge_memory(map, 2 * sizeof level) &&
           PSI_PUSH(*levels, level, &map->error);
}

enum { NAME_SIZE = 256 };

static const char *full_name(const psi_level *level, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%.120s%s%.120s", level->world_name, *level->world_name ? "/" : "",
             level->name);
    return name;
}

const psi_level *psi_pick_level(psi_map *map, psi_node root, const psi_levels *levels) {
    const char *wanted = map->options.level;
    char all[700] = "", full[NAME_SIZE];
    for (size_t i = 0; i < levels->count; i++) {
        const psi_level *level = &levels->items[i];
        if (!wanted || psi_same_word(wanted, level->name) ||
            psi_same_word(wanted, full_name(level, full)) ||
            (*level->world_name && psi_same_word(wanted, level->world_name)))
            return level;
        const size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", full);
    }
    if (wanted)
        psi_node_error(root, PS_ERROR_INPUT, "unknown level '%.100s'; the levels are: %s", wanted,
                       all);
    psi_node_error(root, PS_ERROR_INPUT, "the project has no level");
    return NULL;
}

typedef struct {
    ps_assets *assets;
    ps_level_options options; /* the caller's */
    psi_map map;
    psi_levels levels;
    psi_names names;       /* that the levels have taken */
    psi_names warnings;    /* given so far */
    const char *now;       /* the name of the level being read, or NULL */
    psi_room *first;       /* a scene's room, or NULL */
    size_t first_room;     /* its number, or that of the first to be added */
    int32_t worlds_before; /* in the assets */
} loader;

/* What holds for one level often holds for them all, and is said once. */
static void warn(void *context, const char *file, const char *message) {
    loader *it = context;
    ps_error warning;
    if (!it->options.warn || psi_names_find(&it->warnings, message) >= 0) return;
    psi_names_add(&it->warnings, message, NULL);
    if (it->now && it->map.level.json) {
        psi_set_error(&warning, PS_OK, "the level '%.100s': %.900s", it->now, message);
        message = warning.cause;
    }
    it->options.warn(it->options.context, file, message);
}

static void opened(void *context, const char *path) {
    const loader *it = context;
    if (it->options.opened) it->options.opened(it->options.context, path);
}

static void inflated(void *context, const char *key, const void *bytes, size_t size) {
    const loader *it = context;
    it->options.inflated_(it->options.context, key, bytes, size);
}

/* The game's room goes on working under another name. */
static bool take_name_from_game(loader *it, const char *name) {
    psi_names *names = &it->assets->room_names;
    const int32_t old = psi_names_find(names, name);
    char retired[NAME_SIZE + 8];
    snprintf(retired, sizeof retired, "(game)/%s", name);
    return old < 0 || psi_names_rename(names, old, retired, &it->map.error);
}

static psi_room *add_room(loader *it, const psi_level *level) {
    ps_error *error = &it->map.error;
    char full[NAME_SIZE];
    const char *name =
        psi_names_find(&it->names, level->name) < 0 ? level->name : full_name(level, full);
    if (!*name) { /* as LDtk would call it */
        snprintf(full, sizeof full, "Level_%d", (int32_t)(level - it->levels.items));
        name = full;
    }
    if (!psi_claim_name(&it->names, name, "level", error) ||
        (it->first && !take_name_from_game(it, name)))
        return NULL;
    if (!it->first || level != it->levels.items) return psi_add_room(it->assets, name, error);
    return psi_names_rename(&it->assets->room_names, it->first->number, name, error) ? it->first
                                                                                     : NULL;
}

/* With its copy, which a border makes. */
static int64_t terrain_bytes(const ps_terrain *terrain) {
    int64_t bytes = 0;
    for (int32_t i = 0; i < PSI_PLANES; i++)
        if (terrain->planes[i])
            bytes += (int64_t)psi_chunk_count(terrain) * 8 +
                     terrain->planes[i]->mixed_chunks * (int64_t)(PSI_CHUNK + 2) * 8;
    return 2 * bytes;
}

static bool load_level(loader *it, const psi_level *level, bool is_ldtk) {
    psi_map *map = &it->map;
    psi_map_next(map);
    it->now = level->name;
    if (is_ldtk) map->level = level->source;
    psi_room *room = add_room(it, level);
    if (!room || !psi_map_read_into(map, level->file)) return false;
    room->world = it->worlds_before + 1 + level->world;
    room->x = level->x;
    room->y = level->y;
    room->depth = level->depth;
    room->unique_ids = is_ldtk;
    it->assets->world_count = psi_max(it->assets->world_count, room->world);
    room->terrain = ps_terrain_create(map->bounds, &map->error);
    return room->terrain && psi_map_fill_room(map, it->assets, room) &&
           psi_map_charge_memory(map, terrain_bytes(room->terrain));
}

/* A fault in a level's own file is left there. Any other is the world's, and names the level. */
static bool blame_level(const psi_level *level, const char *path, ps_error *error) {
    if (error->line && strcmp(error->file, path) != 0) return false;
    if (strcmp(error->file, path) != 0) psi_blame_reference(error, "file");
    const ps_error inner = *error;
    psi_set_error(error, inner.status, "the level '%.100s': %.900s", level->name, inner.cause);
    return psi_fail_at(error, path, inner.line);
}

static psi_room *load(loader *it, const char *path) {
    psi_map *map = &it->map;
    if (!psi_map_name(map, path)) return NULL;
    const psi_node root = psi_map_open_own(map);
    const bool is_ldtk = psi_present(psi_member(root, "defs"));
    if (!root.json || !(is_ldtk ? psi_list_ldtk_levels(map, root, &it->levels)
                                : psi_list_tiled_maps(map, root, &it->levels)))
        return NULL;
    if (it->levels.count > PSI_MAX_LEVELS)
        psi_node_error(root, PS_ERROR_LIMIT, "a world is limited to %d levels", PSI_MAX_LEVELS);
    const psi_level *wanted = psi_node_ok(root) ? psi_pick_level(map, root, &it->levels) : NULL;
    if (!wanted) return NULL;
    map->options.level = NULL;
    for (const psi_level *level = it->levels.items; level < it->levels.items + it->levels.count;
         level++)
        if (!load_level(it, level, is_ldtk)) return blame_level(level, path, &map->error), NULL;

    it->now = NULL;
    psi_room *const *rooms = it->assets->rooms.items + it->first_room;
    psi_map_next(map);
    if (!psi_map_name(map, path) || !psi_map_finish(map, it->assets, (int32_t)it->first_room) ||
        !psi_add_borders(rooms, it->levels.count, &map->error))
        return NULL;
    for (size_t i = 0; !it->options.level && i < it->levels.count; i++)
        if (psi_places_traveller(rooms[i], NULL)) return rooms[i];
    return rooms[wanted - it->levels.items];
}

psi_room *psi_load_world(ps_assets *assets, const char *path, const ps_level_options *options,
                         psi_room *first, ps_error *error) {
    loader it = {.assets = assets,
                 .options = options ? *options : ps_default_level_options(),
                 .first = first,
                 .first_room = assets->rooms.count - (first != NULL),
                 .worlds_before = assets->world_count};
    ps_level_options own = it.options;
    own.context = &it;
    own.warn = warn;
    own.opened = opened;
    own.inflated_ = own.inflated_ ? inflated : NULL;
    psi_map_begin(&it.map, &own);
    it.map.in_world = true;
    psi_room *start = load(&it, path);
    if (!start) psi_set_place(&it.map.error, path, 0);
    if (!start && error) *error = it.map.error;
    psi_map_free(&it.map);
    psi_names_free(&it.names);
    psi_names_free(&it.warnings);
    free(it.levels.items);
    return start;
}

const char *ps_assets_load_world(ps_assets *assets, const char *path,
                                 const ps_level_options *options, ps_error *error) {
    const psi_room *start = psi_load_world(assets, path, options, NULL, error);
    return start ? assets->room_names.list.items[start->number] : NULL;
}
