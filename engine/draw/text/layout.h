/* Breaking text into lines. */
#ifndef PSI_DRAW_TEXT_LAYOUT_H
#define PSI_DRAW_TEXT_LAYOUT_H

#include "draw/text/font.h"

typedef struct {
    const char *end;  /* after its last character */
    const char *next; /* where the next line starts; NULL after the last */
    int32_t width;
    bool hyphen; /* it ends at a soft hyphen, which is then shown */
} psi_line;

/* The first line of a text, which has a character even if none fits. */
psi_line psi_first_line(const psi_font *font, const char *text, int32_t width);

/* Draws a line that starts at `text`. */
void psi_draw_line_of_text(psi_pen pen, const char *text, psi_line line);

#endif
