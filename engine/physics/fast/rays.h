/* Rays and normals on terrain, with the plain ones' results to the bit. */
#ifndef PSI_PHYSICS_FAST_RAYS_H
#define PSI_PHYSICS_FAST_RAYS_H

#include "physics/ray.h"

/* psi_cast_ray, which crosses each empty rectangle in one step. */
bool psi_fast_ray(const ps_terrain *terrain, uint32_t layers, ps_vec from, ps_vec to,
                  psi_ray_hit *hit);

/* psi_normal, which reads the terrain once. */
ps_vec psi_fast_normal(const ps_terrain *terrain, uint32_t layers, psi_ivec pixel, psi_ivec way);

#endif
