/* A mask is a set of pixels around an origin: the shape that collides. It never changes once
 * made, so threads may share one. Each function that makes one returns NULL on failure. */
#ifndef PIXELSTEP_MASK_H
#define PIXELSTEP_MASK_H

#include "base.h"

typedef struct ps_mask ps_mask;

typedef enum ps_shape_kind {
    PS_SHAPE_RECT,
    PS_SHAPE_ELLIPSE,
    PS_SHAPE_DIAMOND,
    PS_SHAPE_POLYGON,
    PS_SHAPE_MASK
} ps_shape_kind;

/* Describes pixels, for making a mask or painting terrain. A pixel belongs to a shape when its
 * centre is inside it or on its edge. A shape borrows its points and its mask. */
typedef struct ps_shape {
    ps_shape_kind kind;
    ps_rect rect; /* the bounds; for a mask, x and y are where its origin goes */
    const ps_vec *points;
    size_t point_count;
    const ps_mask *mask;
} ps_shape;

/* Pixels x to x+w-1, y to y+h-1. */
PS_API ps_shape ps_shape_rect(int32_t x, int32_t y, int32_t w, int32_t h);

/* The ellipse that fills that rectangle. */
PS_API ps_shape ps_shape_ellipse(int32_t x, int32_t y, int32_t w, int32_t h);

/* The diamond that fills that rectangle. */
PS_API ps_shape ps_shape_diamond(int32_t x, int32_t y, int32_t w, int32_t h);

/* A polygon, convex or not, filled by the even-odd rule. */
PS_API ps_shape ps_shape_polygon(const ps_vec *points, size_t count);

/* A mask with its origin at (x, y). */
PS_API ps_shape ps_shape_mask(const ps_mask *mask, int32_t x, int32_t y);

/* The pixels of a shape, with the origin at the shape's (0, 0). So ps_shape_rect(-4, -12, 8, 12)
 * gives a box whose origin is the middle of its bottom edge. */
PS_API ps_mask *ps_mask_from_shape(ps_shape shape, ps_error *error);

/* Rows of '#' and '.', all as long, separated by newlines. */
PS_API ps_mask *ps_mask_from_text(const char *rows, int32_t origin_x, int32_t origin_y,
                                  ps_error *error);

/* The pixels of `area` whose alpha is above `tolerance`, in an image of R, G, B, A bytes with
 * `pitch` bytes a row. The origin is measured from the area's top left. */
PS_API ps_mask *ps_mask_from_alpha(const uint8_t *rgba, size_t pitch, ps_rect area,
                                   uint8_t tolerance, int32_t origin_x, int32_t origin_y,
                                   ps_error *error);

/* A copy scaled about the origin and then turned anticlockwise. A negative scale mirrors, and a
 * whole-number scale repeats pixels. */
PS_API ps_mask *ps_mask_transform(const ps_mask *mask, double xscale, double yscale, double degrees,
                                  ps_error *error);

/* Frees a mask. NULL is fine. */
PS_API void ps_mask_destroy(ps_mask *mask);

/* The smallest rectangle around its pixels, measured from the origin. */
PS_API ps_rect ps_mask_bounds(const ps_mask *mask);

/* Whether it has the pixel at (x, y) from the origin. */
PS_API bool ps_mask_has(const ps_mask *mask, int32_t x, int32_t y);

/* Whether two masks share a pixel, with their origins at the given places. */
PS_API bool ps_masks_meet(const ps_mask *a, int32_t ax, int32_t ay, const ps_mask *b, int32_t bx,
                          int32_t by);

#endif
