/* Leaving out the rows of a layer that would not show. */
#ifndef PSI_DRAW_FAST_BANDS_H
#define PSI_DRAW_FAST_BANDS_H

#include "draw/scenery.h"

/* Fills in each layer's `bands` and `cover`, once the layers and their images are final. */
void psi_find_bands(psi_scenery *scenery);

/* Makes `rows` the part of the canvas that a layer has to be drawn on, provided that the layers in
 * front of it are drawn afterwards. False when that is none of it. */
bool psi_rows_of_layer(const ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                       bool still, ps_canvas *rows);

#endif
