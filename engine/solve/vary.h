/* Giving a field another value throughout a game, for a sweep. */
#ifndef PSI_SOLVE_VARY_H
#define PSI_SOLVE_VARY_H

#include "scene/scene.h"

/* A field of a type and its children, or only of those instances that have one name. */
typedef struct {
    int32_t name; /* or -1 */
    const ps_type *type;
    const psi_variable *variable;
} psi_varied;

/* Reads "NAME.field" or "TYPE.field". */
bool psi_find_varied(const ps_assets *assets, const char *text, psi_varied *varied,
                     ps_error *error);

/* Makes a value the field's default, and puts it in place of what rooms give the field. The assets
 * must have no world yet. */
bool psi_vary(ps_assets *assets, const psi_varied *varied, const char *value, ps_error *error);

/* Whether the world has such an instance, and none of them has kept the value. */
bool psi_is_overwritten(ps_world *world, const psi_varied *varied, const char *value);

#endif
