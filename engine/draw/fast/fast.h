/* The fast path of drawing. Each call gives the pixels of the plain loops in blit.c and canvas.c,
 * or returns false and draws nothing. None allocates. */
#ifndef PSI_DRAW_FAST_FAST_H
#define PSI_DRAW_FAST_FAST_H

#include "draw/blit.h"

/* Takes an image at its own size, flipped or not, on whole pixels. */
bool psi_fast_unscaled(const ps_canvas *canvas, const psi_image *image, ps_rect part,
                       const psi_affine *place, ps_colour tint);

/* Takes any scale and angle, unless the numbers are so large that rounding shows. */
bool psi_fast_resample(const ps_canvas *canvas, const psi_blit *blit);

/* `area` is within the view. */
bool psi_fast_rect(const ps_canvas *canvas, ps_rect area, ps_colour colour);

#endif
