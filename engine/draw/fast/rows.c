#include "draw/fast/rows.h"

static void paint_strip(const ps_canvas *canvas, uint8_t **to, int32_t w, int32_t h, psi_rows *rows,
                        psi_paint_fn *paint) {
    paint(canvas, *to, w, h, rows);
    *to += (ptrdiff_t)w * 4;
    rows->first += (ptrdiff_t)w * 4 * rows->across;
}

/* The widest instructions that the processor has take all the columns that they can. */
static void paint(const ps_canvas *canvas, uint8_t *to, int32_t w, int32_t h, psi_rows rows) {
#ifdef PSI_HAS_EIGHT_LANES
    if (w >= 8 && canvas->path == PSI_FASTEST && __builtin_cpu_supports("avx2")) {
        paint_strip(canvas, &to, w & ~7, h, &rows, psi_paint_eight_lanes);
        w &= 7;
    }
#endif
#ifdef PSI_HAS_FOUR_LANES
    if (w >= 4 && canvas->path <= PSI_FOUR_LANES) {
        paint_strip(canvas, &to, w & ~3, h, &rows, psi_paint_four_lanes);
        w &= 3;
    }
#endif
    if (w) paint_strip(canvas, &to, w, h, &rows, psi_paint_one_lane);
}

static bool has_hidden(const uint8_t *hidden, int32_t w, int32_t h, ptrdiff_t down) {
    uint8_t any = 0;
    for (int32_t y = 0; y < h; y++)
        for (int32_t x = 0; x < w; x++) any |= hidden[y * down + x];
    return any;
}

void psi_paint_rows(const ps_canvas *canvas, ps_rect area, const psi_rows *rows) {
    const ptrdiff_t down = canvas->image.w;
    uint8_t *to = psi_pixel(&canvas->image, area.x - canvas->x, area.y - canvas->y);
    const uint8_t *hidden = canvas->hidden ? canvas->hidden + (to - canvas->image.rgba) / 4 : NULL;
    if (!hidden || !has_hidden(hidden, area.w, area.h, down)) {
        paint(canvas, to, area.w, area.h, *rows);
        return;
    }
    for (int32_t y = 0; y < area.h; y++) {
        for (int32_t x = 0, end = 0; x < area.w; x = ++end) {
            while (end < area.w && !hidden[y * down + end]) end++;
            psi_rows run = *rows;
            run.first += y * run.down + (ptrdiff_t)x * 4 * run.across;
            paint(canvas, to + (y * down + x) * 4, end - x, 1, run);
        }
    }
}

static bool is_whole(double value) {
    return value >= -PS_MAX_COORD && value <= PS_MAX_COORD && value == (int32_t)value;
}

bool psi_fast_unscaled(const ps_canvas *canvas, const psi_image *image, ps_rect part,
                       const psi_affine *place, ps_colour tint) {
    const bool mirrored = place->ux == -1, upside_down = place->vy == -1;
    if (!psi_may_draw_fast(canvas) || !(mirrored || place->ux == 1) ||
        !(upside_down || place->vy == 1) || place->uy != 0 || place->vx != 0 ||
        !is_whole(place->x) || !is_whole(place->y))
        return false;
    const int32_t x = (int32_t)place->x, y = (int32_t)place->y;
    const ps_rect whole = {mirrored ? x - part.w : x, upside_down ? y - part.h : y, part.w, part.h};
    const ps_rect area =
        psi_rect_clip(whole, (ps_rect){canvas->x, canvas->y, canvas->image.w, canvas->image.h});
    if (!area.w) return true;
    const int32_t u = mirrored ? x - 1 - area.x : area.x - x;
    const int32_t v = upside_down ? y - 1 - area.y : area.y - y;
    psi_paint_rows(canvas, area,
                   &(psi_rows){psi_pixel(image, part.x + u, part.y + v),
                               (ptrdiff_t)image->w * (upside_down ? -4 : 4), mirrored ? -1 : 1,
                               tint});
    return true;
}

bool psi_fast_rect(const ps_canvas *canvas, ps_rect area, ps_colour colour) {
    if (!psi_may_draw_fast(canvas)) return false;
    const uint32_t word = __builtin_bswap32(colour);
    uint8_t *to = psi_pixel(&canvas->image, area.x - canvas->x, area.y - canvas->y);
    if ((colour & 255) == 255 && canvas->blend == PS_BLEND_NORMAL && !(canvas->flash & 255)) {
        const ptrdiff_t down = canvas->image.w;
        for (int32_t y = 0; y < area.h; y++)
            for (int32_t x = 0; x < area.w; x++) memcpy(to + (y * down + x) * 4, &word, 4);
        return true;
    }
    uint32_t words[PSI_MOST_LANES];
    for (size_t i = 0; i < PSI_MOST_LANES; i++) words[i] = word;
    paint(canvas, to, area.w, area.h, (psi_rows){(const uint8_t *)words, 0, 0, UINT32_MAX});
    return true;
}
