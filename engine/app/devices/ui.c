#include "app/devices/ui.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LINE_BYTES = 2048 };

/* The last character needs no gap after it. */
static int32_t columns_in(int32_t width) { return (width + 1) / PS_GLYPH_W; }

/* The bytes in the first so many characters of a line. */
static size_t span(const char *text, int32_t characters) {
    size_t bytes = 0;
    for (; text[bytes] && text[bytes] != '\n' && bytes + 3 < MAX_LINE_BYTES; bytes++)
        if ((text[bytes] & 0xc0) != 0x80 && characters-- <= 0) break;
    return bytes;
}

int32_t psi_ui_text(psi_ui *ui, int32_t x, int32_t y, int32_t width, ps_colour colour,
                    const char *format, ...) {
    char line[MAX_LINE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    const int32_t columns = columns_in(width);
    if (columns < 1) return x;
    if (line[span(line, columns)]) memcpy(line + span(line, columns - 2), "..", 3);
    ps_draw_text(ui->canvas, x, y, 1, colour, line);
    return x + ps_text_width(line);
}

int32_t psi_ui_wrap(psi_ui *ui, ps_rect box, ps_colour colour, const char *text) {
    int32_t height = 0;
    for (; *text && height + PS_GLYPH_H <= box.h; height += PSI_LINE) {
        const size_t most = span(text, psi_max(columns_in(box.w), 1));
        size_t length = most;
        while (length && !strchr(" \n", text[length])) length--;
        if (!length) length = most;
        const bool last = height + PSI_LINE + PS_GLYPH_H > box.h;
        if (colour)
            psi_ui_text(ui, box.x, box.y + height, box.w, colour, "%.*s",
                        last ? MAX_LINE_BYTES : (int)length, text);
        text += length + (text[length] == ' ' || text[length] == '\n');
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
