/* Flat colour: rectangles, lines and shapes. */
#include "draw/canvas.h"
#include "draw/fast/fast.h"
#include "physics/shape.h"
#include "pixelstep/math.h"

bool psi_image_init(psi_image *image, int32_t w, int32_t h, ps_error *error) {
    if (w < 1 || h < 1 || (int64_t)w * h > PSI_MAX_IMAGE_PIXELS)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "a picture of %d x %d is past the limit of %d pixels", w, h,
                        PSI_MAX_IMAGE_PIXELS);
    *image = (psi_image){w, h, psi_alloc((size_t)w * (size_t)h, 4, error)};
    return image->rgba != NULL;
}

void psi_blend(uint8_t *pixel, ps_colour colour) {
    const uint32_t alpha = colour & 255;
    if (alpha == 0) return;
    if (alpha == 255 || pixel[3] == 0) {
        for (int32_t i = 0; i < 4; i++) pixel[i] = (uint8_t)(colour >> (24 - 8 * i));
        return;
    }
    const uint32_t over = alpha * 255, under = pixel[3] * (255 - alpha), total = over + under;
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t sum = (colour >> (24 - 8 * i) & 255) * over + pixel[i] * under + total / 2;
        pixel[i] = (uint8_t)(total == 255 * 255 ? sum / (255 * 255) : sum / total);
    }
    pixel[3] = (uint8_t)((total + 127) / 255);
}

/* Adds the two as premultiplied colours, so light on a clear pixel is not darkened. */
static void add(uint8_t *pixel, ps_colour colour) {
    const uint32_t alpha = colour & 255, total = alpha + pixel[3] < 255 ? alpha + pixel[3] : 255;
    if (alpha == 0) return;
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t sum = (colour >> (24 - 8 * i) & 255) * alpha + (uint32_t)pixel[i] * pixel[3];
        pixel[i] = (uint8_t)psi_min((int32_t)((sum + total / 2) / total), 255);
    }
    pixel[3] = (uint8_t)total;
}

ps_colour psi_mix_colours(ps_colour from, ps_colour to, uint32_t amount) {
    ps_colour mixed = 0;
    for (int32_t shift = 0; shift < 32; shift += 8)
        mixed |= ((from >> shift & 255) * (255 - amount) + (to >> shift & 255) * amount + 127) / 255
                 << shift;
    return mixed;
}

static ps_colour flashed(const ps_canvas *canvas, ps_colour colour) {
    const ps_colour flash = canvas->flash;
    if (!(flash & 255)) return colour;
    return psi_mix_colours(colour, (flash & ~255U) | (colour & 255), flash & 255);
}

/* Where the pixel is transparent there is nothing to shade, and the colour is drawn as it is. */
static void multiply(uint8_t *pixel, ps_colour colour) {
    ps_colour product = colour & 255;
    for (int32_t i = 0; i < 3; i++)
        product |= ((colour >> (24 - 8 * i) & 255) * pixel[i] + 127) / 255 << (24 - 8 * i);
    psi_blend(pixel, psi_mix_colours(colour, product, pixel[3]));
}

void psi_paint_pixel(const ps_canvas *canvas, uint8_t *pixel, ps_colour colour) {
    colour = flashed(canvas, colour);
    if (canvas->blend == PS_BLEND_ADD)
        add(pixel, colour);
    else if (canvas->blend == PS_BLEND_MULTIPLY)
        multiply(pixel, colour);
    else
        psi_blend(pixel, colour);
}

void ps_set_blend(ps_canvas *canvas, ps_blend blend) { canvas->blend = blend; }

void ps_set_flash(ps_canvas *canvas, ps_colour colour) { canvas->flash = colour; }

ps_rect ps_canvas_view(const ps_canvas *canvas) {
    return (ps_rect){canvas->x, canvas->y, canvas->image.w, canvas->image.h};
}

void ps_draw_rect(ps_canvas *canvas, ps_rect rect, ps_colour colour) {
    rect = psi_rect_clip(psi_rect_within_limits(rect), ps_canvas_view(canvas));
    if (!rect.w || psi_fast_rect(canvas, rect, colour)) return;
    for (int32_t y = rect.y - canvas->y; y < rect.y - canvas->y + rect.h; y++)
        for (int32_t x = rect.x - canvas->x; x < rect.x - canvas->x + rect.w; x++)
            psi_paint_pixel(canvas, psi_pixel(&canvas->image, x, y), colour);
}

void ps_draw_outline(ps_canvas *canvas, ps_rect rect, ps_colour colour) {
    rect = psi_rect_within_limits(rect);
    if (rect.w <= 2 || rect.h <= 2) {
        ps_draw_rect(canvas, rect, colour);
        return;
    }
    ps_draw_rect(canvas, (ps_rect){rect.x, rect.y, rect.w, 1}, colour);
    ps_draw_rect(canvas, (ps_rect){rect.x, rect.y + rect.h - 1, rect.w, 1}, colour);
    ps_draw_rect(canvas, (ps_rect){rect.x, rect.y + 1, 1, rect.h - 2}, colour);
    ps_draw_rect(canvas, (ps_rect){rect.x + rect.w - 1, rect.y + 1, 1, rect.h - 2}, colour);
}

void ps_draw_line(ps_canvas *canvas, int32_t x1, int32_t y1, int32_t x2, int32_t y2,
                  ps_colour colour) {
    x1 = psi_coord(x1), y1 = psi_coord(y1), x2 = psi_coord(x2), y2 = psi_coord(y2);
    const bool steep = psi_abs(y2 - y1) > psi_abs(x2 - x1);
    if (steep ? y2 < y1 : x2 < x1) {
        ps_draw_line(canvas, x2, y2, x1, y1, colour);
        return;
    }
    const ps_rect view = ps_canvas_view(canvas);
    const int32_t from = steep ? y1 : x1, to = steep ? y2 : x2, aside = steep ? x2 - x1 : y2 - y1;
    const int32_t last = psi_min(to, steep ? view.y + view.h : view.x + view.w);
    const int64_t length = psi_max(to - from, 1);
    for (int32_t along = psi_max(from, steep ? view.y : view.x); along <= last; along++) {
        const int64_t away = (2 * (int64_t)(along - from) * psi_abs(aside) + length) / (2 * length);
        const int32_t across = (steep ? x1 : y1) + psi_sign(aside) * (int32_t)away;
        ps_draw_rect(canvas, (ps_rect){steep ? across : along, steep ? along : across, 1, 1},
                     colour);
    }
}

typedef struct {
    ps_canvas *canvas;
    ps_colour colour;
} pen;

static bool draw_run(void *context, int32_t x, int32_t top, int32_t bottom) {
    const pen *with = context;
    ps_draw_rect(with->canvas, (ps_rect){x, top, 1, bottom - top}, with->colour);
    return true;
}

void ps_draw_shape(ps_canvas *canvas, ps_shape shape, ps_colour colour) {
    ps_rect bounds;
    pen with = {canvas, colour};
    if (!psi_shape_bounds(&shape, &bounds, NULL)) return;
    const ps_rect area = psi_rect_clip(bounds, ps_canvas_view(canvas));
    canvas->out_of_memory |= !psi_shape_scan(&shape, area, draw_run, &with, NULL);
}
