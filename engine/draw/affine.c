#include "draw/affine.h"
#include "pixelstep/math.h"

#include <math.h>

psi_affine psi_affine_then(psi_affine inner, psi_affine outer) {
    const ps_vec origin = psi_affine_apply(outer, (ps_vec){inner.x, inner.y});
    outer.x = outer.y = 0;
    const ps_vec u = psi_affine_apply(outer, (ps_vec){inner.ux, inner.uy});
    const ps_vec v = psi_affine_apply(outer, (ps_vec){inner.vx, inner.vy});
    return (psi_affine){origin.x, origin.y, u.x, u.y, v.x, v.y};
}

psi_affine psi_affine_turn(double degrees) {
    const double sine = ps_dsin(degrees), cosine = ps_dcos(degrees);
    return (psi_affine){0, 0, cosine, sine, -sine, cosine};
}

bool psi_affine_invert(psi_affine forth, psi_affine *back) {
    const double area = forth.ux * forth.vy - forth.vx * forth.uy;
    if (!(fabs(area) > 1e-12)) return false;
    const psi_affine linear = {
        0, 0, forth.vy / area, -forth.uy / area, -forth.vx / area, forth.ux / area};
    *back = psi_affine_then(psi_affine_at(-forth.x, -forth.y), linear);
    return true;
}

ps_rect psi_affine_bounds(psi_affine by, double w, double h) {
    const ps_vec middle = psi_affine_apply(by, (ps_vec){w / 2, h / 2});
    const double across = (fabs(w * by.ux) + fabs(h * by.vx)) / 2;
    const double down = (fabs(w * by.uy) + fabs(h * by.vy)) / 2;
    const int32_t left = psi_floor(middle.x - across), top = psi_floor(middle.y - down);
    return (ps_rect){left, top, psi_ceil(middle.x + across) - left,
                     psi_ceil(middle.y + down) - top};
}
