/* Rays on terrain, with the plain one's results to the bit. */
#ifndef PSI_PHYSICS_FAST_RAYS_H
#define PSI_PHYSICS_FAST_RAYS_H

#include "physics/ray.h"

/* psi_cast_ray, which crosses each empty rectangle in one step. */
bool psi_fast_ray(const ps_terrain *terrain, uint32_t layers, ps_vec from, ps_vec to,
                  psi_ray_hit *hit);

#endif
