/* Finds the Tiled project that a map belongs to, and lists its custom types. */
#include "level/tiled/tiled.h"
#include "os/pack.h"

enum { MOST_FOLDERS_UP = 32 };

typedef struct {
    char first[PSI_PATH_SIZE / 2]; /* in the order of bytes */
    bool several;
} projects;

/* Nothing is kept of other entries, since a folder above the map may have very many. */
static bool note_project(void *context, const char *name) {
    projects *seen = context;
    if (*name == '.' || !psi_has_extension(name, ".tiled-project")) return true;
    seen->several = *seen->first != '\0';
    if (!seen->several || strcmp(name, seen->first) < 0)
        snprintf(seen->first, sizeof seen->first, "%s", name);
    return true;
}

/* The first project in the folder that `up` leads to from the map's. "" when there is none. */
static void look_in(psi_map *map, const char *folder, const char *up, char found[PSI_PATH_SIZE]) {
    projects seen = {0};
    /* A folder that cannot be read has no project for us. */
    if (!psi_read_folder(folder, note_project, &seen) || !*seen.first) return;
    snprintf(found, PSI_PATH_SIZE, "%s%s", up, seen.first);
    if (seen.several)
        psi_map_warn(map,
                     "of several Tiled projects, '%.200s' gives the classes; a property 'project' "
                     "on the map names another",
                     found);
}

/* The nearest, in the map's folder or above it, as a path from the map. */
static void search(psi_map *map, char found[PSI_PATH_SIZE]) {
    char up[3 * MOST_FOLDERS_UP + 2] = "", folder[PSI_PATH_SIZE], below[PSI_PATH_SIZE] = "";
    for (size_t i = 0; i < MOST_FOLDERS_UP && !*found; i++) {
        if (!psi_path_from(map->path, i ? up : ".", folder, NULL) || psi_same_file(folder, below))
            break;
        look_in(map, folder, up, found);
        memcpy(below, folder, sizeof below);
        memcpy(up + 3 * i, "../", 4);
    }
}

/* A pack has no folders to look in, so it keeps what was found beside the map. */
static void find(psi_map *map, char found[PSI_PATH_SIZE]) {
    char key[PSI_PATH_SIZE + 16];
    snprintf(key, sizeof key, "%s(project)", map->path);
    if (psi_packed(map->path, NULL)) {
        snprintf(found, PSI_PATH_SIZE, "%s", psi_packed(key, NULL) ? psi_packed(key, NULL) : "");
        return;
    }
    search(map, found);
    if (*found && map->options.inflated_)
        map->options.inflated_(map->options.context, key, found, strlen(found));
}

static const char *named_project(psi_node root) {
    const psi_node list = psi_member(root, "properties");
    for (size_t i = 0; i < psi_length(list); i++) {
        const char *path = psi_get_text(psi_item(list, i), "value", "");
        if (psi_same_word(psi_get_text(psi_item(list, i), "name", ""), "project") &&
            psi_has_extension(path, ".tiled-project"))
            return path;
    }
    return NULL;
}

static bool add_type(psi_tiled *tiled, const char *use, psi_node type) {
    char key[PSI_PROPERTY_NAME_SIZE];
    psi_property_name(use, psi_get_text(type, "name", ""), key);
    return psi_map_charge_memory(tiled->map, 4 * PSI_MEMBER_BYTES) &&
           (json_object_set_nocheck(tiled->types, key, (json_t *)type.json) == 0 ||
            psi_no_memory(&tiled->map->error));
}

/* A type that does not say what it is for, such as an enum, is for anything. */
static bool is_for(psi_node type, const char *use) {
    const psi_node uses = psi_member(type, "useAs");
    for (size_t i = 0; i < psi_length(uses); i++) {
        const char *listed = json_string_value(psi_item(uses, i).json);
        if (listed && strcmp(listed, use) == 0) return true;
    }
    return !json_is_array(uses.json);
}

static bool read_project(psi_tiled *tiled) {
    static const char *const uses[] = {"property", "map", "layer", "object", "tile"};
    psi_map *map = tiled->map;
    char found[PSI_PATH_SIZE] = "";
    const char *named = named_project(tiled->root);
    tiled->types = psi_map_new_properties(map);
    if (!tiled->types) return false;
    if (!named) find(map, found);
    if (!named && !*found) return true;
    tiled->project = psi_map_open(map, tiled->root, named ? named : found, "Tiled project");
    const psi_node types = psi_member(tiled->project, "propertyTypes");
    for (size_t i = 0; i < psi_length(types); i++)
        for (size_t j = 0; j < PSI_COUNT(uses); j++)
            if (is_for(psi_item(types, i), uses[j]) &&
                !add_type(tiled, uses[j], psi_item(types, i)))
                return false;
    return tiled->project.json;
}

psi_node psi_custom_type(psi_tiled *tiled, const char *use, const char *name) {
    char key[PSI_PROPERTY_NAME_SIZE];
    if (!*name || !psi_map_has_edition(tiled->map, 2) || !psi_node_ok(tiled->root) ||
        (!tiled->types && !read_project(tiled)) || !tiled->project.json)
        return psi_node_of(tiled->root, NULL);
    return psi_node_of(tiled->project,
                       json_object_get(tiled->types, psi_property_name(use, name, key)));
}
