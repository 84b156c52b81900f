/* A lesson's label, with the world's present values in it. */
#ifndef PSI_CAPTION_H
#define PSI_CAPTION_H

#include "world/number.h"
#include "world/world.h"

enum { PSI_CAPTION_SIZE = 256 };

/* Replaces each {NAME.field} with its value, to three places. One whose instance is gone stays as
 * it is written. Returns `text`. */
const char *psi_caption(ps_world *world, const char *label, char text[PSI_CAPTION_SIZE]);

/* A number to the nearest of so many parts of 1: with 1000, to three places. */
const char *psi_format_rounded(double value, double parts, char text[PSI_NUMBER_SIZE]);

#endif
