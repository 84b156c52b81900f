/* Bounds on what one file can ask for, so that a short file cannot take minutes or gigabytes. */
#ifndef PSI_BUDGET_H
#define PSI_BUDGET_H

#include "physics/support.h"
#include "pixelstep/terrain.h"

/* The unit is about one column of 64 pixels. */
#define PSI_PAINT_BUDGET INT64_C(400000000)

/* For a map with all that it names: its trees, cells, objects and pixels. */
enum { PSI_MAP_MEMORY = 512 << 20 };

/* Takes bytes from what is left of PSI_MAP_MEMORY. */
bool psi_afford(int64_t *memory, int64_t bytes, ps_error *error);

bool psi_spend(int64_t *budget, int64_t cost, ps_error *error);

/* Checks a shape and spends what painting it inside `bounds` would cost. */
bool psi_spend_on_shape(int64_t *budget, const ps_shape *shape, ps_rect bounds, ps_error *error);

bool psi_paint_within(ps_terrain *terrain, ps_plane plane, ps_shape shape, int64_t *budget,
                      ps_error *error);

#endif
