/* What a map says about its player: where it might start, and how large its jumps have to be. */
#include "level/markers.h"
#include "base/number.h"
#include "level/words.h"
#include "pixelstep/objects.h"

#include <stdlib.h>

#define PLAYER_WORDS "player", "hero", "mainplayer", "playerstart", "playerspawn", "playerpos"
#define START_WORDS "start", "starting", "startpoint", "startpos", "startposition", "begin"
#define SPAWN_WORDS "spawn", "spawns", "spawnpoint", "spawnpoints", "respawn"
#define ENTRANCE_WORDS "entry", "entrance", "entrypoint", "main"

static bool is_called(const psi_map_object *object, const char *const *words) {
    return psi_has_listed_word(object->name, words) ||
           psi_has_listed_word(object->class_name, words);
}

/* In "boulder spawn" or "player trap", the other word says what it is. */
static bool names_something_else(const char *name) {
    static const char *const neutral[] = {
        PLAYER_WORDS, START_WORDS, SPAWN_WORDS, ENTRANCE_WORDS, "point",   "points",
        "position",   "pos",       "location",  "marker",       "area",    "zone",
        "level",      "map",       "room",      "game",         "default", "initial",
        "first",      "the",       "p",         "door",         "object",  "objects",
        "layer",      "entity",    "character", "char",         "one",     NULL};
    return psi_count_words(name, neutral).others > 0;
}

static bool says_only(const char *name, const char *const *words) {
    return psi_has_listed_word(name, words) && !names_something_else(name);
}

static psi_start_rank rank_of(const psi_map_object *object, bool on_spawn_layer) {
    static const char *const player[] = {PLAYER_WORDS, NULL}, *const start[] = {START_WORDS, NULL};
    static const char *const spawn[] = {SPAWN_WORDS, NULL}, *const enemy[] = {"enemy", NULL};
    static const char *const entrance[] = {ENTRANCE_WORDS, NULL};
    const bool starts = is_called(object, start), spawns = is_called(object, spawn);
    if (is_called(object, enemy)) return PSI_NO_START;
    if (says_only(object->name, player) || says_only(object->class_name, player))
        return starts || spawns ? PSI_PLAYERS_START : PSI_PLAYER_MARKER;
    /* The class start with the name west is one of several starts. */
    if (names_something_else(object->name) || names_something_else(object->class_name))
        return says_only(object->class_name, start) || says_only(object->name, start) ||
                       says_only(object->name, spawn) || is_called(object, player)
                   ? PSI_POSSIBLE_START
                   : PSI_NO_START;
    /* A spawner with no name may say in its properties what it makes. */
    if (starts || (spawns && !json_object_size(object->properties))) return PSI_PLAIN_START;
    if (is_called(object, entrance)) return PSI_ENTRANCE;
    return spawns || on_spawn_layer ? PSI_POSSIBLE_START : PSI_NO_START;
}

static bool note_markers(psi_map *map, const psi_map_layer *layer) {
    static const char *const spawn[] = {PLAYER_WORDS, START_WORDS, SPAWN_WORDS, NULL};
    const bool on_spawn_layer = says_only(layer->name, spawn);
    const psi_affine offset = psi_affine_at(layer->art.offset.x, layer->art.offset.y);
    for (size_t i = 0; i < layer->objects.count; i++) {
        const psi_map_object *object = &layer->objects.items[i];
        if (!object->properties) continue; /* it is one of a layer's tiles */
        /* What looking through its names is worth; see PSI_MAP_MEMORY. */
        const size_t letters = strlen(object->name) + strlen(object->class_name);
        if (!psi_map_charge_memory(map, 8 * (int64_t)(letters < 256 ? letters : 256))) return false;
        const ps_rect box =
            psi_affine_bounds(psi_affine_then(object->place, offset), object->w, object->h);
        psi_marker marker = {.x = box.x + box.w / 2, .y = box.y + box.h};
        marker.rank = rank_of(object, on_spawn_layer);
        if (!letters && marker.rank == PSI_NO_START) continue;
        snprintf(marker.name, sizeof marker.name, "%s",
                 *object->name         ? object->name
                 : *object->class_name ? object->class_name
                                       : layer->name);
        if (!psi_map_charge_memory(map, 2 * sizeof marker) ||
            !PSI_PUSH(map->scenery.markers, marker, &map->error))
            return false;
    }
    return true;
}

void psi_write_player_speeds(psi_text *text, const ps_assets *assets, int32_t tile) {
    static const char *const lengths[] = {"gravity", "max_fall",   "run",       "acceleration",
                                          "jump",    "wall_slide", "wall_jump", "ladder_speed"};
    const psi_kind *kind = psi_kind_of(assets, &ps_player_type);
    const double scale = (double)tile / PSI_USUAL_TILE;
    /* Hand-drawn slopes miss their tiles' corners by more when the tiles are large. */
    if (scale >= 2) psi_text_add(text, " climb=%d", psi_floor(scale) + 2);
    for (size_t i = 0; scale != 1 && i < PSI_COUNT(lengths); i++) {
        char number[PSI_NUMBER_SIZE];
        const double usual =
            psi_read(NULL, kind->defaults, psi_variable_named(kind, lengths[i], NULL)).number;
        psi_text_add(text, " %s=%s", lengths[i], psi_format_rounded(usual * scale, 1000, number));
    }
}

static bool has_usual_jump(const psi_room *room, const psi_placement *placement) {
    static const char *const fields[] = {"jump", "gravity", "air_jumps", "four_way", NULL};
    for (size_t i = 0; i < placement->assignment_count; i++) {
        const psi_assignment *given = &room->assignments.items[placement->first_assignment + i];
        if (psi_find_word(fields, given->variable->name) >= 0) return false;
    }
    return placement->kind->type == &ps_player_type;
}

static bool warn_of_low_jump(psi_map *map, const ps_assets *assets, const psi_room *room) {
    enum { USUAL_JUMP = 57 };
    const int32_t tile = map->scenery.cell_h;
    size_t i = 0;
    while (i < room->placements.count && !has_usual_jump(room, &room->placements.items[i])) i++;
    if (tile <= USUAL_JUMP || i == room->placements.count) return true;
    psi_text text = {0};
    psi_write_player_speeds(&text, assets, psi_min(tile, PSI_LARGEST_TILE));
    char *speeds = psi_text_finish(&text, &map->error);
    if (!speeds) return false;
    psi_map_warn(map,
                 "the player jumps %d px, which is less than one tile of %d px. To suit these "
                 "tiles, give it the properties%s",
                 USUAL_JUMP, tile, speeds);
    free(speeds);
    return true;
}

bool psi_note_player_hints(psi_map *map, const ps_assets *assets, const psi_room *room) {
    for (size_t i = 0; i < map->layers.count; i++)
        if (!note_markers(map, &map->layers.items[i])) return false;
    return warn_of_low_jump(map, assets, room);
}
