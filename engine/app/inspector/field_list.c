/* The selected instance's fields, to read and to change, under the gauges of its remainders. */
#include "app/inspector/inspector.h"
#include "base/number.h"
#include "os/messages.h"
#include "pixelstep/math.h"

enum { PAD = 5, GAUGE_H = 9, MOST_LESSON_FIELDS = 8, MOTION_FIELDS = 7 /* x to grounded */ };

static const char *rounded(double value, char text[PSI_NUMBER_SIZE]) {
    return value < 1e9 && value > -1e9 ? psi_format_rounded(value, 1e4, text)
                                       : psi_format_number(value, text);
}

/* The bar runs from -1 to 1. Past half, the remainder spills into a whole pixel. */
static void draw_gauge(psi_ui *ui, ps_rect area, const char *name, double remainder,
                       int32_t spilt) {
    const ps_rect bar = {area.x + 16, area.y, 65, GAUGE_H};
    const int32_t half = bar.w / 2, middle = bar.x + half;
    const int32_t fill = ps_round(psi_within(remainder, 1) * half);
    char number[PSI_NUMBER_SIZE];
    psi_ui_text(ui, area.x, area.y, 16, PSI_DIM, "%s", name);
    ps_draw_rect(ui->canvas, bar, PSI_RAISED);
    ps_draw_rect(ui->canvas, (ps_rect){middle + psi_min(fill, 0), bar.y, psi_abs(fill) + 1, bar.h},
                 spilt ? PSI_YELLOW : PSI_BLUE);
    for (int32_t mark = -1; mark <= 1; mark++)
        ps_draw_rect(ui->canvas, (ps_rect){middle + mark * half / 2, bar.y - 1, 1, bar.h + 2},
                     mark ? PSI_RED : PSI_DIM);
    const int32_t x = bar.x + bar.w + 4, right = area.x + area.w;
    psi_ui_text(ui, x, area.y, right - x, PSI_BRIGHT, "%s",
                psi_format_rounded(psi_within(remainder, 99), 100, number));
    if (spilt) psi_ui_text(ui, x + 35, area.y, right - x - 33, PSI_YELLOW, "%+d px", spilt);
}

static void draw_gauges(const psi_inspector *inspector, psi_ui *ui, ps_rect area,
                        const ps_instance *self) {
    const psi_probe_log *probe_log = &inspector->probe_log;
    const ps_probe *shown = psi_shown_probe(inspector);
    const bool within_move = shown && psi_is_within_move(inspector);
    ps_probe gather = {0};
    for (const ps_probe *it = probe_log->probes.items; shown && it <= shown; it++)
        if (it->kind == PS_PROBE_GATHER) gather = *it;
    draw_gauge(ui, area, "cx", within_move ? shown->from.cx : self->cx, gather.x);
    area.y += GAUGE_H + 4;
    draw_gauge(ui, area, "cy", within_move ? shown->from.cy : self->cy, gather.y);
}

/* Its motion, then its type's own fields, then the rest that every instance has. */
static const psi_variable *listed(const psi_kind *kind, size_t row) {
    const size_t own = kind->variables.count - psi_common_variable_count;
    if (row < MOTION_FIELDS) return &kind->variables.items[row];
    if (row < MOTION_FIELDS + own)
        return &kind->variables.items[psi_common_variable_count + row - MOTION_FIELDS];
    return &kind->variables.items[row - own];
}

void psi_stop_editing(psi_inspector *inspector) {
    if (inspector->editing) SDL_StopTextInput();
    inspector->editing = NULL;
}

static bool set(psi_inspector *inspector, const psi_variable *variable, psi_value value) {
    ps_error error;
    const bool ok = psi_history_set(psi_history_of(inspector->playback), psi_selected(inspector),
                                    variable, value, &error);
    if (!ok) psi_playback_say(inspector->playback, "%s", error.cause);
    return ok;
}

static void click(psi_inspector *inspector, const psi_variable *variable, psi_value value) {
    psi_stop_editing(inspector);
    if (variable->read_only) {
        psi_playback_say(inspector->playback, "%s is read only", variable->name);
    } else if (variable->type == PSI_BOOL) {
        set(inspector, variable, (psi_value){.number = value.number == 0});
    } else if (variable->type == PSI_CHOICE) {
        int32_t next = 0;
        while (variable->choices[next] && next <= value.number) next++;
        set(inspector, variable, (psi_value){.number = variable->choices[next] ? next : 0});
    } else {
        inspector->editing = variable->name;
        inspector->untyped = true;
        SDL_StartTextInput();
    }
}

