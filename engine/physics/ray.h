/* Walks a ray over pixels. */
#ifndef PSI_PHYSICS_RAY_H
#define PSI_PHYSICS_RAY_H

#include "physics/mover.h"

#include <math.h>

typedef struct {
    ps_vec from, delta;
    psi_ivec signs; /* of a step on each axis */
    double end;     /* the share of the way beyond which there is nothing to meet */
} psi_ray;

typedef struct {
    double share;   /* of the way from the start to the end */
    psi_ivec pixel; /* the solid one */
    psi_ivec way;   /* the step into it; zero when the ray starts there */
} psi_ray_hit;

/* Finds the first solid pixel, all of which lie in `bounds`. */
bool psi_cast_ray(psi_pixel_fn *solid, const void *context, ps_rect bounds, ps_vec from, ps_vec to,
                  psi_ray_hit *hit);

/* Puts `hit` at the first pixel that is worth a look. False when there is none. */
bool psi_ray_start(psi_ray *ray, ps_rect bounds, ps_vec from, ps_vec to, psi_ray_hit *hit);

/* The share at which a ray leaves a pixel along one axis. */
static inline double psi_ray_leaves(double from, double delta, int32_t pixel) {
    return delta == 0 ? INFINITY : (pixel + (delta > 0) - from) / delta;
}

/* Takes `hit` to the next pixel. False when the ray is over. */
static inline bool psi_ray_step(const psi_ray *ray, psi_pixel_fn *solid, const void *context,
                                psi_ray_hit *hit) {
    psi_ivec *at = &hit->pixel;
    const double x_share = psi_ray_leaves(ray->from.x, ray->delta.x, at->x);
    const double y_share = psi_ray_leaves(ray->from.y, ray->delta.y, at->y);
    hit->share = x_share < y_share ? x_share : y_share;
    if (hit->share > ray->end) return false;
    /* Exactly through a corner it goes by the free side, if there is one. */
    const bool sideways =
        x_share < y_share || (x_share == y_share && !solid(context, at->x + ray->signs.x, at->y));
    hit->way = sideways ? (psi_ivec){ray->signs.x, 0} : (psi_ivec){0, ray->signs.y};
    at->x += hit->way.x;
    at->y += hit->way.y;
    return true;
}

#endif
