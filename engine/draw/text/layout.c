#include "draw/text/layout.h"

enum { MAX_SCALE = 256, NO_WRAP = INT32_MAX };

static int32_t within_limits(int64_t value) {
    return (int32_t)(value > PS_MAX_COORD    ? PS_MAX_COORD
                     : value < -PS_MAX_COORD ? -PS_MAX_COORD
                                             : value);
}

/* The width of characters that move the pen so far. */
static int32_t width_of(const psi_font *font, int32_t pen) {
    return pen ? psi_max(pen - (font ? font->gap : 1), 0) : 0;
}

/* A line as far as it has been read. */
typedef struct {
    const psi_font *font;
    const char *at;
    int32_t pen;
    psi_line words;           /* less any spaces at its end */
    uint32_t before, earlier; /* the last character, and the one before that */
} line_so_far;

static bool is_after_space(const line_so_far *it) { return it->words.end != it->at; }

static bool may_break_before(const line_so_far *it, uint32_t code) {
    /* Hyphens that start a word, as in --flag, stay with it. */
    const bool leading =
        it->before == '-' && (!it->earlier || it->earlier == '-' || psi_is_space(it->earlier));
    return it->words.width && (is_after_space(it) || (!leading && psi_may_break(it->before, code)));
}

static psi_line broken_here(const line_so_far *it) {
    if (it->before != PSI_SOFT_HYPHEN || is_after_space(it))
        return (psi_line){it->words.end, it->at, it->words.width, false};
    return (psi_line){it->at, it->at, width_of(it->font, it->pen + psi_advance(it->font, '-')),
                      true};
}

psi_line psi_first_line(const psi_font *font, const char *text, int32_t width) {
    line_so_far it = {font, text, .words = {.end = text}};
    psi_line best = {0};
    for (const char *after = text;; it.at = after) {
        const uint32_t code = *it.at ? psi_next_character(&after).code : 0;
        if (!code || code == '\n') {
            /* Spaces at the end count only if they fit. */
            const psi_line whole = {.end = it.at, .width = width_of(font, it.pen)};
            psi_line line = whole.width <= width ? whole : it.words;
            line.next = code ? after : NULL;
            return line;
        }
        const int32_t moved = psi_coord(it.pen + psi_advance(font, code));
        if (!psi_is_breaking_space(code) && (moved > it.pen || !is_after_space(&it))) {
            if (may_break_before(&it, code) && broken_here(&it).width <= width)
                best = broken_here(&it);
            if (it.pen && moved > it.pen && width_of(font, moved) > width)
                return best.end ? best : (psi_line){it.words.end, it.at, it.words.width, false};
            it.words = (psi_line){.end = after, .width = width_of(font, moved)};
        }
        it.pen = moved;
        it.earlier = it.before;
        it.before = code;
    }
}

void psi_draw_line_of_text(psi_pen pen, const char *text, psi_line line) {
    while (text < line.end) {
        const psi_character character = psi_next_character(&text);
        psi_draw_character(&pen, character);
        pen.x = psi_coord(pen.x + psi_advance(pen.font, character.code) * pen.scale);
    }
    if (line.hyphen) psi_draw_character(&pen, (psi_character){.code = '-'});
}

/* A style and a box, made ready for use. */
typedef struct {
    const psi_font *font;
    ps_rect box;
    ps_align align, valign;
    int32_t scale;
    int32_t wrap;          /* the widest line, before scaling */
    int32_t height, pitch; /* of a line, and from one to the next */
} layout;

static layout layout_for(const ps_canvas *canvas, ps_rect box, const ps_text_style *style) {
    const ps_text_style chosen = style ? *style : (ps_text_style){0};
    const psi_font *font = psi_font_of(canvas->fonts, chosen.font);
    const int32_t scale = psi_clamp(chosen.scale, 1, MAX_SCALE);
    const int32_t height = font ? font->line_height : PS_GLYPH_H;
    const int32_t pitch = psi_max(height + psi_coord(chosen.line_gap), 0);
    box = psi_rect_within_limits(box);
    return (layout){font,
                    box,
                    chosen.align,
                    chosen.valign,
                    scale,
                    .wrap = box.w > 0 ? box.w / scale : NO_WRAP,
                    .height = height * scale,
                    .pitch = within_limits((int64_t)pitch * scale)};
}

/* Where something starts in a space. Halves round down, so a box and its middle point agree. */
static int32_t aligned(int32_t start, int32_t space, int32_t size, ps_align align) {
    space = psi_max(space, 0);
    if (align == PS_ALIGN_CENTRE) return psi_coord(start + space / 2 - size / 2);
    return psi_coord(align == PS_ALIGN_END ? start + space - size : start);
}

static ps_rect bounds_of(const layout *it, const char *text) {
    int32_t w = 0, h = 0;
    for (const char *at = *text ? text : NULL; at;) {
        const psi_line line = psi_first_line(it->font, at, it->wrap);
        w = psi_max(w, within_limits((int64_t)line.width * it->scale));
        h = at == text ? it->height : psi_coord(h + it->pitch);
        at = line.next;
    }
    return (ps_rect){aligned(it->box.x, it->box.w, w, it->align),
                     aligned(it->box.y, it->box.h, h, it->valign), w, h};
}

ps_rect ps_text_bounds(const ps_canvas *canvas, ps_rect box, const ps_text_style *style,
                       const char *text) {
    const layout it = layout_for(canvas, box, style);
    return bounds_of(&it, text ? text : "");
}

void ps_draw_text_box(ps_canvas *canvas, ps_rect box, const ps_text_style *style, ps_colour colour,
                      const char *text) {
    const layout it = layout_for(canvas, box, style);
    psi_pen pen = {canvas, it.font, .y = it.box.y, .scale = it.scale, .colour = colour};
    if (text && it.valign != PS_ALIGN_START) pen.y = bounds_of(&it, text).y;
    for (; text; pen.y = psi_coord(pen.y + it.pitch)) {
        const psi_line line = psi_first_line(it.font, text, it.wrap);
        pen.x =
            aligned(it.box.x, it.box.w, within_limits((int64_t)line.width * it.scale), it.align);
        psi_draw_line_of_text(pen, text, line);
        text = line.next;
    }
}

void ps_draw_text(ps_canvas *canvas, int32_t x, int32_t y, int32_t scale, ps_colour colour,
                  const char *text) {
    ps_draw_text_box(canvas, (ps_rect){x, y, 0, 0}, &(ps_text_style){.scale = scale}, colour, text);
}

int32_t ps_text_width(const char *text) {
    return ps_text_bounds(&(ps_canvas){0}, (ps_rect){0}, NULL, text).w;
}
