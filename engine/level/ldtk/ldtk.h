/* What the parts of the LDtk reader share. */
#ifndef PSI_LEVEL_LDTK_LDTK_H
#define PSI_LEVEL_LDTK_LDTK_H

#include "level/map.h"

typedef struct {
    psi_map *map;
    psi_node root;
    json_t *index; /* of the project's definitions */
} psi_ldtk;

/* The entry of defs.KIND whose uid `user` has under `key`. */
psi_node psi_ldtk_definition(const psi_ldtk *ldtk, const char *kind, psi_node user,
                             const char *key);

typedef enum { PSI_LDTK_SOLID, PSI_LDTK_EMPTY, PSI_LDTK_ONEWAY, PSI_LDTK_LADDER } psi_ldtk_value;

/* What one of an IntGrid layer's values is, going by its name. */
psi_ldtk_value psi_ldtk_value_of(const psi_ldtk *ldtk, json_int_t layer_uid, json_int_t value);

/* Gives an entity the references and points among its fields. */
bool psi_read_ldtk_links(const psi_ldtk *ldtk, psi_map_object *object, int32_t grid_size);

bool psi_read_ldtk_layer(const psi_ldtk *ldtk, psi_node source);

/* cells.c. Gives the layer that was last read a grid; and, when all are read, finds the IntGrid
 * that each auto layer was made from. */
bool psi_read_ldtk_cells(const psi_ldtk *ldtk, psi_node source);
void psi_find_ldtk_sources(psi_map *map);

#endif
