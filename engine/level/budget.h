/* Bounds on what one file can ask for, so that a short file cannot take minutes or gigabytes. */
#ifndef PSI_LEVEL_BUDGET_H
#define PSI_LEVEL_BUDGET_H

#include "base/names.h"
#include "base/support.h"
#include "pixelstep/material.h"
#include "pixelstep/world.h"

/* The unit is about one column of 64 pixels. */
#define PSI_PAINT_BUDGET INT64_C(400000000)

/* For a map with all that it names: its trees, cells, objects and pixels. It bounds time as well,
 * so what is read and dropped counts too, and what is slow to read counts for more. */
enum { PSI_MAP_MEMORY = 512 << 20 };

/* Takes bytes from what is left of PSI_MAP_MEMORY. */
bool psi_charge_memory(int64_t *memory, int64_t bytes, ps_error *error);

bool psi_spend(int64_t *budget, int64_t cost, ps_error *error);

/* Checks a shape and spends what painting it inside `bounds` would cost. */
bool psi_spend_on_shape(int64_t *budget, const ps_shape *shape, ps_rect bounds, ps_error *error);

/* Makes an instance's scaled or turned mask, so that one past the limits is found while its place
 * in the file is known. A world makes each once, so `paid` lists those that cost no more. */
bool psi_spend_on_instance(int64_t *budget, const ps_assets *assets, const ps_instance *self,
                           psi_names *paid, ps_error *error);

bool psi_paint_within(ps_terrain *terrain, ps_plane plane, ps_shape shape, int64_t *budget,
                      ps_error *error);
bool psi_paint_material_within(ps_terrain *terrain, ps_material_id material, ps_shape shape,
                               int64_t *budget, ps_error *error);

#endif
