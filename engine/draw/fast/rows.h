/* Painting rows of pixels, several pixels at a time. Every fast way ends here. */
#ifndef PSI_DRAW_FAST_ROWS_H
#define PSI_DRAW_FAST_ROWS_H

#include "draw/fast/fast.h"

/* GCC for Windows does not align the stack for AVX's registers. */
#if defined __x86_64__ && !defined _WIN32
#define PSI_HAS_EIGHT_LANES
#endif
#if defined __SSE2__ || defined __ARM_NEON || defined __wasm_simd128__
#define PSI_HAS_FOUR_LANES
#endif

enum { PSI_MOST_LANES = 8 };

/* Where the pixels for an area of the canvas are. */
typedef struct {
    const uint8_t *first; /* for its top left */
    ptrdiff_t down;       /* in bytes, to the next row */
    int32_t across;       /* in pixels: 1, -1, or 0 for PSI_MOST_LANES pixels of one colour */
    ps_colour tint;
} psi_rows;

/* The fast path reads a pixel as a word with its alpha at the top. */
static inline bool psi_may_draw_fast(const ps_canvas *canvas) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && canvas->path != PSI_PLAIN_LOOP;
}

/* `area` is within the view. It leaves the canvas's hidden pixels. */
void psi_paint_rows(const ps_canvas *canvas, ps_rect area, const psi_rows *rows);

/* Each paints w x h pixels from `to`, where w is a multiple of its lanes. */
typedef void psi_paint_fn(const ps_canvas *canvas, uint8_t *to, int32_t w, int32_t h,
                          const psi_rows *rows);
psi_paint_fn psi_paint_one_lane, psi_paint_four_lanes, psi_paint_eight_lanes;

#endif
