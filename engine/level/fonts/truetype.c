/* TrueType and OpenType files, through FreeType. */
#include "level/fonts/raster.h"
#include "level/images.h"

#include <stdlib.h>

#ifdef PSI_HAS_FREETYPE

#include <ft2build.h>
#include FT_BITMAP_H
#include FT_FREETYPE_H

enum { CODES = 0x110000, MAX_SIDE = 8 * PS_MAX_FONT_SIZE };

typedef struct {
    const ps_font *plan;
    FT_Library library;
    FT_Face face;
    FT_Bitmap grey;  /* the last glyph, with a byte a pixel */
    uint8_t *wanted; /* a bit for each code; NULL for all */
    psi_raster_header header;
    psi_raster *raster;
    ps_error *error;
} rasteriser;

/* FreeType measures in 64ths of a pixel. */
static bool is_sane(FT_Pos length) { return length >= -64 * MAX_SIDE && length <= 64 * MAX_SIDE; }
static int32_t pixels_in(FT_Pos length) { return psi_floor(((double)length + 32) / 64); }

static void want(rasteriser *it, uint32_t code) { it->wanted[code / 8] |= 1U << code % 8; }

static bool choose_glyphs(rasteriser *it) {
    const char *text = it->plan->characters;
    if (!text) return true;
    it->wanted = psi_alloc(CODES / 8, 1, it->error);
    if (!it->wanted) return false;
    for (uint32_t code = ' '; code <= '~'; code++) want(it, code);
    while (*text) {
        const psi_character character = psi_next_character(&text);
        want(it, character.code);
        for (size_t i = 0; i < character.mark_count; i++) want(it, character.marks[i]);
    }
    return true;
}

static bool render(rasteriser *it, FT_UInt index) {
    const bool smooth = it->plan->smooth;
    /* Automatic hints would bend a pixel font, which is on the grid already. */
    const FT_Int32 hints =
        FT_LOAD_NO_AUTOHINT | (smooth ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO);
    FT_GlyphSlot slot = it->face->glyph;
    const FT_Glyph_Metrics *metrics = &slot->metrics;
    return !FT_Load_Glyph(it->face, index, hints) && is_sane(metrics->width) &&
           is_sane(metrics->height) && is_sane(metrics->horiBearingX) &&
           is_sane(metrics->horiBearingY) && is_sane(slot->advance.x) &&
           !FT_Render_Glyph(slot, smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) &&
           !FT_Bitmap_Convert(it->library, &slot->bitmap, &it->grey, 1);
}

static bool append(rasteriser *it, psi_raster_glyph glyph) {
    const size_t pixels = (size_t)glyph.w * (size_t)glyph.h;
    const size_t size = psi_raster_bytes(pixels, it->plan->smooth);
    psi_raster *raster = it->raster;
    if (!PSI_RESERVE(*raster, raster->count + sizeof glyph + size, it->error)) return false;
    memcpy(raster->items + raster->count, &glyph, sizeof glyph);
    uint8_t *to = memset(raster->items + raster->count + sizeof glyph, 0, size);
    raster->count += sizeof glyph + size;
    const int32_t full = psi_max(it->grey.num_grays - 1, 1);
    for (int32_t y = 0, i = 0; y < glyph.h; y++) {
        const int32_t row = it->grey.pitch < 0 ? glyph.h - 1 - y : y;
        for (int32_t x = 0; x < glyph.w; x++, i++) {
            const int32_t level = it->grey.buffer[row * psi_abs(it->grey.pitch) + x];
            if (it->plan->smooth)
                to[i] = (uint8_t)(level * 255 / full);
            else if (2 * level > full)
                to[i / 8] |= 1U << i % 8;
        }
    }
    return true;
}

