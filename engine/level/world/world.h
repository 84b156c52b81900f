/* The levels of an LDtk project or a Tiled world, as rooms that lie side by side. */
#ifndef PSI_LEVEL_WORLD_WORLD_H
#define PSI_LEVEL_WORLD_WORLD_H

#include "level/map.h"

enum { PSI_MAX_LEVELS = 4096 };

/* One level, as the world's file lists it. */
typedef struct {
    const char *name, *file; /* the map owns them */
    const char *world_name;  /* one of several LDtk worlds, or a Tiled map's folder; or "" */
    psi_node source;         /* in LDtk, the level itself */
    int32_t world;           /* counts from 0 within the file */
    int32_t x, y, depth;
} psi_level;

typedef PSI_ARRAY(psi_level) psi_levels;

bool psi_is_world_file(const char *path);

/* Adds a room for each level, and gives the one to start in; or NULL. A scene passes its own room,
 * still empty, as `first`: its levels then take their names from any rooms that have them. */
psi_room *psi_load_world(ps_assets *assets, const char *path, const ps_level_options *options,
                         psi_room *first, ps_error *error);

bool psi_add_level(psi_map *map, psi_levels *levels, psi_level level);
/* The one that options.level names, or else the first; NULL, with an error, when there is none. */
const psi_level *psi_pick_level(psi_map *map, psi_node root, const psi_levels *levels);

bool psi_list_ldtk_levels(psi_map *map, psi_node root, psi_levels *levels);
bool psi_list_tiled_maps(psi_map *map, psi_node root, psi_levels *levels);

/* patterns.c: the files beside a Tiled world that its patterns match, as a list like its `maps`.
 * The map owns it. NULL on failure. */
const json_t *psi_match_patterns(psi_map *map, psi_node root);

/* borders.c: gives each of these rooms the terrain of its neighbours that lies just outside it. */
bool psi_add_borders(psi_room *const *rooms, size_t count, ps_error *error);

#endif
