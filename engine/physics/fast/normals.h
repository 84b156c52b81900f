/* Normals from a patch of pixels that has been read once, with psi_normal's results to the bit. */
#ifndef PSI_PHYSICS_FAST_NORMALS_H
#define PSI_PHYSICS_FAST_NORMALS_H

#include "physics/mover.h"

enum { PSI_PATCH_SIDE = 64, PSI_PATCH_LEEWAY = PSI_PATCH_SIDE / 2 - 1 - PSI_NORMAL_REACH };

typedef struct {
    psi_ivec corner;
    uint64_t columns[PSI_PATCH_SIDE];
} psi_pixel_patch;

/* It then serves the pixels that are within PSI_PATCH_LEEWAY of `middle` on both axes. */
void psi_patch_read(psi_pixel_patch *patch, const ps_terrain *terrain, uint32_t layers,
                    psi_ivec middle);
void psi_patch_add(psi_pixel_patch *patch, const ps_mask *mask, int32_t x, int32_t y);

/* `seen` may be NULL. Otherwise it grows to hold all the pixels that are looked at. */
ps_vec psi_patch_normal(const psi_pixel_patch *patch, psi_ivec pixel, psi_ivec way, ps_rect *seen);

#endif
