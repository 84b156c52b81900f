/* The fields of LDtk's entities that hold references and points. */
#include "level/ldtk/ldtk.h"

#include <string.h>

static bool is_type(psi_node field, const char *type) {
    const char *full = psi_get_text(field, "__type", "");
    const size_t skip = strncmp(full, "Array<", 6) == 0 ? 6 : 0, length = strlen(type);
    return strncmp(full + skip, type, length) == 0 && full[skip + length] == (skip ? '>' : '\0');
}

/* A value that is not a list is its own only item. */
static size_t item_count(psi_node value) {
    return json_is_array(value.json) ? psi_length(value) : psi_present(value);
}

static psi_node item_of(psi_node value, size_t index) {
    return json_is_array(value.json) ? psi_item(value, index) : value;
}

static bool add_link(psi_map *map, psi_map_link link) {
    return psi_map_charge_memory(map, 2 * sizeof link) && PSI_PUSH(map->links, link, &map->error);
}

static bool read_references(psi_map *map, psi_node value, psi_map_link link) {
    const char *own_level = psi_get_text(map->level, "iid", "");
    for (size_t i = 0; i < item_count(value); i++) {
        const psi_node item = item_of(value, i);
        link.item = (int32_t)i;
        link.target = psi_get_text(item, "entityIid", NULL);
        link.elsewhere = strcmp(psi_get_text(item, "levelIid", own_level), own_level) != 0;
        if (link.target && !add_link(map, link)) return false;
    }
    return true;
}

static ps_vec middle_of_cell(double x, double y, int32_t size) {
    return (ps_vec){(x + 0.5) * size, (y + 0.5) * size};
}

static bool read_points(psi_map *map, psi_node value, int32_t size, psi_map_link link) {
    link.first_point = map->points.count;
    for (size_t i = 0; i < item_count(value); i++) {
        const psi_node item = item_of(value, i);
        const ps_vec point =
            middle_of_cell(psi_get_number(item, "cx", 0), psi_get_number(item, "cy", 0), size);
        if (psi_present(item) && !PSI_PUSH(map->points, point, &map->error)) return false;
    }
    link.point_count = map->points.count - link.first_point;
    return !link.point_count || add_link(map, link);
}

bool psi_read_ldtk_links(const psi_ldtk *ldtk, psi_map_object *object, int32_t grid_size) {
    psi_map *map = ldtk->map;
    const psi_node fields = psi_member(object->source, "fieldInstances");
    const psi_node at = psi_member(object->source, "px");
    object->first_link = map->links.count;
    for (size_t i = 0; i < psi_length(fields); i++) {
        const psi_node field = psi_item(fields, i), value = psi_member(field, "__value");
        psi_map_link link = {.field = psi_get_text(field, "__identifier", "")};
        if (is_type(field, "EntityRef") && !read_references(map, value, link)) return false;
        if (!is_type(field, "Point")) continue;
        const psi_node plan = psi_ldtk_definition(ldtk, "fields", field, "defUid");
        const ps_vec pivot = psi_get_pair(object->source, "__pivot");
        link.closed = strcmp(psi_get_text(plan, "editorDisplayMode", ""), "PointPathLoop") == 0;
        /* The editor snaps an entity's pivot to the same place in a cell. */
        link.start = middle_of_cell(psi_item_number(at, 0, 0) / grid_size - pivot.x,
                                    psi_item_number(at, 1, 0) / grid_size - pivot.y, grid_size);
        if (!read_points(map, value, grid_size, link)) return false;
    }
    object->link_count = map->links.count - object->first_link;
    return psi_node_ok(fields);
}
