/* Cuts a sheet into glyphs. */
#include "assets/fonts.h"

#include <stdlib.h>

static const char *name_of(const ps_font *plan) { return plan->name ? plan->name : ""; }

static bool check_number(const ps_font *plan, const char *member, int32_t value, int32_t least,
                         ps_error *error) {
    return (value >= least && value <= PS_MAX_FONT_SIZE) ||
           PSI_FAIL(error, value > PS_MAX_FONT_SIZE ? PS_ERROR_LIMIT : PS_ERROR_INPUT,
                    "the font '%.200s' needs a %s from %d to %d, not %d", name_of(plan), member,
                    least, PS_MAX_FONT_SIZE, value);
}

bool psi_check_font(const ps_font *plan, bool is_sheet, ps_error *error) {
    if (plan->characters && !psi_is_utf8(plan->characters, strlen(plan->characters)))
        return PSI_FAIL(error, PS_ERROR_INPUT, "the characters of the font '%.200s' are not UTF-8",
                        name_of(plan));
    return check_number(plan, "spacing", plan->spacing, -PS_MAX_FONT_SIZE, error) &&
           (is_sheet ? check_number(plan, "cell_w", plan->cell_w, 1, error) &&
                           check_number(plan, "cell_h", plan->cell_h, 1, error)
                     : check_number(plan, "size", plan->size, 1, error));
}

ps_font_id psi_add_font(ps_assets *assets, const ps_font *plan, psi_font *font, ps_error *error) {
    psi_fonts *fonts = &assets->fonts;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        psi_glyph *glyph = &font->glyphs.items[i];
        if (glyph->advance) glyph->advance = psi_max(glyph->advance + plan->spacing, 1);
    }
    font->gap += plan->spacing;
    if ((fonts->list.count < PSI_MAX_FONTS ||
         PSI_FAIL(error, PS_ERROR_LIMIT, "a game is limited to %d fonts", PSI_MAX_FONTS)) &&
        PSI_RESERVE(fonts->list, fonts->list.count + 1, error) &&
        psi_claim_name(&fonts->names, plan->name, "font", error)) {
        fonts->list.items[fonts->list.count++] = *font;
        return (ps_font_id)fonts->list.count;
    }
    psi_font_free(font);
    return 0;
}

static bool is_clear_column(const psi_image *sheet, ps_rect part, int32_t x) {
    for (int32_t y = part.y; y < part.y + part.h; y++)
        if (psi_pixel(sheet, x, y)[3]) return false;
    return true;
}

/* An empty cell, such as the space, is half as wide as a full one. */
static psi_glyph cut_glyph(const ps_font *plan, const psi_image *sheet, uint32_t code,
                           ps_rect part) {
    if (!plan->proportional) return (psi_glyph){code, *sheet, part, .advance = part.w};
    while (part.w && is_clear_column(sheet, part, part.x)) part.x++, part.w--;
    while (part.w && is_clear_column(sheet, part, part.x + part.w - 1)) part.w--;
    return (psi_glyph){code, *sheet, part, .advance = part.w ? part.w + 1 : (plan->cell_w + 1) / 2};
}

/* Of two cells with one character the first counts, so spaces can stand for unused cells. */
static bool insert_glyph(psi_font *font, psi_glyph glyph, ps_error *error) {
    size_t place = font->glyphs.count;
    while (place && font->glyphs.items[place - 1].code > glyph.code) place--;
    if (place && font->glyphs.items[place - 1].code == glyph.code) return true;
    if (!PSI_RESERVE(font->glyphs, font->glyphs.count + 1, error)) return false;
    psi_glyph *at = font->glyphs.items + place;
    memmove(at + 1, at, (font->glyphs.count++ - place) * sizeof *at);
    *at = glyph;
    return true;
}

static bool cut_sheet(const ps_font *plan, const psi_image *sheet, psi_font *font,
                      ps_error *error) {
    const int32_t w = plan->cell_w, h = plan->cell_h, columns = sheet->w / w;
    const int32_t cells = psi_min(columns * (sheet->h / h), PSI_MAX_GLYPHS);
    const char *text = plan->characters;
    for (int32_t cell = 0; text ? *text : cell <= '~' - ' ' && cell < psi_max(cells, 1);) {
        const uint32_t code = text ? psi_next_character(&text).code : (uint32_t)(' ' + cell);
        if (code == '\n') continue;
        if (cell == cells)
            return PSI_FAIL(error, PS_ERROR_INPUT,
                            "the font '%.200s' has more characters than the %d cells of %d x %d in "
                            "its %d x %d sheet",
                            name_of(plan), cells, w, h, sheet->w, sheet->h);
        const ps_rect part = {cell % columns * w, cell / columns * h, w, h};
        if (!insert_glyph(font, cut_glyph(plan, sheet, code, part), error)) return false;
        cell++;
    }
    /* A sheet need not have a space. */
    const psi_glyph space = {' ', .advance = plan->proportional ? (w + 1) / 2 : w};
    return insert_glyph(font, space, error);
}

static bool init_sheet(psi_image *sheet, const ps_font *plan, int32_t w, int32_t h,
                       ps_error *error) {
    return (int64_t)w * h <= PSI_MAX_FONT_PIXELS
               ? psi_image_init(sheet, w, h, error)
               : PSI_FAIL(error, PS_ERROR_LIMIT, "the font '%.200s' is past the limit of %d pixels",
                          name_of(plan), PSI_MAX_FONT_PIXELS);
}

ps_font_id ps_assets_add_font(ps_assets *assets, const ps_font *font, const uint8_t *rgba,
                              int32_t w, int32_t h, ps_error *error) {
    psi_font made = {.line_height = font->cell_h,
                     .baseline = font->cell_h - font->cell_h / 8,
                     .gap = font->proportional};
    psi_image sheet;
    if (!psi_check_font(font, true, error) || !init_sheet(&sheet, font, w, h, error)) return 0;
    made.pixels = memcpy(sheet.rgba, rgba, (size_t)w * (size_t)h * 4);
    if (cut_sheet(font, &sheet, &made, error)) return psi_add_font(assets, font, &made, error);
    psi_font_free(&made);
    return 0;
}

void ps_assets_on_missing_glyph(ps_assets *assets, void (*warn)(void *context, const char *message),
                                void *context) {
    assets->fonts.warn = warn;
    assets->fonts.context = context;
    assets->fonts.warned = assets->fonts.warnings;
}
