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

/* In shorter rows, runs of clear or opaque pixels end so often that looking for them costs more in
 * wrongly predicted branches than it saves. */
enum { PSI_LONG_ROW = 192 };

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

typedef struct {
    uint8_t *to;
    ptrdiff_t to_down;
    int32_t w, h;
    psi_rows from;
} psi_job;

/* Each takes a width that is a multiple of its lanes. It stops where the canvas is so transparent
 * that the plain arithmetic is needed, and returns how many pixels it painted, in reading order. */
typedef ptrdiff_t psi_paint_fn(const ps_canvas *canvas, const psi_job *job);
psi_paint_fn psi_paint_one_lane, psi_paint_four_lanes, psi_paint_eight_lanes;

#endif
