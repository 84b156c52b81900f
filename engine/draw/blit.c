/* Drawing images: moved, scaled, flipped or turned. The plain loop here defines the picture. */
#include "draw/blit.h"
#include "draw/fast/fast.h"
#include "pixelstep/math.h"

#include <math.h>

const uint8_t *psi_blit_source(const psi_blit *blit, int32_t x, int32_t y) {
    const psi_cutout *from = &blit->from;
    const ps_vec point = psi_blit_point(blit, x, y);
    const int32_t u = psi_blit_index(point.x, from->origin_x, from->part.w);
    const int32_t v = psi_blit_index(point.y, from->origin_y, from->part.h);
    return u < 0 || v < 0 ? NULL : psi_pixel(from->image, from->part.x + u, from->part.y + v);
}

void psi_blit_pixel(const ps_canvas *canvas, uint8_t *pixel, const uint8_t *from, ps_colour tint) {
    ps_colour colour = 0;
    for (int32_t i = 0; i < 4; i++)
        colour = colour << 8 | (from[i] * (tint >> (24 - 8 * i) & 255) + 127) / 255;
    psi_paint_pixel(canvas, pixel, colour);
}

static void draw(ps_canvas *canvas, const psi_blit *blit) {
    const ps_rect area = blit->area;
    if (psi_fast_resample(canvas, blit)) return;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            uint8_t *pixel = psi_pixel(&canvas->image, x - canvas->x, y - canvas->y);
            const uint8_t *from = psi_blit_source(blit, x, y);
            const bool hidden = canvas->hidden && canvas->hidden[(pixel - canvas->image.rgba) / 4];
            if (from && !hidden) psi_blit_pixel(canvas, pixel, from, blit->tint);
        }
    }
}

void psi_draw_image(ps_canvas *canvas, const psi_image *image, ps_rect part, psi_affine place,
                    ps_colour tint) {
    if (psi_fast_unscaled(canvas, image, part, &place, tint)) return;
    const ps_rect area =
        psi_rect_clip(psi_affine_bounds(place, part.w, part.h), ps_canvas_view(canvas));
    psi_blit blit = {{image, part, 0, 0}, area, tint, .as_mask = false};
    if (area.w && psi_affine_invert(place, &blit.back)) draw(canvas, &blit);
}

void psi_draw_cutout(ps_canvas *canvas, const psi_cutout *cutout, int32_t x, int32_t y,
                     ps_style style) {
    if (!isnormal(style.xscale * style.yscale) || !isfinite(style.angle)) return;
    const ps_rect part = cutout->part;
    const bool turned = style.angle != 0;
    const double sine = turned ? ps_dsin(style.angle) : 0,
                 cosine = turned ? ps_dcos(style.angle) : 1;
    psi_affine place = {-cutout->origin_x * style.xscale, -cutout->origin_y * style.yscale,
                        .ux = style.xscale, .vy = style.yscale};
    if (turned) place = psi_affine_then(place, (psi_affine){0, 0, cosine, -sine, sine, cosine});
    place.x += x;
    place.y += y;
    if (psi_fast_unscaled(canvas, cutout->image, part, &place, style.tint)) return;
    const ps_rect area = psi_rect_clip(
        psi_rect_grow(psi_affine_bounds(place, part.w, part.h), 1, 1), ps_canvas_view(canvas));
    if (area.w)
        draw(canvas, &(psi_blit){*cutout, area, style.tint, true, .x = x, y, sine, cosine,
                                 style.xscale, style.yscale});
}

void psi_draw_scaled(ps_canvas *canvas, const psi_image *image, int32_t x, int32_t y,
                     int32_t scale) {
    psi_draw_image(canvas, image, (ps_rect){0, 0, image->w, image->h},
                   (psi_affine){x, y, scale, 0, 0, scale}, UINT32_MAX);
}
