/* A map's objects by their ids in the editor, and the fields that refer to them. A reference is
 * noted where it is met, and resolved by psi_map_finish once every level of the file is known. */
#ifndef PSI_LEVEL_REFERENCES_H
#define PSI_LEVEL_REFERENCES_H

#include "level/map.h"

/* An object that is being placed. */
typedef struct {
    psi_map *map;
    ps_assets *assets;
    psi_room *room;
    const psi_map_object *object;
    psi_affine offset; /* of its layer */
    ps_rect box;
    int32_t reference; /* to it; 0 when the editor gave it no id */
} psi_placing;

/* Adds the object to the assets, and fills `reference` in. */
bool psi_define_object(psi_placing *it);
/* Makes the room's last placement the object's. */
void psi_own_placement(const psi_placing *it);

/* Sets a field of the room's last placement from an id, a name, or either after "ROOM/". */
bool psi_refer_by_property(const psi_placing *it, const psi_variable *field, const json_t *value);

/* Sets the fields that an LDtk entity's references and points name, and checks the references that
 * name none. `kind` is that of the room's last placement, or NULL when the object spawns nothing.
 */
bool psi_refer_by_links(const psi_placing *it, const psi_kind *kind);

/* Whether psi_refer_by_links has seen to a property. */
bool psi_is_linked(const psi_placing *it, const psi_kind *kind, const char *property);

/* Its first reference into another level, or NULL. */
const psi_map_link *psi_link_elsewhere(const psi_placing *it);
bool psi_refer_by_link(const psi_placing *it, const psi_variable *field, const psi_map_link *link);

/* Resolves the references that have been noted. Rooms from `first_room` on are this file's. */
bool psi_resolve_references(psi_map *map, ps_assets *assets, int32_t first_room);

#endif
