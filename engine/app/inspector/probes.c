/* Stepping through a move, and the panel that tells of each probe. */
#include "app/inspector/inspector.h"

enum { CODE_COLUMNS = 46, CODE_W = CODE_COLUMNS * PS_GLYPH_W + 8, PAD = 4, MOST_GRID_W = 260 };

static size_t count_probes(const psi_inspector *inspector) {
    const psi_account *account = &inspector->playback->account;
    return account->mask && account->solids ? account->probes.count : 0;
}

static size_t shown_index(const psi_inspector *inspector) {
    const bool chosen = inspector->probe_frame == psi_frame_of(inspector->playback) &&
                        inspector->probe < count_probes(inspector);
    return chosen ? inspector->probe : count_probes(inspector) - 1;
}

const ps_probe *psi_shown_probe(const psi_inspector *inspector) {
    if (!count_probes(inspector)) return NULL;
    return &inspector->playback->account.probes.items[shown_index(inspector)];
}

void psi_step_probe(psi_inspector *inspector, int32_t way) {
    psi_playback *playback = inspector->playback;
    const size_t count = count_probes(inspector), index = shown_index(inspector);
    playback->paused = true;
    inspector->hidden[PSI_SHOW_PROBES] = false;
    if (count && (way > 0 ? index + 1 < count : index > 0)) {
        inspector->probe = way > 0 ? index + 1 : index - 1;
    } else if (way > 0) {
        psi_playback_step(playback);
        inspector->probe = 0;
    } else {
        psi_playback_seek(playback, psi_frame_of(playback) - 1);
        inspector->probe = SIZE_MAX;
    }
    inspector->probe_frame = psi_frame_of(playback);
}

static int32_t count_lines(ps_mover mover) {
    int32_t lines = 0;
    while (psi_pseudocode(mover)[lines]) lines++;
    return lines;
}

int32_t psi_probe_panel_height(void) {
    const int32_t lines = psi_max(count_lines(PS_SMOOTH), count_lines(PS_CLASSIC));
    return lines * PS_GLYPH_H + 3 * PSI_LINE + 3 * PAD;
}

static void draw_code(psi_ui *ui, int32_t x, int32_t y, ps_mover mover, const ps_probe *probe) {
    const char *const *code = psi_pseudocode(mover);
    const int32_t lit = psi_code_line(mover, probe);
    for (int32_t line = 0; code[line]; line++, y += PS_GLYPH_H) {
        if (line == lit)
            ps_draw_rect(ui->canvas, (ps_rect){x, y - 1, CODE_W - PAD, PS_GLYPH_H + 1}, PSI_EDGE);
        psi_ui_text(ui, x + 2, y, CODE_W, line == lit ? PSI_YELLOW : PSI_DIM, "%s", code[line]);
    }
}

static void draw_words(const psi_inspector *inspector, psi_ui *ui, ps_rect area,
                       const ps_probe *probe) {
    const psi_account *account = &inspector->playback->account;
    char text[PSI_SENTENCE_SIZE];
    const int32_t x = psi_ui_text(ui, area.x, area.y, area.w, PSI_DIM, "probe %zu of %zu%s  ",
                                  shown_index(inspector) + 1, account->probes.count,
                                  account->cut_short ? "+" : "");
    psi_probe_fact(probe, text);
    const bool refused = probe->blocked || probe->kind == PS_PROBE_STOP;
    psi_ui_text(ui, x, area.y, area.x + area.w - x,
                refused                        ? PSI_RED
                : probe->kind == PS_PROBE_STEP ? PSI_GREEN
                                               : PSI_BLUE,
                "%s", text);
    psi_probe_sentence(account, shown_index(inspector), text);
    psi_ui_wrap(ui, (ps_rect){area.x, area.y + PSI_LINE, area.w, 2 * PSI_LINE}, PSI_BRIGHT, text);
}

void psi_draw_probe_panel(psi_inspector *inspector, psi_ui *ui, ps_rect area) {
    const psi_account *account = &inspector->playback->account;
    const ps_probe *probe = psi_shown_probe(inspector);
    const ps_rect inside = psi_rect_grow(area, -PAD, -PAD);
    ps_draw_rect(ui->canvas, area, PSI_PANEL);
    ps_draw_rect(ui->canvas, (ps_rect){area.x, area.y, area.w, 1}, PSI_EDGE);
    if (!probe) {
        psi_ui_wrap(
            ui, inside, PSI_DIM,
            !psi_selected(inspector) ? "Click an instance to see its moves."
            : psi_frame_of(inspector->playback) == 0
                ? "Nothing has moved yet. N takes the first probe."
                : "It did not use the engine's mover in this frame, so there are no probes.");
        return;
    }
    const int32_t top = inside.y + 3 * PSI_LINE + PAD;
    const int32_t grid_w = psi_min(inside.w - CODE_W, MOST_GRID_W);
    draw_words(inspector, ui, inside, probe);
    psi_draw_magnifier(ui, (ps_rect){inside.x, top - 1, grid_w, inside.y + inside.h - top + 2},
                       account, probe);
    draw_code(ui, inside.x + grid_w + PAD, top, account->mover, probe);
}
