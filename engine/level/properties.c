/* Custom properties, and what they say about colliding. */
#include "level/map.h"
#include "level/values.h"

#include <string.h>

json_t *psi_map_new_properties(psi_map *map) {
    return psi_map_charge_memory(map, PSI_OBJECT_BYTES) ? psi_map_keep(map, json_object()) : NULL;
}

bool psi_map_set_property(psi_map *map, json_t *properties, const char *name, const json_t *value) {
    if (!value || json_is_null(value)) return true;
    if (json_object_size(properties) == PSI_MAX_KEYS && !json_object_get(properties, name))
        return PSI_FAIL(&map->error, PS_ERROR_LIMIT,
                        "a layer, tile or object is limited to %d properties", PSI_MAX_KEYS);
    if (!json_is_object(value))
        return psi_map_charge_memory(map, 2 * PSI_MEMBER_BYTES + (int64_t)strlen(name)) &&
               (json_object_set_nocheck(properties, name, (json_t *)value) == 0 ||
                psi_no_memory(&map->error));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        char full[PSI_PROPERTY_NAME_SIZE];
        if (!psi_map_set_property(map, properties, psi_property_name(name, key, full), member))
            return false;
    }
    return true;
}

const char *psi_property_name(const char *owner, const char *member,
                              char full[PSI_PROPERTY_NAME_SIZE]) {
    snprintf(full, PSI_PROPERTY_NAME_SIZE, "%.120s%s%.120s", owner, *owner ? "." : "", member);
    return full;
}

const char *psi_member_name(const char *property) {
    const char *dot = strrchr(property, '.');
    return dot ? dot + 1 : property;
}

enum { COLLIDES, SOLID, ONEWAY, ONE_WAY, BY_ALPHA, LAYER, TRAITS };

static int32_t trait_named(const char *property) {
    static const char *const names[TRAITS] = {
        "collides", "solid", "oneway", "one_way", "collide_by_alpha", "collision_layer"};
    int32_t trait = 0;
    while (trait < TRAITS && !psi_same_word(names[trait], psi_member_name(property))) trait++;
    return trait;
}

bool psi_is_trait(const char *name) { return trait_named(name) != TRAITS; }

psi_traits psi_traits_of(psi_node properties) {
    psi_traits traits = PSI_NO_TRAITS;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)properties.json, key, value) {
        const int32_t trait = trait_named(key);
        if (trait == COLLIDES || trait == SOLID) traits.collides = (int8_t)psi_truth(value);
        if (trait == ONEWAY || trait == ONE_WAY) traits.oneway = (int8_t)psi_truth(value);
        if (trait == BY_ALPHA) traits.alpha = (int8_t)psi_truth(value);
        if (json_string_length(value) && psi_same_word(psi_member_name(key), "material"))
            traits.material_name = psi_name_in(value);
        if (trait == LAYER) traits.layer = (int8_t)psi_get_int(properties, key, 0, 7, 0);
    }
    return traits;
}

psi_traits psi_traits_over(psi_traits under, psi_traits over) {
    if (over.collides >= 0) under.collides = over.collides;
    if (over.oneway >= 0) under.oneway = over.oneway;
    if (over.alpha >= 0) under.alpha = over.alpha;
    if (over.layer >= 0) under.layer = over.layer;
    if (over.material >= 0) under.material = over.material;
    if (over.material_name) under.material_name = over.material_name;
    return under;
}
