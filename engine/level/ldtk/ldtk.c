/* An LDtk project: its definitions, and its levels. */
#include "level/ldtk/ldtk.h"
#include "level/world/world.h"
#include "pixelstep/math.h"

#include <stdlib.h>
#include <string.h>

static const char *index_key(char key[64], const char *kind, json_int_t uid, json_int_t value) {
    snprintf(key, 64, "%s %lld %lld", kind, (long long)uid, (long long)value);
    return key;
}

static json_int_t whole(psi_node node, const char *key) {
    return (json_int_t)psi_get_number(node, key, -1);
}

psi_node psi_ldtk_definition(const psi_ldtk *ldtk, const char *kind, psi_node user,
                             const char *key) {
    char name[64];
    const bool named = psi_present(psi_member(user, key));
    return psi_node_of(
        ldtk->root,
        named ? json_object_get(ldtk->index, index_key(name, kind, whole(user, key), 0)) : NULL);
}

psi_ldtk_value psi_ldtk_value_of(const psi_ldtk *ldtk, json_int_t layer_uid, json_int_t value) {
    char name[64];
    return (psi_ldtk_value)json_integer_value(
        json_object_get(ldtk->index, index_key(name, "value", layer_uid, value)));
}

static bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
static bool is_letter(char letter) { return is_small((char)(letter | 32)); }

static bool begins_with(const char *name, const char *word) {
    for (; *name && *word; name++)
        if (is_letter(*name) && (*name | 32) != *word++) return false;
    return !*word;
}

/* So "deep_water" and "DeepWater" have "water", but "underwater_rock" does not. */
static bool has_word(const char *name, const char *word) {
    for (const char *at = name; *at && at < name + 128; at++) {
        const bool starts =
            at == name || !is_letter(at[-1]) || (is_small(at[-1]) && !is_small(*at));
        if (starts && is_letter(*at) && begins_with(at, word)) return true;
    }
    return false;
}

static bool name_has_any(const char *name, const char *const *words) {
    while (*words && !has_word(name, *words)) words++;
    return *words != NULL;
}

static psi_ldtk_value value_named(const char *name) {
    static const char *const empty[] = {"vine",    "rope",     "water", "lava",       "acid",
                                        "spike",   "hazard",   "empty", "background", "decor",
                                        "trigger", "nonsolid", NULL};
    static const char *const oneway[] = {"oneway", "jumpthr", "passthr", "semisolid", NULL};
    if (has_word(name, "ladder")) return PSI_LDTK_LADDER;
    if (name_has_any(name, oneway)) return PSI_LDTK_ONEWAY;
    const bool open =
        psi_same_word(name, "air") || psi_same_word(name, "sky") || psi_same_word(name, "bg");
    return open || name_has_any(name, empty) ? PSI_LDTK_EMPTY : PSI_LDTK_SOLID;
}

static bool add_to_index(const psi_ldtk *ldtk, const char *key, json_t *entry) {
    return json_object_set_new(ldtk->index, key, entry) == 0
               ? psi_map_charge_memory(ldtk->map, PSI_MEMBER_BYTES + PSI_VALUE_BYTES)
               : psi_no_memory(&ldtk->map->error);
}

/* What looking through a value's name for each word is worth; see PSI_MAP_MEMORY. */
enum { NAME_SEARCH_BYTES = 4096 };

static bool index_list(const psi_ldtk *ldtk, const char *kind, psi_node list) {
    char key[64];
    for (size_t i = 0; i < psi_length(list); i++) {
        const psi_node plan = psi_item(list, i), values = psi_member(plan, "intGridValues");
        const json_int_t uid = whole(plan, "uid");
        if (!add_to_index(ldtk, index_key(key, kind, uid, 0), json_incref((json_t *)plan.json)) ||
            !index_list(ldtk, "fields", psi_member(plan, "fieldDefs")))
            return false;
        for (size_t j = 0; j < psi_length(values); j++) {
            const psi_node value = psi_item(values, j);
            if (!psi_map_charge_memory(ldtk->map, NAME_SEARCH_BYTES) ||
                !add_to_index(ldtk, index_key(key, "value", uid, whole(value, "value")),
                              json_integer(value_named(psi_get_text(value, "identifier", "")))))
                return false;
        }
    }
    return true;
}

static bool index_definitions(const psi_ldtk *ldtk, const char *kind) {
    return index_list(ldtk, kind, psi_member(psi_member(ldtk->root, "defs"), kind));
}

/* A linear layout saves no places: its levels follow each other, with their tops or their left
 * sides in line. */
