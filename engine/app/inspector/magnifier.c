/* One probe on a grid of large pixels. */
#include "app/inspector/inspector.h"
#include "physics/terrain.h"
#include "pixelstep/math.h"

enum { MARGIN = 3, LEAST_CELL = 4, MOST_CELL = 12 };

typedef struct {
    const psi_account *account;
    const ps_probe *probe;
    int32_t x, y; /* where the mask is tried */
} trial;

static bool has(const trial *it, uint32_t planes, int32_t x, int32_t y) {
    return psi_terrain_column(it->account->solids, planes, x, y) & 1;
}

static bool in_mask(const trial *it, int32_t x, int32_t y) {
    return ps_mask_has(it->account->mask, x - it->x, y - it->y);
}

static bool overlaps(const trial *it, int32_t x, int32_t y) {
    const bool held = it->probe->kind == PS_PROBE_ONEWAY && it->probe->blocked;
    return in_mask(it, x, y) && has(it, PS_ALL_LAYERS | (held ? PSI_ONEWAY_PLANES : 0), x, y);
}

/* The part of a mask that matters when not all of it fits: an overlap, or else its leading edge. */
static SDL_Point focus_of(const trial *it, ps_rect box) {
    const int32_t step = 1 + box.w * box.h / 65536;
    for (int32_t y = box.y + box.h - 1; y >= box.y; y -= step)
        for (int32_t x = box.x; x < box.x + box.w; x++)
            if (overlaps(it, x, y)) return (SDL_Point){x, y};
    const ps_motion from = it->probe->from;
    const bool rises = it->probe->stage == PS_STAGE_VERTICAL && from.vy < 0;
    return (SDL_Point){box.x + (1 + ps_sign(from.vx)) * box.w / 2, box.y + (rises ? 0 : box.h)};
}

/* The grid stays where the move began for as long as the mask is on it. */
static int32_t grid_start(int32_t began, int32_t start, int32_t size, int32_t focus,
                          int32_t cells) {
    if (size + 2 > cells) return focus - cells / 2;
    return psi_clamp(began + size / 2 - cells / 2, start + size + 1 - cells, start - 1);
}

static ps_colour colour_of(const trial *it, int32_t x, int32_t y) {
    const ps_motion from = it->probe->from;
    if (overlaps(it, x, y)) return PSI_RED;
    if (in_mask(it, x, y)) return it->probe->kind == PS_PROBE_STEP ? 0x58c486ffU : 0x4a9be0ffU;
    if (has(it, PS_ALL_LAYERS, x, y)) return 0x7d85a8ffU;
    if (has(it, PSI_ONEWAY_PLANES, x, y)) return 0xf2a648ffU;
    return ps_mask_has(it->account->mask, x - from.x, y - from.y) ? 0x30507fffU : 0x20243bffU;
}

void psi_draw_magnifier(psi_ui *ui, ps_rect area, const psi_account *account,
                        const ps_probe *probe) {
    const ps_vec place = psi_probe_place(probe);
    const trial it = {account, probe, ps_round(place.x), ps_round(place.y)};
    const ps_rect bounds = ps_mask_bounds(account->mask), box = psi_rect_at(bounds, it.x, it.y);
    const int32_t cell =
        psi_clamp(psi_min(area.w / (box.w + 2 * MARGIN), area.h / (box.h + 2 * MARGIN)), LEAST_CELL,
                  MOST_CELL);
    const int32_t columns = area.w / cell, rows = area.h / cell;
    const ps_motion began = account->probes.items[0].from;
    const SDL_Point focus = focus_of(&it, box);
    const int32_t left = grid_start(began.x + bounds.x, box.x, box.w, focus.x, columns);
    const int32_t top = grid_start(began.y + bounds.y, box.y, box.h, focus.y, rows);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            ps_draw_rect(ui->canvas,
                         (ps_rect){area.x + column * cell, area.y + row * cell, cell - 1, cell - 1},
                         colour_of(&it, left + column, top + row));
}