static bool add_glyph(rasteriser *it, uint32_t code, FT_UInt index) {
    if (!render(it, index) || it->grey.width > 2 * MAX_SIDE || it->grey.rows > 2 * MAX_SIDE)
        return PSI_FAIL(it->error, PS_ERROR_INPUT, "the font '%.200s' is damaged, at U+%04X",
                        it->plan->name, (unsigned)code);
    const FT_GlyphSlotRec *slot = it->face->glyph;
    const psi_raster_glyph glyph = {code,
                                    .w = (int16_t)it->grey.width,
                                    .h = (int16_t)it->grey.rows,
                                    .left = (int16_t)slot->bitmap_left,
                                    .top = (int16_t)(it->header.baseline - slot->bitmap_top),
                                    .advance = (int16_t)psi_max(pixels_in(slot->advance.x), 0)};
    it->header.pixels += glyph.w * glyph.h;
    if (++it->header.glyphs > PSI_MAX_GLYPHS || it->header.pixels > PSI_MAX_FONT_PIXELS)
        return PSI_FAIL(it->error, PS_ERROR_LIMIT,
                        "the font '%.200s' is past the limit of %d glyphs or %d pixels; list the "
                        "`characters` that the game uses",
                        it->plan->name, PSI_MAX_GLYPHS, PSI_MAX_FONT_PIXELS);
    return append(it, glyph);
}

static bool open_face(rasteriser *it, const char *bytes, size_t size) {
    const ps_font *plan = it->plan;
    if (FT_Init_FreeType(&it->library)) return psi_no_memory(it->error);
    if (FT_New_Memory_Face(it->library, (const FT_Byte *)bytes, (FT_Long)size, 0, &it->face))
        return PSI_FAIL(it->error, PS_ERROR_INPUT,
                        "the font '%.200s' is damaged, or is not TrueType or OpenType%s",
                        plan->name,
                        psi_image_size((const uint8_t *)bytes, size, &(uint32_t){0}, &(uint32_t){0})
                            ? "; a sheet of glyphs has cells, and no size"
                            : "");
    if (FT_Select_Charmap(it->face, FT_ENCODING_UNICODE))
        return PSI_FAIL(it->error, PS_ERROR_INPUT,
                        "the font '%.200s' is damaged, or has no Unicode characters", plan->name);
    if (FT_Set_Pixel_Sizes(it->face, 0, (FT_UInt)plan->size))
        return PSI_FAIL(it->error, PS_ERROR_INPUT,
                        "the font '%.200s' is damaged, or does not come in size %d", plan->name,
                        plan->size);
    const FT_Size_Metrics *metrics = &it->face->size->metrics;
    if (!is_sane(metrics->ascender) || !is_sane(metrics->descender) || !is_sane(metrics->height))
        return PSI_FAIL(it->error, PS_ERROR_INPUT, "the font '%.200s' is damaged", plan->name);
    it->header.baseline = pixels_in(metrics->ascender);
    it->header.line_height =
        psi_max(pixels_in(metrics->height), it->header.baseline - pixels_in(metrics->descender));
    return true;
}

static bool add_glyphs(rasteriser *it) {
    if (!PSI_RESERVE(*it->raster, sizeof it->header, it->error)) return false;
    it->raster->count = sizeof it->header;
    FT_UInt index = 0;
    for (FT_ULong code = FT_Get_First_Char(it->face, &index); index && code < CODES;
         code = FT_Get_Next_Char(it->face, code, &index)) {
        const bool wanted = code >= ' ' && (!it->wanted || (it->wanted[code / 8] >> code % 8 & 1));
        if (wanted && !add_glyph(it, (uint32_t)code, index)) return false;
    }
    memcpy(it->raster->items, &it->header, sizeof it->header);
    /* FreeType takes a file that is cut short for one with empty glyphs. */
    return (it->header.pixels > it->header.glyphs && it->header.line_height > 0) ||
           PSI_FAIL(it->error, PS_ERROR_INPUT,
                    "the font '%.200s' is damaged, or has nothing to draw at size %d",
                    it->plan->name, it->plan->size);
}

bool psi_rasterise(const ps_font *plan, psi_raster *raster, ps_error *error) {
    rasteriser it = {plan, .raster = raster, .error = error};
    size_t size = 0;
    char *bytes = psi_read_file(plan->file, &size, error);
    FT_Bitmap_Init(&it.grey);
    const bool ok = bytes && choose_glyphs(&it) && open_face(&it, bytes, size) && add_glyphs(&it);
    if (it.library) {
        FT_Bitmap_Done(it.library, &it.grey);
        FT_Done_FreeType(it.library);
    }
    free(it.wanted);
    free(bytes);
    return ok;
}

#else

bool psi_rasterise(const ps_font *plan, psi_raster *raster, ps_error *error) {
    (void)raster;
    return PSI_FAIL(error, PS_ERROR_INPUT,
                    "this build has no FreeType, so the font '%.200s' must be a sheet of glyphs",
                    plan->name);
}

#endif
