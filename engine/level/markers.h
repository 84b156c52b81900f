/* What a map says about its player. */
#ifndef PSI_LEVEL_MARKERS_H
#define PSI_LEVEL_MARKERS_H

#include "base/text.h"
#include "level/map.h"

/* The player's defaults suit the first, and its speeds are scaled no further than the second. */
enum { PSI_USUAL_TILE = 16, PSI_LARGEST_TILE = 256 };

/* Lists the map's objects as the scenery's markers, and warns of a player that cannot jump one of
 * its tiles. The map's instances must be in the room. */
bool psi_note_player_hints(psi_map *map, const ps_assets *assets, const psi_room *room);

/* The fields that make a player move among such tiles as it does among the usual ones, each as
 * " NAME=VALUE". */
void psi_write_player_speeds(psi_text *text, const ps_assets *assets, int32_t tile);

#endif
