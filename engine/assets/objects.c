/* The objects that editors placed, and the keys by which maps refer to them. */
#include "assets/assets.h"

int32_t psi_add_object(ps_assets *assets, const char *id, ps_error *error) {
    if (assets->objects.count == PSI_MAX_OBJECTS) {
        psi_set_error(error, PS_ERROR_LIMIT, "a game's maps are limited to %d objects",
                      PSI_MAX_OBJECTS);
        return 0;
    }
    psi_value kept = {.text = id};
    if (!psi_keep_text(assets, &kept, error)) return 0;
    const psi_editor_object object = {.id = kept.text, .room = -1, .placement = -1};
    return PSI_PUSH(assets->objects, object, error) ? (int32_t)assets->objects.count : 0;
}

int32_t psi_object_keyed(const ps_assets *assets, const char *key) {
    const int32_t number = psi_names_find(&assets->object_keys, key);
    return number < 0 ? 0 : assets->keyed.items[number];
}

bool psi_key_object(ps_assets *assets, const char *key, int32_t reference, ps_error *error) {
    if (!PSI_RESERVE(assets->keyed, assets->keyed.count + 1, error)) return false;
    const int32_t number = psi_names_add(&assets->object_keys, key, error);
    if (number < 0) return false;
    assets->keyed.count = assets->object_keys.list.count;
    assets->keyed.items[number] = reference;
    return true;
}
