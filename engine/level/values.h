/* A property's value as the text that a field is set from. */
#ifndef PSI_LEVEL_VALUES_H
#define PSI_LEVEL_VALUES_H

#include "base/number.h"
#include "level/map.h"

/* An enum's value, which is its name to a field that takes names and its number to any other. The
 * map owns it. NULL on failure. */
const json_t *psi_map_named_number(psi_map *map, int32_t number, const char *name);

/* A string's text, or the name of one of those. */
const char *psi_name_in(const json_t *string);

/* NULL for a value that is not plain, such as a list. */
const char *psi_value_text(const psi_variable *field, const json_t *value,
                           char buffer[PSI_NUMBER_SIZE]);

/* Whether there are fields for a list's items: NAME[0], or NAME[0].MEMBER for a list of classes. */
bool psi_takes_items(const psi_kind *kind, const char *name);

/* What a list gives one field: to text, its items with commas between them; to an id, its first; to
 * any other, its only item. NULL on failure. */
const json_t *psi_list_as_one(psi_map *map, const psi_variable *field, const char *name,
                              const json_t *list);

#endif