static void draw_row(psi_inspector *inspector, psi_ui *ui, ps_rect row, const ps_instance *instance,
                     const psi_variable *variable) {
    ps_world *world = psi_world_of(inspector->playback);
    const psi_value value = psi_read(world, instance, variable);
    const bool editing = inspector->editing == variable->name;
    const bool typed = editing && !inspector->untyped;
    char number[PSI_NUMBER_SIZE];
    const char *text = typed ? inspector->typed
                       : variable->type == PSI_NUMBER
                           ? rounded(value.number, number)
                           : psi_format_value(world->assets, variable, value, number);
    const ps_rect band = psi_rect_grow((ps_rect){row.x, row.y - 1, row.w, row.h}, 2, 0);
    if (editing || psi_ui_hovers(ui, band))
        ps_draw_rect(ui->canvas, band, editing ? PSI_EDGE : PSI_RAISED);
    const int32_t width = psi_min(ps_text_width(text) + editing * PS_GLYPH_W, row.w * 3 / 5);
    psi_ui_text(ui, row.x, row.y, row.w - width - PS_GLYPH_W, PSI_DIM, "%s", variable->name);
    psi_ui_text(ui, row.x + row.w - width, row.y, width,
                editing               ? PSI_YELLOW
                : variable->read_only ? PSI_DIM
                                      : PSI_BRIGHT,
                "%s%s", text, editing ? "_" : "");
    if (psi_ui_takes_click(ui, band)) click(inspector, variable, value);
}

static void draw_saved_row(psi_ui *ui, ps_rect row, const ps_saved_value *value) {
    char number[PSI_NUMBER_SIZE], text[PSI_MAX_TEXT];
    snprintf(text, sizeof text, "%s", value->text ? value->text : rounded(value->number, number));
    psi_make_plain(text);
    const int32_t width = psi_min(ps_text_width(text), row.w / 2);
    psi_ui_text(ui, row.x, row.y, row.w - width - PS_GLYPH_W, PSI_BLUE, "saved %s", value->name);
    psi_ui_text(ui, row.x + row.w - width, row.y, width, PSI_DIM, "%s", text);
}

/* The saved values follow the fields. `instance` may be NULL. */
static void draw_rows(psi_inspector *inspector, psi_ui *ui, ps_rect area,
                      const ps_instance *instance) {
    const psi_saved *saved = psi_world_of(inspector->playback)->saved;
    const int32_t fields = instance ? (int32_t)psi_instance_kind(instance)->variables.count : 0;
    const int32_t count = fields + (int32_t)psi_saved_count(saved);
    const int32_t rows = psi_clamp(area.h / PSI_LINE, 0, count);
    inspector->scroll = psi_clamp(inspector->scroll, 0, count - rows);
    for (int32_t row = 0; row < rows; row++) {
        const ps_rect place = {area.x, area.y + row * PSI_LINE, area.w - 3, PSI_LINE};
        const int32_t item = row + inspector->scroll;
        if (instance && item < fields)
            draw_row(inspector, ui, place, instance,
                     listed(psi_instance_kind(instance), (size_t)item));
        else
            draw_saved_row(ui, place, &psi_saved_list(saved)[item - fields]);
    }
    if (rows < count)
        ps_draw_rect(ui->canvas,
                     (ps_rect){area.x + area.w + 1, area.y + area.h * inspector->scroll / count, 2,
                               area.h * rows / count},
                     PSI_EDGE);
}

/* Only the fields that the lesson is about, or else the velocity. Returns the height taken. */
static int32_t draw_lesson_rows(psi_inspector *inspector, psi_ui *ui, ps_rect area,
                                const ps_instance *instance) {
    const psi_kind *kind = psi_instance_kind(instance);
    const psi_variable *shown[MOST_LESSON_FIELDS];
    int32_t count = 0;
    for (size_t i = 0; i < kind->variables.count && count < MOST_LESSON_FIELDS; i++)
        if (psi_lesson_is_about(psi_lesson_of(inspector->playback), listed(kind, i)))
            shown[count++] = listed(kind, i);
    if (!count) {
        shown[count++] = psi_variable_named(kind, "vx", NULL);
        shown[count++] = psi_variable_named(kind, "vy", NULL);
    }
    for (int32_t row = 0; row < count; row++)
        draw_row(inspector, ui, (ps_rect){area.x, area.y + row * PSI_LINE, area.w - 3, PSI_LINE},
                 instance, shown[row]);
    return count * PSI_LINE;
}

static void draw_hint(psi_inspector *inspector, psi_ui *ui, ps_rect line) {
    const bool edited = psi_history_of(inspector->playback)->live_edits.count > 0;
    psi_ui_text(ui, line.x, line.y, line.w, PSI_BLUE, "%s",
                inspector->editing ? "Type+Enter, or Up and Down"
                : edited           ? "F5 reruns with your edits"
                                   : "Click a value to change it");
    if (!inspector->teaching) return;
    const char *const label = inspector->all_fields ? "few" : "all";
    int32_t x = line.x + line.w - ps_text_width(label) - 3 * PS_GLYPH_W;
    if (psi_ui_chip(ui, &x, line.y - 2, "L", label, true))
        inspector->all_fields = !inspector->all_fields;
}

