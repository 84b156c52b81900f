/* One drawing of an image: which of its pixels each pixel of the canvas takes. */
#ifndef PSI_DRAW_BLIT_H
#define PSI_DRAW_BLIT_H

#include "draw/canvas.h"

typedef struct {
    psi_cutout from;
    ps_rect area; /* within the view */
    ps_colour tint;
    /* There are two ways back to the image, which round differently. */
    bool as_mask;
    psi_affine back;                           /* without `as_mask` */
    double x, y, sine, cosine, xscale, yscale; /* with it */
} psi_blit;

/* The point under the centre of a pixel of the canvas, measured from the cutout's origin. */
static inline ps_vec psi_blit_point(const psi_blit *blit, int32_t x, int32_t y) {
    if (blit->as_mask) {
        const double dx = x + 0.5 - blit->x, dy = y + 0.5 - blit->y;
        return (ps_vec){(dx * blit->cosine - dy * blit->sine) / blit->xscale,
                        (dx * blit->sine + dy * blit->cosine) / blit->yscale};
    }
    /* From column 0 and not the view's edge, so that rounding does not vary with the view. */
    const ps_vec start = psi_affine_apply(blit->back, (ps_vec){0.5, y + 0.5});
    return (ps_vec){start.x + x * blit->back.ux, start.y + x * blit->back.uy};
}

/* The column or row of a cutout that a point is in, or -1. */
static inline int32_t psi_blit_index(double point, int32_t origin, int32_t size) {
    if (!(point >= -origin && point < size - origin)) return -1;
    const int32_t whole = (int32_t)point;
    return whole - (whole > point) + origin;
}

/* The image's pixel for a pixel of the canvas, or NULL. */
const uint8_t *psi_blit_source(const psi_blit *blit, int32_t x, int32_t y);

/* Tints an image's pixel and paints it. */
void psi_blit_pixel(const ps_canvas *canvas, uint8_t *pixel, const uint8_t *from, ps_colour tint);

#endif
