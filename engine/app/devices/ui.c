#include "app/devices/ui.h"
#include "draw/text/layout.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LINE_BYTES = 2048 };

/* The bytes in as much of the first line as fits a width. */
static size_t span(const char *text, int32_t width) {
    const char *end = text;
    /* The last character needs no gap after it. */
    for (int32_t left = width + 1; *end;) {
        const char *after = end;
        const uint32_t code = psi_next_character(&after).code;
        left -= psi_advance(NULL, code);
        if (code == '\n' || left < 0) break;
        end = after;
    }
    return (size_t)(end - text);
}

int32_t psi_ui_text(psi_ui *ui, int32_t x, int32_t y, int32_t width, ps_colour colour,
                    const char *format, ...) {
    char line[MAX_LINE_BYTES + sizeof ".."];
    va_list values;
    va_start(values, format);
    vsnprintf(line, MAX_LINE_BYTES, format, values);
    va_end(values);
    psi_drop_cut_character(line);
    if (width < PS_GLYPH_W - 1) return x;
    if (line[span(line, width)]) memcpy(line + span(line, width - 2 * PS_GLYPH_W), "..", 3);
    ps_draw_text(ui->canvas, x, y, 1, colour, line);
    return x + ps_text_width(line);
}

int32_t psi_ui_wrap(psi_ui *ui, ps_rect box, ps_colour colour, const char *text) {
    int32_t height = 0;
    for (; text && *text && height + PS_GLYPH_H <= box.h; height += PSI_LINE) {
        const psi_line line = psi_first_line(NULL, text, box.w);
        const psi_pen pen = {ui->canvas, NULL, box.x, box.y + height, 1, colour};
        const bool last = height + PSI_LINE + PS_GLYPH_H > box.h;
        if (colour && last) psi_ui_text(ui, pen.x, pen.y, box.w, colour, "%s", text);
        if (colour && !last) psi_draw_line_of_text(pen, text, line);
        text = line.next;
    }
    return height;
}

bool psi_ui_hovers(const psi_ui *ui, ps_rect rect) {
    return psi_rect_has(rect, ui->mouse_x, ui->mouse_y);
}

bool psi_ui_takes_click(psi_ui *ui, ps_rect rect) {
    if (!ui->clicked || !psi_ui_hovers(ui, rect)) return false;
    ui->clicked = false;
    return true;
}

bool psi_ui_chip(psi_ui *ui, int32_t *x, int32_t y, const char *key, const char *label, bool lit) {
    const ps_rect box = {*x, y, ps_text_width(key) + ps_text_width(label) + 12, PSI_LINE + 2};
    if (lit || psi_ui_hovers(ui, box))
        ps_draw_rect(ui->canvas, box, psi_ui_hovers(ui, box) ? PSI_EDGE : PSI_RAISED);
    const int32_t after = psi_ui_text(ui, box.x + 3, y + 2, box.w, PSI_YELLOW, "%s", key);
    psi_ui_text(ui, after + 6, y + 2, box.w, lit ? PSI_BRIGHT : PSI_DIM, "%s", label);
    *x += box.w + 2;
    return psi_ui_takes_click(ui, box);
}

void psi_ui_keys(psi_ui *ui, int32_t x, int32_t y, const char *const *keys) {
    for (; *keys; keys += 2) {
        x = psi_ui_text(ui, x, y, ui->w - x, PSI_YELLOW, "%s", keys[0]) + 6;
        x = psi_ui_text(ui, x, y, ui->w - x, PSI_DIM, "%s", keys[1]) + 12;
    }
}
