/* What the parts of the Tiled reader share. */
#ifndef PSI_LEVEL_TILED_TILED_H
#define PSI_LEVEL_TILED_TILED_H

#include "level/map.h"

enum { PSI_MAX_CLASS_DEPTH = 16, PSI_EVERY_TILE = -1 };

typedef struct {
    int32_t number;     /* in the order read */
    uint32_t first_gid; /* 0 for one that only a template names */
    const json_t *definition;
    size_t first_tile, tile_count;
    ps_vec alignment; /* of tile objects, from 0 to 1 */
    bool keep_aspect;
    ps_vec offset;
} psi_tileset;

typedef struct {
    psi_map *map;
    psi_node root;
    psi_traits traits; /* of the whole map */
    PSI_ARRAY(psi_tileset) tilesets;
    size_t listed; /* the first so many are the map's own, by first gid; templates add the rest */
    ps_rect used;  /* in cells */

    PSI_ARRAY(psi_node) missing; /* the tilesets, tiles and layers whose files are gone */
    json_t *needs;               /* which of those each tile needs */

    json_t *types; /* the project's, by use and name; NULL until one is asked for */
    psi_node project;
    int32_t class_depth;
} psi_tiled;

/* tileset.c */

/* The image of a tileset, a tile or an image layer. NULL without an error when it has none. */
const psi_image *psi_tiled_image(psi_map *map, psi_node owner);

bool psi_read_tilesets(psi_tiled *tiled, psi_node list);

/* The tileset that a template's entry names, good until the next is read; or NULL. */
const psi_tileset *psi_template_tileset(psi_tiled *tiled, psi_node entry);

/* Turns a gid into a cell, and gives its tileset. With `only`, that one starts at `first_gid`. */
const psi_tileset *psi_resolve_gid(const psi_tiled *tiled, psi_node at, const psi_tileset *only,
                                   uint32_t first_gid, uint32_t *gid);

/* cells.c */
bool psi_read_cells(psi_tiled *tiled, psi_node source, psi_map_layer *layer);
/* Gives the number of bytes, which is less than the text's length. */
size_t psi_decode_base64(psi_node at, const char *text, uint8_t *bytes);

/* missing.c. When the map's error is that a file of `owner` is missing, drops it until a tile
 * needs the file. `set` is NULL when none does. */
bool psi_pass_over_missing(psi_tiled *tiled, psi_node owner, const psi_tileset *set, int64_t tile);
/* An animation needs the files of its frames. */
bool psi_note_missing_frames(psi_tiled *tiled, const psi_tileset *set);
/* Brings back the error, if a tile needs a missing file. */
void psi_blame_missing(const psi_tiled *tiled, const psi_tileset *set, int64_t tile);
void psi_warn_of_missing(const psi_tiled *tiled);

/* project.c. The project's class or enum for a use, such as "object"; it has no JSON when there is
 * none, or an error. */
psi_node psi_custom_type(psi_tiled *tiled, const char *use, const char *name);

/* objects.c. A layer of NULL reads a tile's collision shapes. */
bool psi_read_objects(psi_tiled *tiled, psi_node group, psi_map_layer *layer);

/* properties.c. Adds a node's properties to a flat object. `owner` is "", or the class property
 * that it is. */
bool psi_read_properties(psi_tiled *tiled, psi_node source, const char *owner, json_t *into);
/* Adds the members of a class that `into` does not have. */
bool psi_add_class_defaults(psi_tiled *tiled, const char *use, const char *name, json_t *into);
const char *psi_class_of(psi_node node);

#endif
