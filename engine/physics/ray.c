#include "physics/ray.h"

/* Narrows the shares of the ray that lie between two lines. */
static void clip(double from, double delta, double low, double high, double *enter, double *leave) {
    if (delta == 0) {
        if (from < low || from > high) *leave = -1;
        return;
    }
    const double near = ((delta > 0 ? low : high) - from) / delta;
    const double far = ((delta > 0 ? high : low) - from) / delta;
    if (near > *enter) *enter = near;
    if (far < *leave) *leave = far;
}

bool psi_ray_start(psi_ray *ray, ps_rect bounds, ps_vec from, ps_vec to, psi_ray_hit *hit) {
    const ps_vec delta = {to.x - from.x, to.y - from.y};
    double enter = 0, leave = 1;
    clip(from.x, delta.x, bounds.x - 2.0, bounds.x + 2.0 + bounds.w, &enter, &leave);
    clip(from.y, delta.y, bounds.y - 2.0, bounds.y + 2.0 + bounds.h, &enter, &leave);
    if (enter > leave) return false;
    *ray = (psi_ray){from, delta, {delta.x > 0 ? 1 : -1, delta.y > 0 ? 1 : -1}, leave};
    *hit = (psi_ray_hit){
        .pixel = {psi_floor(from.x + enter * delta.x), psi_floor(from.y + enter * delta.y)}};
    return true;
}

bool psi_cast_ray(psi_pixel_fn *solid, const void *context, ps_rect bounds, ps_vec from, ps_vec to,
                  psi_ray_hit *hit) {
    psi_ray ray;
    if (!psi_ray_start(&ray, bounds, from, to, hit)) return false;
    while (!solid(context, hit->pixel.x, hit->pixel.y))
        if (!psi_ray_step(&ray, solid, context, hit)) return false;
    return true;
}
