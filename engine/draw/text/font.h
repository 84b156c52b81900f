/* Fonts: a game's own, which are pictures of glyphs whatever file they came from, and the built-in
 * one, which a NULL font stands for. */
#ifndef PSI_DRAW_TEXT_FONT_H
#define PSI_DRAW_TEXT_FONT_H

#include "base/names.h"
#include "draw/canvas.h"
#include "draw/text/characters.h"

enum { PSI_MAX_GLYPHS = 65536, PSI_MAX_GLYPH_WARNINGS = 32 };

typedef struct {
    uint32_t code;
    psi_image image; /* in the font's pixels */
    ps_rect part;
    int32_t left, top; /* from the pen, which is at the top of the line */
    int32_t advance;
} psi_glyph;

typedef struct {
    uint8_t *pixels;
    PSI_ARRAY(psi_glyph) glyphs; /* by code */
    int32_t line_height, baseline;
    int32_t gap; /* the part of each advance that the last character of a line does not need */
} psi_font;

/* All of a game's. */
struct psi_fonts {
    psi_names names;
    PSI_ARRAY(psi_font) list;
    void (*warn)(void *context, const char *message);
    void *context;
    /* The fonts and codes that were warned of, then zeros. It is the one part of the assets that
     * drawing writes to, through `warned`. */
    _Atomic uint32_t warnings[PSI_MAX_GLYPH_WARNINGS], *warned;
};

void psi_font_free(psi_font *font);
void psi_fonts_free(psi_fonts *fonts);

/* NULL for 0, and for an id that names none. */
const psi_font *psi_font_of(const psi_fonts *fonts, ps_font_id id);

/* How far a character moves the pen. */
int32_t psi_advance(const psi_font *font, uint32_t code);

/* Where and how the next character is drawn. */
typedef struct {
    ps_canvas *canvas;
    const psi_font *font;
    int32_t x, y, scale;
    ps_colour colour;
} psi_pen;

/* What the font lacks is a box, and a warning. */
void psi_draw_character(const psi_pen *pen, psi_character character);

/* built_in.c. Gives the first code that the font lacks, or 0. */
uint32_t psi_draw_built_in(const psi_pen *pen, psi_character character);

#endif
