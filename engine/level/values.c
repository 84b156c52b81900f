/* A property's value as the text that a field is set from. */
#include "level/values.h"
#include "base/text.h"

#include <stdlib.h>

/* It is a string, which reads as the number; the name is hidden after the number's NUL. */
const json_t *psi_map_named_number(psi_map *map, int32_t number, const char *name) {
    char both[PSI_NUMBER_SIZE + PSI_MAX_TEXT];
    const int length = snprintf(both, sizeof both, "%d%c%.*s", number, 0, PSI_MAX_TEXT - 1, name);
    return psi_map_charge_memory(map, PSI_VALUE_BYTES + length)
               ? psi_map_keep(map, json_stringn_nocheck(both, (size_t)length))
               : NULL;
}

const char *psi_name_in(const json_t *string) {
    const char *text = json_string_value(string);
    return text && strlen(text) < json_string_length(string) ? text + strlen(text) + 1 : text;
}

const char *psi_value_text(const psi_variable *field, const json_t *value,
                           char buffer[PSI_NUMBER_SIZE]) {
    if (json_is_number(value)) return psi_format_number(json_number_value(value), buffer);
    if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
    const bool takes_names = field->type == PSI_TEXT || field->type == PSI_CHOICE ||
                             field->type == PSI_MASK || field->type == PSI_SPRITE ||
                             field->type == PSI_MATERIAL;
    return takes_names ? psi_name_in(value) : json_string_value(value);
}

bool psi_takes_items(const psi_kind *kind, const char *name) {
    char first[PSI_PROPERTY_NAME_SIZE], start[PSI_PROPERTY_NAME_SIZE];
    const int length = snprintf(first, sizeof first, "%.100s[", name);
    for (size_t i = 0; i < kind->variables.count; i++) {
        snprintf(start, sizeof start, "%.*s", length, kind->variables.items[i].name);
        if (psi_same_word(start, first)) return true;
    }
    return false;
}

const json_t *psi_list_as_one(psi_map *map, const psi_variable *field, const char *name,
                              const json_t *list) {
    const size_t count = json_array_size(list);
    if (field->type != PSI_TEXT) {
        if (count == 1 || field->type == PSI_ID) return json_array_get(list, 0);
        psi_set_error(&map->error, PS_ERROR_INPUT,
                      "the property '%.100s' is a list of %zu, and its field holds one value", name,
                      count);
        return NULL;
    }
    psi_text joined = {0};
    /* Past what any field holds, the rest would change nothing but the time taken. */
    for (size_t i = 0; i < count && joined.bytes.count <= PSI_MAX_TEXT; i++) {
        char buffer[PSI_NUMBER_SIZE];
        const json_t *item = json_array_get(list, i);
        const char *text = json_is_null(item) ? "" : psi_value_text(field, item, buffer);
        if (!text) {
            free(joined.bytes.items);
            return list;
        }
        psi_text_add(&joined, "%s%.*s", i ? "," : "", PSI_MAX_TEXT + 1, text);
    }
    char *text = psi_text_finish(&joined, &map->error);
    const json_t *one = text && psi_map_charge_memory(map, 16 * (int64_t)strlen(text))
                            ? psi_map_keep(map, json_string_nocheck(text))
                            : NULL;
    free(text);
    return one;
}
