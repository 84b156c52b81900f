/* The maps of a Tiled .world file: those that it lists, and those that its patterns match. */
#include "level/world/world.h"

static const char *keep_text(psi_map *map, const char *text) {
    return psi_map_charge_memory(map, PSI_VALUE_BYTES + (int64_t)strlen(text))
               ? json_string_value(psi_map_keep(map, json_string_nocheck(text)))
               : NULL;
}

/* A room is called after its file. Where two files share a name, the folder tells them apart. */
static bool add_map(psi_map *map, psi_node entry, psi_names *seen, psi_levels *levels) {
    const char *written = psi_get_text(entry, "fileName", "");
    char path[PSI_PATH_SIZE], name[PSI_PATH_SIZE];
    if (!*written) return PSI_NODE_FAIL(entry, PS_ERROR_INPUT, "a map has no fileName");
    if (!psi_path_from(entry.file, written, path, &map->error)) return false;
    if (psi_names_find(seen, path) >= 0) return true; /* Tiled goes by the first */
    psi_swap_extension(psi_file_name(path), "", name);
    const int32_t limit = PS_MAX_COORD / 4;
    psi_level level = {.name = keep_text(map, name),
                       .file = keep_text(map, path),
                       .source = entry,
                       .x = psi_get_int(entry, "x", -limit, limit, 0),
                       .y = psi_get_int(entry, "y", -limit, limit, 0)};
    snprintf(name, sizeof name, "%.*s", psi_max((int32_t)(psi_file_name(written) - written) - 1, 0),
             written);
    level.world_name = keep_text(map, name);
    return psi_names_add(seen, path, &map->error) >= 0 && psi_add_level(map, levels, level);
}

bool psi_list_tiled_maps(psi_map *map, psi_node root, psi_levels *levels) {
    const psi_node listed = psi_member(root, "maps");
    if (!psi_present(listed) && !psi_present(psi_member(root, "patterns")))
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT,
                             "this is not an LDtk project or a Tiled world: it lists no maps");
    const psi_node matched = psi_node_of(root, psi_match_patterns(map, root));
    psi_names seen = {0};
    bool ok = matched.json != NULL;
    for (size_t i = 0; ok && i < psi_length(listed); i++)
        ok = add_map(map, psi_item(listed, i), &seen, levels);
    for (size_t i = 0; ok && i < psi_length(matched); i++)
        ok = add_map(map, psi_item(matched, i), &seen, levels);
    psi_names_free(&seen);
    return ok && (levels->count ||
                  PSI_NODE_FAIL(root, PS_ERROR_INPUT,
                                "the world lists no map, and no file beside it matches a pattern"));
}
