/* A TrueType font at one size, as bytes. FreeType makes them, and an export has them in its pack in
 * place of the font's file, so it needs no FreeType and has the same pixels.
 *
 * They are a header, and then for each glyph, by code, its metrics and its pixels: a byte each for
 * a smooth font, or else a bit each. All the targets are little-endian. */
#ifndef PSI_LEVEL_FONTS_RASTER_H
#define PSI_LEVEL_FONTS_RASTER_H

#include "assets/fonts.h"

typedef struct {
    int32_t line_height, baseline;
    int32_t glyphs, pixels; /* how many in all */
} psi_raster_header;

typedef struct {
    uint32_t code;
    int16_t w, h, left, top, advance;
    int16_t unused;
} psi_raster_glyph;

typedef PSI_ARRAY(uint8_t) psi_raster;

static inline size_t psi_raster_bytes(size_t pixels, bool smooth) {
    return smooth ? pixels : (pixels + 7) / 8;
}

/* Reads the font's file. Free the raster either way. */
bool psi_rasterise(const ps_font *plan, psi_raster *raster, ps_error *error);

#endif
