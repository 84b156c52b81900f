/* A bound on the painting that one file can ask for, so that a short file cannot take minutes.
 * The unit is about one column of 64 pixels. */
#ifndef PSI_BUDGET_H
#define PSI_BUDGET_H

#include "physics/support.h"
#include "pixelstep/terrain.h"

#define PSI_PAINT_BUDGET INT64_C(400000000)

bool psi_spend(int64_t *budget, int64_t cost, ps_error *error);

/* Checks a shape and spends what painting it inside `bounds` would cost. */
bool psi_spend_on_shape(int64_t *budget, const ps_shape *shape, ps_rect bounds, ps_error *error);

bool psi_paint_within(ps_terrain *terrain, ps_plane plane, ps_shape shape, int64_t *budget,
                      ps_error *error);

#endif
