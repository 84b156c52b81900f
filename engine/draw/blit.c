/* Drawing images: moved, scaled, flipped or turned. */
#include "draw/canvas.h"
#include "pixelstep/math.h"

#include <math.h>
#include <string.h>

/* What a blit does to each pixel. */
typedef struct {
    const ps_canvas *canvas;
    ps_colour tint;
    bool copies; /* an opaque pixel stays as it is */
} brush;

static brush brush_for(const ps_canvas *canvas, ps_colour tint) {
    const bool plain = canvas->blend == PS_BLEND_NORMAL && !(canvas->flash & 255);
    return (brush){canvas, tint, plain && tint == UINT32_MAX};
}

static inline void put(uint8_t *pixel, const uint8_t *from, brush with) {
    if (from[3] == 0) return;
    if (from[3] == 255 && with.copies) {
        memcpy(pixel, from, 4);
        return;
    }
    ps_colour colour = 0;
    for (int32_t i = 0; i < 4; i++)
        colour = colour << 8 | (from[i] * (with.tint >> (24 - 8 * i) & 255) + 127) / 255;
    psi_paint_pixel(with.canvas, pixel, colour);
}

static const uint8_t *hidden_from(const ps_canvas *canvas, const uint8_t *pixel) {
    return canvas->hidden ? canvas->hidden + (pixel - canvas->image.rgba) / 4 : NULL;
}

/* Most drawing is this: tiles and sprites as they are, with their top left at a whole pixel. */
static void draw_upright(ps_canvas *canvas, const psi_image *image, ps_rect part, int32_t x,
                         int32_t y, ps_colour tint) {
    const ps_rect area = psi_rect_clip((ps_rect){x, y, part.w, part.h}, ps_canvas_view(canvas));
    const brush with = brush_for(canvas, tint);
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        uint8_t *pixel = psi_pixel(&canvas->image, area.x - canvas->x, row - canvas->y);
        const uint8_t *from = psi_pixel(image, part.x + (area.x - x), part.y + (row - y));
        const uint8_t *hidden = hidden_from(canvas, pixel);
        for (int32_t i = 0; i < area.w; i++, pixel += 4, from += 4)
            if (!hidden || !hidden[i]) put(pixel, from, with);
    }
}

static bool is_upright(psi_affine place) {
    return place.ux == 1 && place.vy == 1 && place.uy == 0 && place.vx == 0 &&
           place.x == ps_round(place.x) && place.y == ps_round(place.y);
}

void psi_draw_image(ps_canvas *canvas, const psi_image *image, ps_rect part, psi_affine place,
                    ps_colour tint) {
    if (is_upright(place)) {
        draw_upright(canvas, image, part, (int32_t)place.x, (int32_t)place.y, tint);
        return;
    }
    psi_affine back;
    const ps_rect area =
        psi_rect_clip(psi_affine_bounds(place, part.w, part.h), ps_canvas_view(canvas));
    if (!area.w || !psi_affine_invert(place, &back)) return;
    const brush with = brush_for(canvas, tint);
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        uint8_t *pixel = psi_pixel(&canvas->image, area.x - canvas->x, y - canvas->y);
        const uint8_t *hidden = hidden_from(canvas, pixel);
        /* From column 0 and not the view's edge, so that rounding does not vary with the view. */
        const ps_vec start = psi_affine_apply(back, (ps_vec){0.5, y + 0.5});
        for (int32_t i = 0; i < area.w; i++, pixel += 4) {
            const double u = start.x + (area.x + i) * back.ux, v = start.y + (area.x + i) * back.uy;
            if (u >= 0 && v >= 0 && u < part.w && v < part.h && !(hidden && hidden[i]))
                put(pixel, psi_pixel(image, part.x + (int32_t)u, part.y + (int32_t)v), with);
        }
    }
}

void psi_draw_cutout(ps_canvas *canvas, const psi_cutout *cutout, int32_t x, int32_t y,
                     ps_style style) {
    const ps_rect part = cutout->part;
    const psi_affine scaled = {-cutout->origin_x * style.xscale, -cutout->origin_y * style.yscale,
                               .ux = style.xscale, .vy = style.yscale};
    const psi_affine turn = psi_affine_turn(-style.angle);
    const psi_affine place = psi_affine_then(psi_affine_then(scaled, turn), psi_affine_at(x, y));
    if (is_upright(place)) {
        psi_draw_image(canvas, cutout->image, part, place, style.tint);
        return;
    }
    const ps_rect area = psi_rect_clip(
        psi_rect_grow(psi_affine_bounds(place, part.w, part.h), 1, 1), ps_canvas_view(canvas));
    const double sine = ps_dsin(style.angle), cosine = ps_dcos(style.angle);
    if (!isnormal(style.xscale * style.yscale) || !isfinite(style.angle)) return;
    const brush with = brush_for(canvas, style.tint);
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        uint8_t *pixel = psi_pixel(&canvas->image, area.x - canvas->x, row - canvas->y);
        for (int32_t column = area.x; column < area.x + area.w; column++, pixel += 4) {
            const double dx = column + 0.5 - x, dy = row + 0.5 - y;
            const int32_t u =
                psi_floor((dx * cosine - dy * sine) / style.xscale) + cutout->origin_x;
            const int32_t v =
                psi_floor((dx * sine + dy * cosine) / style.yscale) + cutout->origin_y;
            if (u >= 0 && v >= 0 && u < part.w && v < part.h)
                put(pixel, psi_pixel(cutout->image, part.x + u, part.y + v), with);
        }
    }
}

void psi_draw_scaled(ps_canvas *canvas, const psi_image *image, int32_t x, int32_t y,
                     int32_t scale) {
    psi_draw_image(canvas, image, (ps_rect){0, 0, image->w, image->h},
                   (psi_affine){x, y, scale, 0, 0, scale}, UINT32_MAX);
}
