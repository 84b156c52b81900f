/* Panels of any size from one small picture. */
#include "draw/canvas.h"

/* Along one axis: `size` pixels of the image from `from` fill `length` of the canvas from `to`. */
typedef struct {
    int32_t from, size, to, length;
} slice;

/* In a box too small for both borders, each keeps its share of its outer pixels. */
static void cut_in_three(slice whole, int32_t before, int32_t middle, slice slices[3]) {
    const int32_t after = whole.size - before - middle;
    int32_t first = before, last = after;
    if (before + after > whole.length) {
        first = (int32_t)((int64_t)whole.length * before / (before + after));
        last = whole.length - first;
    }
    slices[0] = (slice){whole.from, first, whole.to, first};
    slices[1] = (slice){whole.from + before, middle, whole.to + first, whole.length - first - last};
    slices[2] = (slice){whole.from + whole.size - last, last, whole.to + whole.length - last, last};
}

/* A single pixel is stretched, which looks the same as repeating it and takes one blit. */
static int32_t stretch_of(slice along) { return along.size == 1 ? along.length : 1; }

static void repeat(ps_canvas *canvas, const psi_image *image, slice across, slice down,
                   ps_colour tint) {
    const ps_rect area = {across.to, down.to, across.length, down.length};
    const ps_rect seen = psi_rect_clip(area, ps_canvas_view(canvas));
    if (!seen.w) return;
    const int32_t xscale = stretch_of(across), yscale = stretch_of(down);
    const int32_t w = across.size * xscale, h = down.size * yscale;
    for (int32_t y = seen.y - (seen.y - area.y) % h; y < seen.y + seen.h; y += h) {
        for (int32_t x = seen.x - (seen.x - area.x) % w; x < seen.x + seen.w; x += w) {
            const ps_rect part = {across.from, down.from, psi_min(across.size, area.x + area.w - x),
                                  psi_min(down.size, area.y + area.h - y)};
            psi_draw_image(canvas, image, part, (psi_affine){x, y, xscale, 0, 0, yscale}, tint);
        }
    }
}

void psi_draw_nine_slice(ps_canvas *canvas, const psi_image *image, ps_rect part, ps_rect centre,
                         ps_rect box, ps_colour tint) {
    if (box.w < 1 || box.h < 1) return;
    const ps_rect whole = {0, 0, part.w, part.h};
    centre = psi_rect_clip(centre, whole);
    if (!centre.w) centre = psi_rect_grow(whole, -(part.w / 3), -(part.h / 3));
    slice columns[3], rows[3];
    cut_in_three((slice){part.x, part.w, box.x, box.w}, centre.x, centre.w, columns);
    cut_in_three((slice){part.y, part.h, box.y, box.h}, centre.y, centre.h, rows);
    for (size_t i = 0; i < 9; i++) repeat(canvas, image, columns[i % 3], rows[i / 3], tint);
}
