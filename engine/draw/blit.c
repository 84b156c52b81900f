/* Drawing images: moved, scaled, flipped or turned. */
#include "draw/canvas.h"
#include "pixelstep/math.h"

#include <math.h>
#include <string.h>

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

static inline void put(uint8_t *pixel, const uint8_t *from, ps_colour tint) {
    if (from[3] == 0) return;
    if (from[3] == 255 && tint == UINT32_MAX) {
        memcpy(pixel, from, 4);
        return;
    }
    ps_colour colour = 0;
    for (int32_t i = 0; i < 4; i++)
        colour = colour << 8 | (from[i] * (tint >> (24 - 8 * i) & 255) + 127) / 255;
    psi_blend(pixel, colour);
}

void psi_draw_image(ps_canvas *canvas, const psi_image *image, ps_rect part, psi_affine place,
                    ps_colour tint) {
    psi_affine back;
    const ps_rect area =
        psi_rect_clip(psi_affine_bounds(place, part.w, part.h), ps_canvas_view(canvas));
    if (!area.w || !psi_affine_invert(place, &back)) return;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        uint8_t *pixel = psi_pixel(&canvas->image, area.x - canvas->x, y - canvas->y);
        const uint8_t *hidden =
            canvas->hidden ? canvas->hidden + (pixel - canvas->image.rgba) / 4 : NULL;
        const ps_vec start = psi_affine_apply(back, (ps_vec){area.x + 0.5, y + 0.5});
        for (int32_t i = 0; i < area.w; i++, pixel += 4) {
            const double u = start.x + i * back.ux, v = start.y + i * back.uy;
            if (u >= 0 && v >= 0 && u < part.w && v < part.h && !(hidden && hidden[i]))
                put(pixel, psi_pixel(image, part.x + (int32_t)u, part.y + (int32_t)v), tint);
        }
    }
}

void psi_draw_scaled(ps_canvas *canvas, const psi_image *image, int32_t x, int32_t y,
                     int32_t scale) {
    psi_draw_image(canvas, image, (ps_rect){0, 0, image->w, image->h},
                   (psi_affine){x, y, scale, 0, 0, scale}, UINT32_MAX);
}
