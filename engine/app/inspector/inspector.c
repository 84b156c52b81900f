/* The inspector's layout, bars and keys. */
#include "app/inspector/inspector.h"
#include "app/devices/keyboard.h"

enum {
    FIELDS_W = 168,
    LESSON_W = 214,
    KEYS_H = 2 * PSI_LINE + 5,
    TIMELINE_H = 7,
    FIRST_BRUSH = 8,
    MOST_FIRST_ZOOM = 16
};

void psi_inspector_select(psi_inspector *inspector, ps_id id) {
    psi_playback *playback = inspector->playback;
    psi_stop_editing(inspector);
    playback->watched = id;
    inspector->scroll = 0;
    inspector->probe_frame = -1;
    /* Running the last frames again gives the probe log and the trails. */
    psi_playback_seek(playback, psi_frame_of(playback));
}

void psi_inspector_toggle(psi_inspector *inspector) {
    psi_playback *playback = inspector->playback;
    playback->inspected = !playback->inspected;
    inspector->gesture = PSI_IDLE;
    inspector->roaming = false;
    psi_stop_editing(inspector);
    if (inspector->teaching) playback->paused = playback->inspected;
    if (!playback->inspected) return;

    if (!inspector->brush) inspector->brush = FIRST_BRUSH;
    const ps_instance *chosen = psi_selected(inspector);
    const int32_t named = playback->loaded_scene->scene.lesson.watched;
    if (!chosen && named >= 0) chosen = psi_by_name(psi_world_of(playback), named);
    if (!chosen) chosen = psi_playback_hero(playback);
    psi_inspector_select(inspector, chosen ? chosen->id : 0);
}

static int32_t keep_in(int32_t centre, int32_t size, int32_t start, int32_t length) {
    if (length <= size) return start + length / 2;
    return psi_clamp(centre, start + size / 2, start + length - size / 2);
}

static void follow(psi_inspector *inspector, int32_t w, int32_t h) {
    ps_world *world = psi_world_of(inspector->playback);
    const ps_instance *instance = psi_selected(inspector);
    const ps_rect box = instance ? ps_bbox(world, instance) : ps_view(world);
    const ps_rect room = ps_room_bounds(world);
    const int32_t x = box.x + box.w / 2, y = box.y + box.h / 2;
    SDL_Point *centre = &inspector->centre;
    centre->x = keep_in(psi_clamp(centre->x, x - w / 6, x + w / 6), w, room.x, room.w);
    centre->y = keep_in(psi_clamp(centre->y, y - h / 6, y + h / 6), h, room.y, room.h);
}

static int32_t first_zoom(const psi_inspector *inspector, int32_t w, int32_t h) {
    const ps_rect view = ps_view(psi_world_of(inspector->playback));
    const ps_rect room = ps_room_bounds(psi_world_of(inspector->playback));
    const int32_t whole = psi_min(w / room.w, h / room.h);
    const int32_t near = psi_min(w / (view.w * 3 / 4 + 1), h / (view.h / 3 + 1));
    /* A lesson compares one part of its room with another. */
    return psi_clamp(whole >= (inspector->teaching ? 1 : 2) ? whole : near, 1, MOST_FIRST_ZOOM);
}

psi_framing psi_inspector_frame(psi_inspector *inspector, psi_ui *ui) {
    /* A new room has new instances, and the inspector should not go blank. */
    const ps_instance *hero = psi_playback_hero(inspector->playback);
    if (!psi_selected(inspector) && hero) psi_inspector_select(inspector, hero->id);

    const int32_t probes_h = inspector->hidden[PSI_SHOW_PROBES] ? 0 : psi_probe_panel_height();
    const int32_t top = PSI_BAR, between = ui->h - top - KEYS_H;
    const int32_t column = inspector->teaching ? LESSON_W : FIELDS_W;
    inspector->fields_area = (ps_rect){ui->w - column, top, column, between};
    inspector->stage = (ps_rect){0, top, ui->w - column, between - probes_h - TIMELINE_H};
    const int32_t w = inspector->stage.w * ui->scale, h = inspector->stage.h * ui->scale;
    const int32_t zoom = inspector->zoom ? inspector->zoom : first_zoom(inspector, w, h);
    const int32_t view_w = (w + zoom - 1) / zoom, view_h = (h + zoom - 1) / zoom;
    if (!inspector->roaming && inspector->gesture == PSI_IDLE) follow(inspector, view_w, view_h);
    inspector->framing =
        (psi_framing){{psi_coord(inspector->centre.x - view_w / 2),
                       psi_coord(inspector->centre.y - view_h / 2), view_w, view_h},
                      0,
                      top * ui->scale,
                      zoom};
    return inspector->framing;
}

