/* Scaled and turned images. Their pixels are gathered a block at a time, and painted as rows. */
#include "draw/fast/rows.h"

#include <math.h>

enum { BLOCK_W = 128, BLOCK_PIXELS = 48 * BLOCK_W, RUN = 4 };

/* While every term is below LARGEST, a point is rounded by less than 2^-24 px, and a block's steps
 * in 32.32 fixed point stray as little. So a point that is DOUBT (2^-16 px) or more from a pixel's
 * edge is in the pixel that the plain loop finds. The plain loop is asked about the others. */
#define LARGEST 0x1p26
#define ONE 0x1p32
enum { DOUBT = 1 << 16 };

static uint32_t word_at(const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, 4);
    return word;
}

/* The map from the canvas to the points of psi_blit_point, but for rounding. */
static psi_affine way_back(const psi_blit *blit, ps_rect *area) {
    *area = blit->area;
    if (!blit->as_mask) return blit->back;
    *area = psi_rect_at(*area, -(int32_t)blit->x, -(int32_t)blit->y);
    return (psi_affine){.ux = blit->cosine / blit->xscale,
                        .uy = blit->sine / blit->yscale,
                        .vx = -blit->sine / blit->xscale,
                        .vy = blit->cosine / blit->yscale};
}

static bool rounds_little(psi_affine back, ps_rect area) {
    const double x = fabs((double)area.x) + area.w + 1, y = fabs((double)area.y) + area.h + 1;
    return fabs(back.x) + x * fabs(back.ux) + y * fabs(back.vx) < LARGEST &&
           fabs(back.y) + x * fabs(back.uy) + y * fabs(back.vy) < LARGEST;
}

/* Up to RUN columns of a block that show one column of the image. */
typedef struct {
    int32_t start, column;
} run;

/* It cuts a block to the columns that show the image, and counts their runs. */
static int32_t find_runs(const psi_blit *blit, ps_rect *block, run *runs) {
    int32_t count = 0, w = 0, left = block->x;
    for (int32_t x = block->x, last = -1; x < block->x + block->w; x++) {
        const int32_t column = psi_blit_index(psi_blit_point(blit, x, block->y).x,
                                              blit->from.origin_x, blit->from.part.w);
        if (column < 0) {
            left += !w;
            continue;
        }
        if (column != last || w - runs[count - 1].start == RUN) runs[count++] = (run){w, column};
        last = column;
        w++;
    }
    block->x = left;
    block->w = w;
    return count;
}

/* Without a turn, a column of the canvas shows one column of the image, and a row one row. Every
 * run is written at its longest, and the next overwrites what is too much. */
static void gather_upright(const psi_blit *blit, ps_rect *block, uint32_t *words, int32_t pitch) {
    const psi_cutout from = blit->from;
    run runs[BLOCK_W];
    const int32_t count = find_runs(blit, block, runs);
    for (int32_t y = block->y, last_v = -1; y < block->y + block->h; y++, words += pitch) {
        const int32_t v =
            psi_blit_index(psi_blit_point(blit, block->x, y).y, from.origin_y, from.part.h);
        if (v < 0) {
            memset(words, 0, (size_t)pitch * 4);
        } else if (v == last_v) {
            memcpy(words, words - pitch, (size_t)pitch * 4);
        } else {
            const uint8_t *row = psi_pixel(from.image, from.part.x, from.part.y + v);
            for (const run *it = runs; it < runs + count; it++) {
                const uint32_t word = word_at(row + (ptrdiff_t)it->column * 4);
                uint32_t *to = words + it->start;
                for (int32_t i = 0; i < RUN; i++) to[i] = word;
            }
        }
        last_v = v;
    }
}

