/* Scaling and turning a mask by its outline, in place of pixel by pixel. */
#ifndef PSI_PHYSICS_FAST_TRANSFORM_H
#define PSI_PHYSICS_FAST_TRANSFORM_H

#include "physics/mask.h"

enum { PSI_SMALL_MASK_SIDE = 256 };

typedef struct {
    ps_mask mask;
    uint64_t bits[PSI_SMALL_MASK_SIDE * PSI_SMALL_MASK_SIDE / 64];
} psi_small_mask;

/* Gives the result of ps_mask_transform to the bit, or declines one that is large or much scaled.
 * It allocates nothing. */
bool psi_fast_transform(const ps_mask *mask, double xscale, double yscale, double degrees,
                        psi_small_mask *result);

#endif