static void draw_top_bar(psi_inspector *inspector, psi_ui *ui) {
    static const char *const names[PSI_OVERLAYS] = {"solid",    "one-way", "masks",  "origins",
                                                    "velocity", "normals", "trails", "probes"};
    const psi_playback *playback = inspector->playback;
    ps_draw_rect(ui->canvas, (ps_rect){0, 0, ui->w + 1, inspector->stage.y}, PSI_PANEL);
    int32_t x = 1;
    for (size_t i = 0; i < PSI_OVERLAYS; i++) {
        const char key[] = {(char)('1' + i), '\0'};
        if (psi_ui_chip(ui, &x, 1, key, names[i], !inspector->hidden[i]))
            inspector->hidden[i] = !inspector->hidden[i];
    }
    char state[PSI_STATE_SIZE];
    psi_playback_describe(playback, state);
    x = psi_max(x, ui->w - 4 - ps_text_width(state));
    psi_ui_text(ui, x, 3, ui->w - x, playback->paused ? PSI_YELLOW : PSI_BRIGHT, "%s", state);
}

static void draw_keys(psi_ui *ui) {
    static const char *const keys[] = {"P",     "pause",   ", .",    "frame",      "B N",
                                       "probe", "- +",     "speed",  "Backspace",  "rewind",
                                       "F5",    "restart", "Ctrl+S", "save scene", "Tab",
                                       "close", NULL};
    static const char *const mouse[] = {"Left",   "pick, drag, pan", "Right",   "paint",  "+Shift",
                                        "erase",  "+Ctrl",           "one-way", "Wheel",  "zoom",
                                        "+Shift", "brush",           "C",       "follow", NULL};
    const int32_t top = ui->h - KEYS_H;
    ps_draw_rect(ui->canvas, (ps_rect){0, top, ui->w, KEYS_H + 1}, PSI_PANEL);
    ps_draw_rect(ui->canvas, (ps_rect){0, top, ui->w, 1}, PSI_EDGE);
    psi_draw_shortcuts(ui, 5, top + 3, keys, NULL);
    psi_ui_keys(ui, 5, top + 3 + PSI_LINE, mouse);
}

void psi_inspector_draw(psi_inspector *inspector, ps_canvas *room, psi_ui *ui) {
    const ps_rect stage = inspector->stage, fields = inspector->fields_area;
    psi_draw_room(room, psi_world_of(inspector->playback));
    psi_draw_overlays(inspector, room, ui);
    if (inspector->teaching)
        psi_draw_lesson_labels(ui, inspector->playback, inspector->framing, stage);
    psi_draw_brush(inspector, ui);
    const ps_rect below = {0, stage.y + stage.h, stage.w, fields.h - stage.h};
    ps_draw_rect(ui->canvas, below, PSI_PANEL);
    if (below.h > TIMELINE_H)
        psi_draw_probe_panel(inspector, ui,
                             (ps_rect){0, below.y + TIMELINE_H, below.w, below.h - TIMELINE_H});
    psi_draw_field_list(inspector, ui);
    draw_top_bar(inspector, ui);
    draw_keys(ui);
    psi_draw_timeline(inspector->playback, ui, (ps_rect){0, below.y, below.w, TIMELINE_H});
}

bool psi_inspector_key(psi_inspector *inspector, const SDL_KeyboardEvent *key) {
    const SDL_Keysym *it = &key->keysym;
    const SDL_Keycode shortcut = psi_shortcut_of(it);
    const uint32_t digit = (uint32_t)it->scancode - SDL_SCANCODE_1;
    if (digit < PSI_OVERLAYS)
        inspector->hidden[digit] = !inspector->hidden[digit];
    else if (shortcut == SDLK_n || shortcut == SDLK_b)
        psi_step_probe(inspector, shortcut == SDLK_n ? 1 : -1);
    else if (shortcut == SDLK_c)
        inspector->roaming = false;
    else if (shortcut == SDLK_m && inspector->teaching)
        inspector->pager.current++;
    else if (shortcut == SDLK_l && inspector->teaching)
        inspector->all_fields = !inspector->all_fields;
    else if (shortcut != SDLK_s || !psi_has_command_key(it))
        return false;
    else if (!key->repeat)
        psi_playback_save_edits(inspector->playback);
    return true;
}