/* Narrows the steps from `*first` to `*end` to those that may lie from 0 to `size`. */
static void narrow(double start, double per_step, int32_t size, int32_t *first, int32_t *end) {
    if (!(fabs(per_step) < 1 << 10)) return; /* too slow a change to trust within a step */
    const double a = -start * per_step, b = (size - start) * per_step;
    const double least = a < b ? a : b, most = a < b ? b : a;
    if (least > *first) *first = least < *end ? (int32_t)least : *end;
    if (most + 1.5 < *end) *end = most + 1.5 > *first ? (int32_t)(most + 1.5) : *first;
}

static void gather_turned(const psi_blit *blit, ps_vec step, ps_rect block, uint32_t *words,
                          int32_t pitch) {
    const psi_cutout from = blit->from;
    const uint8_t *corner = psi_pixel(from.image, from.part.x, from.part.y);
    const size_t down = (size_t)from.image->w;
    const uint64_t du = (uint64_t)(int64_t)(step.x * ONE), dv = (uint64_t)(int64_t)(step.y * ONE);
    const ps_vec per = {step.x != 0 ? 1 / step.x : INFINITY, step.y != 0 ? 1 / step.y : INFINITY};
    memset(words, 0, (size_t)pitch * (size_t)block.h * 4);
    for (int32_t y = block.y; y < block.y + block.h; y++, words += pitch) {
        const ps_vec point = psi_blit_point(blit, block.x, y);
        const ps_vec start = {point.x + from.origin_x, point.y + from.origin_y};
        int32_t i = 0, end = block.w;
        narrow(start.x, per.x, from.part.w, &i, &end);
        narrow(start.y, per.y, from.part.h, &i, &end);
        /* DOUBT ahead, so that one comparison finds a point near an edge on either side. */
        uint64_t u = (uint64_t)(int64_t)(start.x * ONE) + DOUBT + (uint64_t)i * du;
        uint64_t v = (uint64_t)(int64_t)(start.y * ONE) + DOUBT + (uint64_t)i * dv;
        for (; i < end; i++, u += du, v += dv) {
            if (__builtin_expect((uint32_t)u < 2 * DOUBT || (uint32_t)v < 2 * DOUBT, false)) {
                const uint8_t *pixel = psi_blit_source(blit, block.x + i, y);
                if (pixel) words[i] = word_at(pixel);
            } else if (u >> 32 < (uint32_t)from.part.w && v >> 32 < (uint32_t)from.part.h) {
                words[i] = word_at(corner + ((size_t)(v >> 32) * down + (size_t)(u >> 32)) * 4);
            }
        }
    }
}

static int32_t in_whole_lanes(int32_t w) { return (w + PSI_MOST_LANES - 1) & -PSI_MOST_LANES; }

bool psi_fast_resample(const ps_canvas *canvas, const psi_blit *blit) {
    ps_rect measured;
    const psi_affine back = way_back(blit, &measured);
    if (!psi_may_draw_fast(canvas) || !rounds_little(back, measured)) return false;
    const bool upright = blit->as_mask ? blit->sine == 0 : back.uy == 0 && back.vx == 0;
    const ps_rect area = blit->area;
    const int32_t pitch = psi_min(in_whole_lanes(area.w), BLOCK_W), h = BLOCK_PIXELS / pitch;
    _Alignas(16) uint32_t words[BLOCK_PIXELS + RUN];
    const psi_rows rows = {(const uint8_t *)words, (ptrdiff_t)pitch * 4, 1, blit->tint};
    for (int32_t y = area.y; y < area.y + area.h; y += h) {
        for (int32_t x = area.x; x < area.x + area.w; x += BLOCK_W) {
            ps_rect block = psi_rect_clip((ps_rect){x, y, BLOCK_W, h}, area);
            if (upright) {
                gather_upright(blit, &block, words, pitch);
            } else {
                gather_turned(blit, (ps_vec){back.ux, back.uy}, block, words, pitch);
                /* Clear pixels to fill the last lanes cost less than a narrower strip. */
                block.w = psi_min(in_whole_lanes(block.w), canvas->x + canvas->image.w - x);
            }
            if (block.w) psi_paint_rows(canvas, block, &rows);
        }
    }
    return true;
}
