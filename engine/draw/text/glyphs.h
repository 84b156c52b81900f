/* The drawings of the built-in font. Capitals take rows 0 to 6 of the cell, small letters 2 to 6,
 * and tails go down to 8. Accents may use row -1, which the line above leaves empty. */
#ifndef PSI_DRAW_TEXT_GLYPHS_H
#define PSI_DRAW_TEXT_GLYPHS_H

#include "base/utf8.h"

typedef struct {
    uint32_t code;
    int32_t top;      /* the first row */
    const char *rows; /* five pixels each, with a space between them */
} psi_drawing;

/* A combining mark. */
typedef struct {
    psi_drawing usual;
    const char *over_capital; /* its rows from -1; NULL for one that goes below */
} psi_mark;

/* Each gives NULL for a code that has none. Most accented letters have no drawing of their own. */
const psi_drawing *psi_drawing_of(uint32_t code);
const psi_mark *psi_mark_of(uint32_t code);

#endif
