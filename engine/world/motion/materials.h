/* What the fast path needs of materials.c. */
#ifndef PSI_WORLD_MOTION_MATERIALS_H
#define PSI_WORLD_MOTION_MATERIALS_H

#include "world/world.h"

/* The terrain's material at the middle of an instance's box. */
ps_material_id psi_terrain_medium(ps_world *world, psi_slot *slot);

#endif
