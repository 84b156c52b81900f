/* A game's own fonts. The calls that draw and measure text are in draw.h. */
#ifndef PIXELSTEP_FONT_H
#define PIXELSTEP_FONT_H

#include "assets.h"

/* 0 is the built-in font. */
typedef int32_t ps_font_id;

#define PS_MAX_FONT_SIZE 256

/* A TrueType font, which has a `size`, or a sheet of glyphs, which has cells. */
typedef struct ps_font {
    const char *name;
    const char *file;
    /* In UTF-8. For a sheet, what its cells hold, left to right and then downwards; NULL is ASCII
     * from the space on. For TrueType, which glyphs to keep beside ASCII; NULL is all. */
    const char *characters;
    int32_t size;           /* of the em, in pixels */
    bool smooth;            /* TrueType gets soft edges */
    int32_t cell_w, cell_h; /* of a sheet */
    bool proportional;      /* a sheet's glyph is as wide as its pixels, and one more */
    int32_t spacing;        /* more pixels between characters; may be negative */
} ps_font;

/* Adds a font from a sheet of R, G, B, A bytes, which is copied. 0 on failure. */
PS_API ps_font_id ps_assets_add_font(ps_assets *assets, const ps_font *font, const uint8_t *rgba,
                                     int32_t w, int32_t h, ps_error *error);

/* Has `warn` called once for each character that is drawn and that its font lacks, on the thread
 * that draws it. ps_main prints these. */
PS_API void ps_assets_on_missing_glyph(ps_assets *assets,
                                       void (*warn)(void *context, const char *message),
                                       void *context);

#endif
