/* Putting one picture in the window together. */
#include "app/window/tools.h"

enum { NOTICE_SECONDS = 4, PAD = 5, TOUCH_MENU_W = 216, TOUCH_MENU_H = 180 };

/* A game's own rooms keep its view exactly. Other rooms fill the window. */
static psi_framing frame_play(psi_window *window) {
    ps_world *world = psi_world_of(&window->playback);
    const int32_t w = window->screen.w, h = window->screen.h;
    const bool own = psi_is_games_room(world) || ps_world_camera(world)->w > 0;
    const ps_rect room = ps_room_bounds(world);
    ps_rect view = ps_view(world);
    if (!own) view = (ps_rect){0, 0, psi_min(view.w, room.w), psi_min(view.h, room.h)};
    const int32_t zoom = psi_max(psi_min(w / view.w, h / view.h), 1);
    view = own ? psi_view_of_size(world, psi_min(view.w, w), psi_min(view.h, h))
               : psi_view_of_size(world, (w + zoom - 1) / zoom, (h + zoom - 1) / zoom);
    return (psi_framing){view, (w - view.w * zoom) / 2, (h - view.h * zoom) / 2, zoom};
}

/* Returns the top of the next one. */
static int32_t draw_message(psi_ui *ui, ps_rect area, const char *text, ps_colour edge) {
    ps_rect box = {0, area.y + 2 * PAD, psi_min(ps_text_width(text), area.w - 6 * PAD),
                   8 * PSI_LINE};
    box.x = area.x + (area.w - box.w) / 2;
    box.h = psi_ui_wrap(ui, box, 0, text) - 1;
    ps_draw_rect(ui->canvas, psi_rect_grow(box, PAD, PAD - 1), psi_faded(PSI_PANEL, 240));
    ps_draw_outline(ui->canvas, psi_rect_grow(box, PAD, PAD - 1), edge);
    psi_ui_wrap(ui, box, PSI_BRIGHT, text);
    return box.y + box.h;
}

static bool has_notice(const psi_playback *playback) {
    return *playback->notice && psi_seconds() - playback->notice_time < NOTICE_SECONDS;
}

static void draw_messages(psi_window *window, ps_rect area) {
    const psi_playback *playback = &window->playback;

    if (*playback->trouble) area.y = draw_message(&window->ui, area, playback->trouble, PSI_RED);
    if (has_notice(playback)) draw_message(&window->ui, area, playback->notice, PSI_EDGE);
}

static void size_panels(psi_window *window) {
    const bool inspected = window->playback.inspected;
    const bool cramped = window->screen.w < PSI_LEAST_W || window->screen.h < PSI_LEAST_H;
    const bool menu_alone =
        (window->menu.page || (cramped && !psi_has_tools)) && !inspected && !window->learning;
    /* A finger needs larger rows, and the first page is narrow enough to have them. */
    const bool by_touch = PSI_IN_BROWSER && menu_alone && window->menu.page == PSI_MENU_MAIN;
    const int32_t least_w = by_touch ? TOUCH_MENU_W : menu_alone ? PSI_MENU_W : PSI_LEAST_W;
    const int32_t least_h = by_touch ? TOUCH_MENU_H : menu_alone ? PSI_MENU_H : PSI_LEAST_H;
    const int32_t fit = psi_min(window->screen.w / least_w, window->screen.h / least_h);
    psi_ui *ui = &window->ui;
    /* On a large display the inspector is better with more room than with larger text. */
    ui->scale = psi_max(inspected && fit >= 3 ? fit * 2 / 3 : fit, 1);
    ui->canvas = &window->screen.panels.canvas;
    ui->w = psi_max(window->screen.w / ui->scale, least_w);
    ui->h = psi_max(window->screen.h / ui->scale, least_h);
    ui->mouse_x = window->mouse.x / ui->scale;
    ui->mouse_y = window->mouse.y / ui->scale;
}

static void draw_panels(psi_window *window, ps_rect messages) {
    psi_ui *ui = &window->ui;
    const psi_ui free_ui = *ui;
    /* Under the menu, nothing else answers the mouse. */
    if (window->menu.page) *ui = (psi_ui){ui->canvas, ui->w, ui->h, ui->scale, -1, -1, false};
    psi_tools_draw(window);
    if (window->menu.page) {
        *ui = free_ui;
        psi_menu_draw(window);
    }
    draw_messages(window, messages);
}

bool psi_window_draw(psi_window *window, ps_error *error) {
    psi_screen *screen = &window->screen;
    psi_playback *playback = &window->playback;

    const bool has_panels = psi_tools_have_panels(window) || window->menu.page ||
                            *playback->trouble || has_notice(playback);
    psi_screen_measure(screen);
    size_panels(window);
    ps_rect messages = {0, 0, window->ui.w, 0};
    if (!psi_tools_frame(window, &window->framing, &messages)) window->framing = frame_play(window);
    const ps_rect panels = {0, 0, window->ui.w + 1, window->ui.h + 1};
    if (!psi_surface_begin(&screen->room, window->framing.view, error) ||
        (has_panels && !psi_surface_begin(&screen->panels, panels, error)))
        return false;

    const bool was_sound = psi_world_ok(psi_world_of(playback), NULL);
    ps_error fault;
    psi_world_of(playback)->front.namer = psi_front_namer(window);
    if (!playback->inspected) psi_draw_view(&screen->room.canvas, psi_world_of(playback));
    if (was_sound && !psi_world_ok(psi_world_of(playback), &fault))
        psi_playback_fail(playback, &fault);
    window->stale_picture = window->ui.clicked;
    if (has_panels) draw_panels(window, messages);
    window->ui.clicked = false;
    return psi_screen_show(screen, window->framing, has_panels ? window->ui.scale : 0, error);
}
