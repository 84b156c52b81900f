/* What the parts of the Tiled reader share. */
#ifndef PSI_TILED_H
#define PSI_TILED_H

#include "level/map.h"

typedef struct {
    uint32_t first_gid; /* 0 for one that only a template names */
    const json_t *definition;
    size_t first_tile, tile_count;
    ps_vec alignment; /* of tile objects, from 0 to 1 */
    bool keep_aspect;
    ps_vec offset;
} psi_tileset;

typedef struct {
    psi_map *map;
    PSI_ARRAY(psi_tileset) tilesets;
    bool infinite;
    ps_rect used; /* in cells */
} psi_tiled;

/* tileset.c. `entry` is the tileset or names its file. Gives its index, or -1. */
int32_t psi_read_tileset(psi_tiled *tiled, psi_node entry, bool for_template);

/* Turns a gid into a cell, and gives its tileset. With `only`, that one starts at `first_gid`. */
const psi_tileset *psi_resolve_gid(const psi_tiled *tiled, psi_node at, const psi_tileset *only,
                                   uint32_t first_gid, uint32_t *gid);

/* The image of a tileset, a tile or an image layer. NULL without an error when it has none. */
const psi_image *psi_tiled_image(psi_map *map, psi_node owner);

/* tiled_data.c */
bool psi_read_cells(psi_tiled *tiled, psi_node source, psi_map_layer *layer);

/* tiled_objects.c. A layer of NULL reads a tile's collision shapes. */
bool psi_read_objects(psi_tiled *tiled, psi_node group, psi_map_layer *layer);

/* Adds a node's properties to a flat object; the members of a class go in under their own names. */
bool psi_flatten_properties(psi_node owner, json_t *into);
bool psi_flatten_value(psi_node at, const char *name, const json_t *value, json_t *into);
const char *psi_class_of(psi_node node);

#endif
