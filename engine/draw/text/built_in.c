/* The built-in font: puts letters and accents together. */
#include "draw/text/font.h"
#include "draw/text/glyphs.h"

enum { TOP = -1, ROWS = PS_GLYPH_H - TOP, COLUMNS = PS_GLYPH_W - 1, LAST_ROW = 6 };
enum { ACUTE = 0x301, COMMA_BELOW = 0x326, CEDILLA = 0x327 };

typedef struct {
    uint8_t rows[ROWS]; /* from TOP; the lowest bit is on the left */
    uint32_t letter;    /* the code of its drawing */
    bool greek;
} bitmap;

static uint8_t *row_of(bitmap *glyph, int32_t row) { return &glyph->rows[row - TOP]; }

static void stamp(bitmap *glyph, int32_t top, const char *rows) {
    for (int32_t i = 0; rows[i]; i++)
        if (rows[i] == '#') *row_of(glyph, top + i / (COLUMNS + 1)) |= 1U << i % (COLUMNS + 1);
}

/* Frees row 0 of a tall letter, by leaving out a row that repeats, or else its second. */
static void shorten(bitmap *glyph) {
    int32_t spare = 1;
    while (spare <= LAST_ROW && *row_of(glyph, spare) != *row_of(glyph, spare - 1)) spare++;
    memmove(row_of(glyph, 1), row_of(glyph, 0), (size_t)(spare <= LAST_ROW ? spare : 1));
    *row_of(glyph, 0) = 0;
}

static bool add_mark(bitmap *glyph, uint32_t code) {
    /* Latvian's commas are cedillas to Unicode. */
    if (code == CEDILLA && glyph->letter < 128 && strchr("GKLNRklnr", (int)glyph->letter))
        code = COMMA_BELOW;
    const psi_mark *mark = psi_mark_of(code);
    if (!mark) return false;
    if (mark->over_capital) {
        if (glyph->letter == 'i' || glyph->letter == 'j') *row_of(glyph, 0) = 0;
        if (*row_of(glyph, TOP) || (*row_of(glyph, 0) && !*row_of(glyph, 1))) return false;
        glyph->letter = 0; /* so that a second mark does not take the first for the dot */
    }
    if (mark->over_capital && *row_of(glyph, 0)) {
        shorten(glyph);
        /* A Greek capital has its accent on the left. */
        stamp(glyph, TOP, glyph->greek && code == ACUTE ? ".#... #...." : mark->over_capital);
    } else {
        stamp(glyph, mark->usual.top, mark->usual.rows);
    }
    return true;
}

static bool build(bitmap *glyph, uint32_t code) {
    const psi_drawing *drawing = psi_drawing_of(code);
    uint32_t letter = 0, mark = 0;
    if (!drawing)
        return psi_decompose(code, &letter, &mark) && build(glyph, letter) && add_mark(glyph, mark);
    *glyph = (bitmap){.letter = drawing->code, .greek = code >= u'Α' && code <= u'Ω'};
    stamp(glyph, drawing->top, drawing->rows);
    return true;
}

/* A rectangle for each run of pixels. */
static void draw_row(const psi_pen *pen, int32_t row, uint64_t bits) {
    const int32_t scale = pen->scale;
    while (bits) {
        const int32_t first = psi_lowest_bit(bits), length = psi_lowest_bit(~(bits >> first));
        ps_draw_rect(pen->canvas,
                     (ps_rect){pen->x + first * scale, pen->y + row * scale, length * scale, scale},
                     pen->colour);
        bits = bits >> (first + length) << (first + length);
    }
}

uint32_t psi_draw_built_in(const psi_pen *pen, psi_character character) {
    bitmap glyph;
    uint32_t missing = character.code == PSI_REPLACEMENT ? PSI_REPLACEMENT : 0;
    if (!build(&glyph, psi_is_space(character.code) ? ' ' : character.code)) {
        missing = character.code;
        build(&glyph, PSI_REPLACEMENT);
    }
    for (size_t i = 0; i < character.mark_count && !missing; i++)
        if (!add_mark(&glyph, character.marks[i])) missing = character.marks[i];
    for (int32_t row = TOP; row < PS_GLYPH_H; row++) draw_row(pen, row, *row_of(&glyph, row));
    return missing;
}