/* The lesson's words take what is left of the panel. */
static void draw_words(psi_inspector *inspector, psi_ui *ui, ps_rect area, int32_t top) {
    ps_draw_rect(ui->canvas, (ps_rect){area.x - PAD, top, area.w + 2 * PAD, 1}, PSI_EDGE);
    psi_draw_lesson_words(ui, psi_lesson_of(inspector->playback),
                          (ps_rect){area.x, top + PAD, area.w, area.y + area.h - top - PAD},
                          &inspector->pager);
}

void psi_draw_field_list(psi_inspector *inspector, psi_ui *ui) {
    const ps_rect panel = inspector->fields_area, area = psi_rect_grow(panel, -PAD, -3);
    const ps_instance *instance = psi_selected(inspector);
    ps_draw_rect(ui->canvas, (ps_rect){panel.x, panel.y, panel.w + 1, panel.h}, PSI_PANEL);
    ps_draw_rect(ui->canvas, (ps_rect){panel.x, panel.y, 1, panel.h}, PSI_EDGE);
    if (!instance) {
        psi_ui_wrap(ui, area, PSI_DIM, "Click an instance to see its fields.");
        const ps_rect rest = {area.x, area.y + 3 * PSI_LINE, area.w, area.h - 3 * PSI_LINE};
        if (inspector->teaching)
            draw_words(inspector, ui, area, rest.y);
        else
            draw_rows(inspector, ui, rest, NULL);
        return;
    }
    char label[PSI_LABEL_SIZE];
    const int32_t x = psi_ui_text(ui, area.x, area.y, area.w, PSI_YELLOW, "%s ",
                                  psi_label(psi_world_of(inspector->playback), instance, label));
    if (psi_name_of(instance) >= 0)
        psi_ui_text(ui, x, area.y, area.x + area.w - x, PSI_DIM, "(%s)",
                    psi_instance_kind(instance)->type->name);
    draw_gauges(inspector, ui, (ps_rect){area.x, area.y + PSI_LINE + 3, area.w, 0}, instance);
    const int32_t top = PSI_LINE + 2 * GAUGE_H + 14;
    ps_rect rows = {area.x, area.y + top, area.w, area.h - top - PSI_LINE};
    if (inspector->teaching && !inspector->all_fields) {
        rows.h = draw_lesson_rows(inspector, ui, rows, instance) + 2;
        draw_words(inspector, ui, area, rows.y + rows.h + PSI_LINE + 3);
    } else {
        draw_rows(inspector, ui, rows, instance);
    }
    draw_hint(inspector, ui, (ps_rect){area.x, rows.y + rows.h + 1, area.w, PSI_LINE});
}

static void nudge(psi_inspector *inspector, const psi_variable *variable, int32_t way, bool fine) {
    psi_value value = psi_read(NULL, psi_selected(inspector), variable);
    if (variable->type == PSI_TEXT) return;
    const double step = variable->type != PSI_NUMBER ? 1 : fine ? 0.01 : 0.1;
    value.number = psi_nearest((value.number + way * step) * 1e4) / 1e4 + 0.0;
    inspector->untyped = true;
    set(inspector, variable, value);
}

static void enter(psi_inspector *inspector, const psi_variable *variable) {
    const ps_assets *assets = psi_world_of(inspector->playback)->assets;
    psi_value value;
    ps_error error;
    if (!inspector->untyped && !psi_parse_value(assets, variable, inspector->typed, &value, &error))
        psi_playback_say(inspector->playback, "%s", error.cause);
    else if (inspector->untyped || set(inspector, variable, value))
        psi_stop_editing(inspector);
}

bool psi_edit_field(psi_inspector *inspector, const SDL_Event *event) {
    const ps_instance *instance = inspector->editing ? psi_selected(inspector) : NULL;
    const psi_variable *variable =
        instance ? psi_variable_named(psi_instance_kind(instance), inspector->editing, NULL) : NULL;
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (!variable || key == SDLK_TAB || event->type == SDL_MOUSEBUTTONDOWN)
        return psi_stop_editing(inspector), false;
    if (inspector->untyped) *inspector->typed = '\0';
    if (event->type == SDL_TEXTINPUT) {
        SDL_strlcat(inspector->typed, event->text.text, sizeof inspector->typed);
        inspector->untyped = false;
    } else if (key == SDLK_BACKSPACE) {
        size_t length = strlen(inspector->typed);
        while (length && (inspector->typed[--length] & 0xc0) == 0x80) continue;
        inspector->typed[length] = '\0';
        inspector->untyped = false;
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        nudge(inspector, variable, key == SDLK_UP ? 1 : -1, event->key.keysym.mod & KMOD_SHIFT);
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        enter(inspector, variable);
    } else if (key == SDLK_ESCAPE) {
        psi_stop_editing(inspector);
    }
    return event->type == SDL_TEXTINPUT || event->type == SDL_KEYDOWN;
}
