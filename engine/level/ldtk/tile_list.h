/* An LDtk layer's list of tiles. These lists are most of a project, and as trees they would take
 * thirty times the time and memory of their numbers, so each is made one string before parsing. */
#ifndef PSI_LEVEL_LDTK_TILE_LIST_H
#define PSI_LEVEL_LDTK_TILE_LIST_H

#include "level/tree.h"

/* Rewrites JSON in place. A list that is not as LDtk writes it is left alone. */
void psi_fold_tile_lists(char *text);

typedef struct {
    ps_vec at, from; /* in its layer, and in its tileset's image */
    int32_t flips;
    double alpha;
} psi_listed_tile;

/* Start it with only `list`. */
typedef struct {
    psi_node list;
    size_t next;
} psi_tile_cursor;

static inline bool psi_lists_tiles(psi_node list) {
    return psi_length(list) || json_string_length(list.json);
}

/* False at the end, or with an error at the list. */
bool psi_next_listed_tile(psi_tile_cursor *cursor, psi_listed_tile *tile);

#endif
