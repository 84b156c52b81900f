/* Tiled's custom properties: classes with their defaults, enums and lists. */
#include "level/tiled/tiled.h"
#include "level/values.h"

const char *psi_class_of(psi_node node) {
    const char *type = psi_get_text(node, "type", "");
    return *type ? type : psi_get_text(node, "class", "");
}

static bool read_property(psi_tiled *tiled, psi_node property, const char *name, json_t *into);

/* A map and a project spell it differently. */
static psi_node type_of(psi_tiled *tiled, psi_node property) {
    return psi_custom_type(
        tiled, "property",
        psi_get_text(property, "propertytype", psi_get_text(property, "propertyType", "")));
}

/* What is worked out once for a class, under one of these two letters and its address. */
enum { DEFAULTS = 'd', MEMBERS = 'm', KEY_SIZE = 32 };

static const char *key_for(char what, psi_node type, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%c%p", what, (const void *)type.json);
    return key;
}

static bool put(psi_tiled *tiled, json_t *object, const char *key, const json_t *value) {
    return psi_map_charge_memory(tiled->map, PSI_MEMBER_BYTES) &&
           (json_object_set_nocheck(object, key, (json_t *)value) == 0 ||
            psi_no_memory(&tiled->map->error));
}

/* A class's members as flat properties; or NULL. */
static const json_t *defaults_of(psi_tiled *tiled, psi_node type) {
    char key[KEY_SIZE];
    const json_t *known = json_object_get(tiled->types, key_for(DEFAULTS, type, key));
    if (known) return known;
    if (tiled->class_depth == PSI_MAX_CLASS_DEPTH) {
        psi_node_error(type, PS_ERROR_LIMIT,
                       "the class '%.100s' holds itself, or is nested past the limit of %d deep",
                       psi_get_text(type, "name", ""), PSI_MAX_CLASS_DEPTH);
        return NULL;
    }
    const psi_node members = psi_member(type, "members");
    json_t *defaults = psi_map_new_properties(tiled->map);
    json_t *by_name = defaults ? psi_map_new_properties(tiled->map) : NULL;
    bool ok = by_name != NULL;
    tiled->class_depth++;
    for (size_t i = 0; ok && i < psi_length(members); i++) {
        const psi_node member = psi_item(members, i);
        const char *name = psi_get_text(member, "name", "");
        ok = put(tiled, by_name, name, member.json) && read_property(tiled, member, name, defaults);
    }
    tiled->class_depth--;
    ok = ok && put(tiled, tiled->types, key, defaults) &&
         put(tiled, tiled->types, key_for(MEMBERS, type, key), by_name);
    return ok ? defaults : NULL;
}

/* What is there already comes from something nearer, and so it stays. */
static bool add_defaults(psi_tiled *tiled, psi_node type, const char *owner, json_t *into) {
    if (!psi_present(psi_member(type, "members"))) return psi_node_ok(type);
    const json_t *defaults = defaults_of(tiled, type);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)defaults, key, value) {
        char name[PSI_PROPERTY_NAME_SIZE];
        psi_property_name(owner, key, name);
        if (json_object_get(into, name) ? !psi_map_charge_memory(tiled->map, PSI_MEMBER_BYTES)
                                        : !psi_map_set_property(tiled->map, into, name, value))
            return false;
    }
    return defaults != NULL;
}

bool psi_add_class_defaults(psi_tiled *tiled, const char *use, const char *name, json_t *into) {
    return add_defaults(tiled, psi_custom_type(tiled, use, name), "", into);
}

/* An enum that is saved as a number gains its name. Null leaves an error. */
static const json_t *with_enum_name(psi_tiled *tiled, psi_node type, const json_t *value) {
    if (strcmp(psi_get_text(type, "storageType", ""), "int") != 0 ||
        psi_get_bool(type, "valuesAsFlags", false))
        return value;
    int32_t number = -1;
    if (json_is_integer(value)) number = psi_floor(json_number_value(value));
    if (json_is_string(value))
        psi_parse_int(json_string_value(value), "", 0, PS_MAX_COORD, &number, NULL);
    const char *name = json_string_value(psi_item(psi_member(type, "values"), (size_t)number).json);
    return name ? psi_map_named_number(tiled->map, number, name) : value;
}

/* Its items are written like properties with no names. They become plain values, and a class
 * becomes an object of those. */
static bool read_list(psi_tiled *tiled, psi_node items, const char *name, json_t *into) {
    psi_map *map = tiled->map;
    json_t *list = psi_map_keep(map, json_array());
    for (size_t i = 0; list && i < psi_length(items); i++) {
        const psi_node item = psi_item(items, i);
        json_t *flat = psi_map_new_properties(map);
        if (!flat || !read_property(tiled, item, "", flat)) return false;
        const json_t *plain = json_is_object(item.json) ? json_object_get(flat, "") : item.json;
        if (json_array_append(list, plain ? (json_t *)plain : flat) != 0)
            return psi_no_memory(&map->error);
    }
    return list && psi_map_set_property(map, into, name, list);
}

/* In JSON a class's value is a bare object, so the class gives the types of its members. */
static bool read_value(psi_tiled *tiled, psi_node value, psi_node type, const char *name,
                       json_t *into) {
    if (!add_defaults(tiled, type, name, into)) return false;
    if (json_is_array(value.json) && psi_map_has_edition(tiled->map, 2))
        return read_list(tiled, value, name, into);
    if (!json_is_object(value.json))
        return psi_map_set_property(tiled->map, into, name,
                                    with_enum_name(tiled, type, value.json)) &&
               psi_node_ok(value);
    char known[KEY_SIZE], full[PSI_PROPERTY_NAME_SIZE];
    const psi_node members =
        psi_node_of(type, json_object_get(tiled->types, key_for(MEMBERS, type, known)));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value.json, key, member) {
        if (!read_value(tiled, psi_node_of(value, member), type_of(tiled, psi_member(members, key)),
                        psi_property_name(name, key, full), into))
            return false;
    }
    return true;
}

static bool read_property(psi_tiled *tiled, psi_node property, const char *name, json_t *into) {
    const psi_node value = psi_member(property, "value"), items = psi_member(property, "items");
    if (items.json && psi_map_has_edition(tiled->map, 2))
        return read_list(tiled, items, name, into);
    return read_value(tiled, value, type_of(tiled, property), name, into) &&
           psi_read_properties(tiled, property, name, into);
}

bool psi_read_properties(psi_tiled *tiled, psi_node source, const char *owner, json_t *into) {
    const psi_node list = psi_member(source, "properties");
    if (json_is_object(list.json)) /* as before Tiled 1.2 */
        return psi_map_set_property(tiled->map, into, owner, list.json);
    for (size_t i = 0; i < psi_length(list); i++) {
        const psi_node property = psi_item(list, i);
        char name[PSI_PROPERTY_NAME_SIZE];
        psi_property_name(owner, psi_get_text(property, "name", ""), name);
        if (!read_property(tiled, property, name, into)) return false;
    }
    return true;
}
