/* One probe on a grid of large pixels. */
#include "app/inspector/inspector.h"
#include "pixelstep/math.h"

enum { MARGIN = 3, LEAST_CELL = 4, MOST_CELL = 12, MOST_SEARCHED = 65536 };

/* The part of a mask that matters when not all of it fits: an overlap, or else its leading edge. */
static SDL_Point focus_of(const psi_probe_log *probe_log, size_t index, ps_rect box) {
    const ps_probe *probe = &probe_log->probes.items[index];
    const int32_t step = 1 + box.w * box.h / MOST_SEARCHED;
    for (int32_t y = box.y + box.h - 1; probe->blocked && y >= box.y; y -= step)
        for (int32_t x = box.x; x < box.x + box.w; x++)
            if (psi_probe_pixel(probe_log, index, x, y) & PSI_PIXEL_OVERLAP)
                return (SDL_Point){x, y};
    const bool rises = probe->stage == PS_STAGE_VERTICAL && probe->from.vy < 0;
    return (SDL_Point){box.x + (1 + ps_sign(probe->from.vx)) * box.w / 2,
                       box.y + (rises ? 0 : box.h)};
}

/* The grid stays where the move began for as long as the mask is on it. */
static int32_t grid_start(int32_t began, int32_t start, int32_t size, int32_t focus,
                          int32_t cells) {
    if (size + 2 > cells) return focus - cells / 2;
    return psi_clamp(began + size / 2 - cells / 2, start + size + 1 - cells, start - 1);
}

static ps_colour colour_of(uint32_t pixel, const ps_probe *probe) {
    if (pixel & PSI_PIXEL_OVERLAP) return PSI_RED;
    if (pixel & PSI_PIXEL_PROBED && pixel & PSI_PIXEL_SOLID) return 0xb4d4f0ffU;
    if (pixel & PSI_PIXEL_PROBED) return probe->kind == PS_PROBE_STEP ? 0x58c486ffU : 0x4a9be0ffU;
    if (pixel & PSI_PIXEL_SOLID) return 0x7d85a8ffU;
    if (pixel & PSI_PIXEL_ONEWAY) return 0xf2a648ffU;
    if (pixel & PSI_PIXEL_BODY) return 0x30507fffU;
    return pixel & PSI_PIXEL_OTHER ? 0x6a4f94ffU : 0x20243bffU;
}

/* What does not fit in the line is left out. */
static void draw_legend(psi_ui *ui, ps_rect line, const ps_probe *probe) {
    const char *const names[] = {"here", probe->kind == PS_PROBE_STEP ? "goes" : "asks", "hit",
                                 "solid"};
    const uint32_t pixels[] = {PSI_PIXEL_BODY, PSI_PIXEL_PROBED, PSI_PIXEL_OVERLAP,
                               PSI_PIXEL_SOLID};
    int32_t x = line.x;
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        if (x + 10 + ps_text_width(names[i]) > line.x + line.w) return;
        ps_draw_rect(ui->canvas, (ps_rect){x, line.y + 1, 7, 7}, colour_of(pixels[i], probe));
        x = psi_ui_text(ui, x + 10, line.y, ui->w, PSI_DIM, "%s", names[i]) + 10;
    }
}

void psi_draw_magnifier(psi_ui *ui, ps_rect area, const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->probes.items[index];
    area.h -= PSI_LINE;
    draw_legend(ui, (ps_rect){area.x, area.y + area.h + 1, area.w, PSI_LINE}, probe);
    const ps_vec place = psi_probe_place(probe);
    const ps_rect bounds = ps_mask_bounds(probe_log->mask);
    const ps_rect box = psi_rect_at(bounds, ps_round(place.x), ps_round(place.y));
    const int32_t cell =
        psi_clamp(psi_min(area.w / (box.w + 2 * MARGIN), area.h / (box.h + 2 * MARGIN)), LEAST_CELL,
                  MOST_CELL);
    const int32_t columns = area.w / cell, rows = area.h / cell;
    const ps_motion began = probe_log->probes.items[0].from;
    const SDL_Point focus = focus_of(probe_log, index, box);
    const int32_t left = grid_start(began.x + bounds.x, box.x, box.w, focus.x, columns);
    const int32_t top = grid_start(began.y + bounds.y, box.y, box.h, focus.y, rows);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            ps_draw_rect(
                ui->canvas,
                (ps_rect){area.x + column * cell, area.y + row * cell, cell - 1, cell - 1},
                colour_of(psi_probe_pixel(probe_log, index, left + column, top + row), probe));
}
