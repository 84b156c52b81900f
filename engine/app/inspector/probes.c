/* Stepping through a move, and the panel that tells of each probe. */
#include "app/inspector/inspector.h"

enum { CODE_W = PSI_CODE_COLUMNS * PS_GLYPH_W + 8, PAD = 4, MOST_GRID_W = 260 };

static size_t count_probes(const psi_inspector *inspector) {
    const psi_probe_log *probe_log = &inspector->probe_log;
    return probe_log->mask && probe_log->solids ? probe_log->probes.count : 0;
}

bool psi_is_within_move(const psi_inspector *inspector) {
    return inspector->probe_frame == psi_frame_of(inspector->playback);
}

static size_t shown_index(const psi_inspector *inspector) {
    const bool chosen = psi_is_within_move(inspector) && inspector->probe < count_probes(inspector);
    return chosen ? inspector->probe : count_probes(inspector) - 1;
}

const ps_probe *psi_shown_probe(const psi_inspector *inspector) {
    if (!count_probes(inspector)) return NULL;
    return &inspector->probe_log.probes.items[shown_index(inspector)];
}

void psi_step_probe(psi_inspector *inspector, int32_t way) {
    psi_playback *playback = inspector->playback;
    const size_t count = count_probes(inspector), index = shown_index(inspector);
    playback->paused = true;
    inspector->hidden[PSI_SHOW_PROBES] = false;
    if (count && way < 0 && !psi_is_within_move(inspector)) {
        inspector->probe = index;
    } else if (count && (way > 0 ? index + 1 < count : index > 0)) {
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

int32_t psi_probe_panel_height(void) {
    int32_t lines = 0;
    for (psi_method method = 0; method <= PSI_BY_OWN_CODE; method++)
        for (int32_t line = 0; psi_pseudocode(method)[line]; line++)
            lines = psi_max(lines, line + 1);
    return lines * PS_GLYPH_H + 3 * PSI_LINE + PAD + 3;
}

static void draw_code(psi_ui *ui, int32_t x, int32_t y, psi_method method, int32_t lit) {
    const char *const *code = psi_pseudocode(method);
    for (int32_t line = 0; code[line]; line++, y += PS_GLYPH_H) {
        if (line == lit)
            ps_draw_rect(ui->canvas, (ps_rect){x, y - 1, CODE_W - PAD, PS_GLYPH_H + 1}, PSI_EDGE);
        psi_ui_text(ui, x + 2, y, CODE_W, line == lit ? PSI_YELLOW : PSI_DIM, "%s", code[line]);
    }
}

static void draw_words(const psi_inspector *inspector, psi_ui *ui, ps_rect area,
                       const ps_probe *probe) {
    const psi_probe_log *probe_log = &inspector->probe_log;
    const char *more = probe_log->cut_short ? "+" : "";
    ps_rect rest = {area.x, area.y + PSI_LINE, area.w, 2 * PSI_LINE};
    char text[PSI_SENTENCE_SIZE];
    if (psi_is_within_move(inspector)) {
        const int32_t x = psi_ui_text(ui, area.x, area.y, area.w, PSI_DIM, "probe %zu of %zu%s  ",
                                      shown_index(inspector) + 1, probe_log->probes.count, more);
        const ps_colour usual = probe->kind == PS_PROBE_STEP ? PSI_GREEN : PSI_BLUE;
        psi_probe_fact(probe, text);
        /* Gathering has a sum for each axis. */
        char *second = strstr(text, "; ");
        if (second) {
            *second = '\0';
            psi_ui_text(ui, x, area.y + PSI_LINE, area.x + area.w - x, usual, "%s", second + 2);
            rest = (ps_rect){rest.x, rest.y + PSI_LINE, rest.w, PSI_LINE};
        }
        psi_ui_text(ui, x, area.y, area.x + area.w - x,
                    probe->blocked || probe->kind == PS_PROBE_STOP ? PSI_RED : usual, "%s", text);
        psi_probe_sentence(probe_log, shown_index(inspector), text);
    } else {
        psi_ui_text(ui, area.x, area.y, area.w, PSI_DIM,
                    "%s, %zu%s probe%s. B goes back through them, and N on.",
                    psi_method_name(probe_log->mover), probe_log->probes.count, more,
                    probe_log->probes.count == 1 ? "" : "s");
        psi_probe_log_summary(probe_log, text);
    }
    psi_ui_wrap(ui, rest, PSI_BRIGHT, text);
}

static void draw_no_probes(const psi_inspector *inspector, psi_ui *ui, ps_rect area) {
    const psi_probe_log *probe_log = &inspector->probe_log;
    char text[PSI_SENTENCE_SIZE] = "Nothing has moved yet. N takes the first probe.";
    if (probe_log->id) psi_probe_log_summary(probe_log, text);
    psi_ui_wrap(ui, area, PSI_DIM,
                psi_selected(inspector) ? text : "Click an instance to see its moves.");
}

void psi_draw_probe_panel(psi_inspector *inspector, psi_ui *ui, ps_rect area) {
    const psi_probe_log *probe_log = &inspector->probe_log;
    const ps_probe *probe = psi_shown_probe(inspector);
    const ps_rect inside = {area.x + PAD, area.y + 1, area.w - 2 * PAD, area.h - 3};

    if (!probe) {
        draw_no_probes(inspector, ui, inside);
        return;
    }
    const int32_t top = inside.y + 3 * PSI_LINE + PAD - 1;
    const int32_t grid_w = psi_min(inside.w - CODE_W, MOST_GRID_W);
    draw_words(inspector, ui, inside, probe);
    psi_draw_magnifier(ui, (ps_rect){inside.x, top - 1, grid_w, inside.y + inside.h - top + 2},
                       probe_log, shown_index(inspector));
    draw_code(ui, inside.x + grid_w + PAD, top, probe_log->mover,
              psi_is_within_move(inspector) ? psi_code_line(probe_log->mover, probe) : -1);
}
