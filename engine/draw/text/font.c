#include "draw/text/font.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

void psi_font_free(psi_font *font) {
    free(font->pixels);
    free(font->glyphs.items);
}

void psi_fonts_free(psi_fonts *fonts) {
    for (size_t i = 0; i < fonts->list.count; i++) psi_font_free(&fonts->list.items[i]);
    free(fonts->list.items);
    psi_names_free(&fonts->names);
}

const psi_font *psi_font_of(const psi_fonts *fonts, ps_font_id id) {
    return fonts && id > 0 && (size_t)id <= fonts->list.count ? &fonts->list.items[id - 1] : NULL;
}

static int compare_codes(const void *code, const void *glyph) {
    const uint32_t a = *(const uint32_t *)code, b = ((const psi_glyph *)glyph)->code;
    return (a > b) - (a < b);
}

/* The plain space stands in for the others. */
static const psi_glyph *glyph_of(const psi_font *font, uint32_t code) {
    const psi_glyph *glyph =
        bsearch(&code, font->glyphs.items, font->glyphs.count, sizeof *glyph, compare_codes);
    return glyph || code == ' ' || !psi_is_space(code) ? glyph : glyph_of(font, ' ');
}

static int32_t box_width(const psi_font *font) { return psi_max(font->line_height / 2, 3); }

int32_t psi_advance(const psi_font *font, uint32_t code) {
    if (psi_is_invisible(code)) return 0;
    if (!font) return PS_GLYPH_W;
    const psi_glyph *glyph = glyph_of(font, code);
    return glyph ? glyph->advance : box_width(font) + psi_max(font->gap, 1);
}

static void draw_glyph(const psi_pen *pen, const psi_glyph *glyph, int32_t offset) {
    const int32_t scale = pen->scale;
    const int32_t x = pen->x + (glyph->left + offset) * scale, y = pen->y + glyph->top * scale;
    if (glyph->part.w)
        psi_draw_image(pen->canvas, &glyph->image, glyph->part,
                       (psi_affine){x, y, scale, 0, 0, scale}, pen->colour);
}

static void draw_box(const psi_pen *pen) {
    const int32_t scale = pen->scale, top = pen->font->baseline / 4;
    const ps_rect box = {pen->x, pen->y + top * scale, box_width(pen->font) * scale,
                         (pen->font->baseline - top) * scale};
    for (int32_t i = 0; i < scale; i++)
        ps_draw_outline(pen->canvas, psi_rect_grow(box, -i, -i), pen->colour);
}

/* Gives a code that the font lacks, or 0. */
static uint32_t draw_loaded(const psi_pen *pen, psi_character character) {
    const psi_glyph *glyph = glyph_of(pen->font, character.code);
    if (!glyph && psi_is_space(character.code)) return 0;
    if (!glyph || character.code == PSI_REPLACEMENT) {
        draw_box(pen);
        return character.code;
    }
    draw_glyph(pen, glyph, 0);
    for (size_t i = 0; i < character.mark_count; i++) {
        const psi_glyph *mark = glyph_of(pen->font, character.marks[i]);
        if (!mark) return character.marks[i];
        /* A mark that reaches back was made to be drawn after its letter. */
        draw_glyph(pen, mark, mark->left < 0 ? glyph->advance : 0);
    }
    return 0;
}

/* Its place among the warnings, or -1 when it has had one or there is no more room. */
static int32_t claim_warning(const psi_fonts *fonts, uint32_t key) {
    for (int32_t i = 0; i < PSI_MAX_GLYPH_WARNINGS; i++) {
        uint32_t found = atomic_load(&fonts->warned[i]);
        if (!found && atomic_compare_exchange_strong(&fonts->warned[i], &found, key)) return i;
        if (found == key) break;
    }
    return -1;
}

static void warn_of(const psi_fonts *fonts, const psi_font *font, uint32_t code) {
    const uint32_t id = font ? (uint32_t)(font - fonts->list.items) + 1 : 0;
    const int32_t place = claim_warning(fonts, code == PSI_REPLACEMENT ? code : id << 21 | code);
    if (place < 0) return;
    char name[128] = "the built-in font", shown[16] = "", message[256];
    if (font) snprintf(name, sizeof name, "the font '%.100s'", fonts->names.list.items[id - 1]);
    if (code > 0xa0 || (code > ' ' && code < 0x7f))
        snprintf(shown, sizeof shown, " '%s'", psi_encode(code, (char[5]){0}));
    snprintf(message, sizeof message, "%s has no glyph for U+%04X%s%s", name, (unsigned)code, shown,
             place + 1 == PSI_MAX_GLYPH_WARNINGS ? "; no more missing glyphs will be named" : "");
    fonts->warn(fonts->context, code == PSI_REPLACEMENT
                                    ? "some text is not UTF-8, and has boxes; save it as UTF-8"
                                    : message);
}

void psi_draw_character(const psi_pen *pen, psi_character character) {
    if (psi_is_invisible(character.code)) return;
    const psi_fonts *fonts = pen->canvas->fonts;
    const uint32_t missing =
        pen->font ? draw_loaded(pen, character) : psi_draw_built_in(pen, character);
    if (missing && fonts && fonts->warn) warn_of(fonts, pen->font, missing);
}