static bool list_world(psi_map *map, psi_node world, psi_level level, psi_levels *levels) {
    const psi_node list = psi_member(world, "levels");
    const char *layout = psi_get_text(world, "worldLayout", "");
    const bool across = strcmp(layout, "LinearHorizontal") == 0,
               down = strcmp(layout, "LinearVertical") == 0;
    const int32_t limit = PS_MAX_COORD / 4;
    for (size_t i = 0; i < psi_length(list); i++) {
        const psi_node source = level.source = psi_item(list, i);
        level.name = psi_get_text(source, "identifier", "");
        if (map->in_world && !across && !down) {
            level.x = psi_get_int(source, "worldX", -limit, limit, 0);
            level.y = psi_get_int(source, "worldY", -limit, limit, 0);
            level.depth = psi_get_int(source, "worldDepth", -limit, limit, 0);
        }
        if (!psi_add_level(map, levels, level)) return false;
        if (!map->in_world) continue;
        if (across) level.x += psi_get_int(source, "pxWid", 1, PS_MAX_ROOM_SIDE, 0);
        if (down) level.y += psi_get_int(source, "pxHei", 1, PS_MAX_ROOM_SIDE, 0);
        if (level.x > limit || level.y > limit)
            psi_node_error(source, PS_ERROR_LIMIT, "a world is limited to %d pixels a side", limit);
    }
    return psi_node_ok(world);
}

bool psi_list_ldtk_levels(psi_map *map, psi_node root, psi_levels *levels) {
    const psi_node worlds = psi_member(root, "worlds");
    bool ok = list_world(map, root, (psi_level){.file = root.file, .world_name = ""}, levels);
    for (size_t i = 0; ok && i < psi_length(worlds); i++) {
        const psi_node world = psi_item(worlds, i);
        ok = list_world(map, world,
                        (psi_level){.file = root.file,
                                    .world_name = psi_get_text(world, "identifier", ""),
                                    .world = (int32_t)i + 1},
                        levels);
    }
    return ok;
}

static psi_node pick_level(psi_map *map, psi_node root) {
    psi_levels levels = {0};
    const psi_level *level =
        psi_list_ldtk_levels(map, root, &levels) ? psi_pick_level(map, root, &levels) : NULL;
    const psi_node source = level ? level->source : psi_node_of(root, NULL);
    free(levels.items);
    return source;
}

static bool read_layer(const psi_ldtk *ldtk, psi_node source) {
    psi_map *map = ldtk->map;
    if (!psi_read_ldtk_layer(ldtk, source)) return false;
    if (!psi_length(psi_member(source, "entityInstances")))
        return strcmp(psi_get_text(source, "__type", ""), "Entities") == 0 ||
               psi_read_ldtk_cells(ldtk, source);
    const int32_t size = psi_get_int(source, "__gridSize", 1, PS_MAX_MASK_SIDE, 16);
    const psi_map_objects *objects = &map->layers.items[map->layers.count - 1].objects;
    for (size_t i = 0; i < objects->count; i++)
        if (!psi_read_ldtk_links(ldtk, &objects->items[i], size)) return false;
    return true;
}

static bool read_background(psi_map *map, psi_node root, psi_node level) {
    const char *path = psi_get_text(level, "bgRelPath", NULL);
    const psi_node place = psi_member(level, "__bgPos"), crop = psi_member(place, "cropRect");
    const psi_node scale = psi_member(place, "scale");
    if (!path || !psi_present(place)) return true;
    const psi_image *image = psi_map_image(map, root, path, 0);
    psi_map_layer *layer = image ? psi_map_add_layer(map, "background image") : NULL;
    if (!layer) return false;
    layer->art.offset = psi_get_pair(place, "topLeftPx");
    layer->art.repeat_x = layer->art.repeat_y =
        strcmp(psi_get_text(level, "bgPos", ""), "Repeat") == 0;
    const ps_rect part = {
        ps_round(psi_item_number(crop, 0, 0)), ps_round(psi_item_number(crop, 1, 0)),
        ps_round(psi_item_number(crop, 2, image->w)), ps_round(psi_item_number(crop, 3, image->h))};
    return psi_map_stamp_image(
        map, layer, image, part,
        (ps_vec){psi_item_number(scale, 0, 1), psi_item_number(scale, 1, 1)});
}

bool psi_read_ldtk(psi_map *map, psi_node root) {
    const bool indexed = map->ldtk_index != NULL;
    if (!indexed) map->ldtk_index = psi_map_new_properties(map);
    const psi_ldtk ldtk = {map, root, map->ldtk_index};
    if (!indexed && (!ldtk.index || !index_definitions(&ldtk, "tilesets") ||
                     !index_definitions(&ldtk, "layers") || !index_definitions(&ldtk, "entities")))
        return false;
    if (!map->level.json) map->level = pick_level(map, root);
    psi_node level = map->level;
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
    map->plain_terrain = true; /* until a layer has tiles */
    if (!psi_node_ok(root) || !read_background(map, root, level)) return false;
    const psi_node layers = psi_member(level, "layerInstances");
    for (size_t i = psi_length(layers); i-- > 0;) /* the file lists the front one first */
        if (!read_layer(&ldtk, psi_item(layers, i))) return psi_node_blame(layers);
    psi_find_ldtk_sources(map);
    return psi_node_ok(root);
}
