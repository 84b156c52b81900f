/* Lessons in the window: a scene that loops, with its words under it. */
#include "app/authoring/authoring.h"
#include "pixelstep/objects.h"

enum { REST_FRAMES = 50, COLUMNS = 104, TEXT_H = 11 * PSI_LINE + 7, FOOT_H = TEXT_H + PSI_BAR + 1 };

static const psi_scene *lesson_of(const psi_window *window) {
    return &window->playback.loaded_scene->scene;
}

bool psi_course_is_playable(const psi_window *window) {
    const ps_world *world = psi_world_of(&window->playback);
    return !window->tools->course.lessons.count || lesson_of(window)->last_input >= 0 ||
           ps_count(world, &ps_player_type) || ps_count(world, &ps_runner_type);
}

bool psi_course_rests(psi_window *window) {
    psi_playback *playback = &window->playback;
    const int32_t last = lesson_of(window)->frames;
    if (!window->tools->course.lessons.count || playback->driven || !last ||
        psi_frame_of(playback) < last)
        return false;
    if (++window->tools->course.rest < REST_FRAMES) return true;
    window->tools->course.rest = 0;
    psi_playback_restart(playback, true);
    return true;
}

static void start_afresh(psi_window *window, bool fix_off) {
    psi_playback *playback = &window->playback;
    const psi_lesson *lesson = &lesson_of(window)->lesson;
    psi_playback_restart(playback, false);
    playback->paused = false;
    window->tools->course.rest = 0;
    window->tools->course.fix_off = fix_off && lesson->fixes.count;
    for (size_t i = 0; fix_off && i < lesson->fixes.count; i++) {
        const psi_operand *fix = &lesson->fixes.items[i];
        const ps_instance *instance = psi_by_name(psi_world_of(playback), fix->name);
        if (instance)
            psi_history_set(psi_history_of(playback), instance, fix->variable, fix->value, NULL);
    }
}

static void turn_page(psi_window *window, int32_t way) {
    psi_course *course = &window->tools->course;
    if (way > 0 ? course->current + 1 == course->lessons.count : course->current == 0) return;
    course->current = way > 0 ? course->current + 1 : course->current - 1;
    course->fix_off = false;
    course->rest = 0;
    psi_playback_change_file(&window->playback, course->lessons.items[course->current]);
    window->tools->inspector.zoom = 0;
    window->tools->inspector.pager.current = 0;
}

bool psi_course_key(psi_window *window, SDL_Keycode key) {
    if (!window->tools->course.lessons.count) return false;
    if (key == SDLK_n || key == SDLK_PAGEDOWN)
        turn_page(window, 1);
    else if (key == SDLK_b || key == SDLK_PAGEUP)
        turn_page(window, -1);
    else if (key == SDLK_f || key == SDLK_r)
        start_afresh(window, window->tools->course.fix_off ^ (key == SDLK_f));
    else if (key == SDLK_m)
        window->tools->inspector.pager.current++;
    else
        return false;
    return true;
}

psi_framing psi_course_frame(psi_window *window) {
    const psi_ui *ui = &window->ui;
    const ps_rect room = ps_room_bounds(psi_world_of(&window->playback));
    const int32_t h = ui->h - PSI_BAR - FOOT_H;
    const int32_t zoom = psi_max(psi_min(ui->w / room.w, h / room.h), 1);
    const ps_rect view = psi_view_of_size(psi_world_of(&window->playback), psi_min(room.w, ui->w),
                                          psi_min(room.h, h));
    return (psi_framing){view, (ui->w - view.w * zoom) / 2 * ui->scale,
                         (PSI_BAR + (h - view.h * zoom) / 2) * ui->scale, zoom * ui->scale};
}

static void draw_title(psi_window *window, const psi_lesson *lesson) {
    psi_ui *ui = &window->ui;
    char state[PSI_STATE_SIZE];
    psi_playback_describe(&window->playback, state);
    const int32_t right = ui->w - 8 - ps_text_width(state);
    ps_draw_rect(ui->canvas, (ps_rect){0, 0, ui->w + 1, PSI_BAR}, PSI_PANEL);
    int32_t x = psi_ui_text(ui, 8, 3, ui->w, PSI_DIM, "%zu of %zu  ",
                            window->tools->course.current + 1, window->tools->course.lessons.count);
    x = psi_ui_text(ui, x, 3, right - x - 100, PSI_YELLOW, "%s  ",
                    lesson->title ? lesson->title : lesson_of(window)->path);
    if (window->tools->course.fix_off) psi_ui_text(ui, x, 3, right - x, PSI_RED, "The fix is off");
    psi_ui_text(ui, right, 3, ui->w, PSI_DIM, "%s", state);
}

static void draw_buttons(psi_window *window, const psi_lesson *lesson) {
    psi_ui *ui = &window->ui;
    psi_playback *playback = &window->playback;
    const bool off = window->tools->course.fix_off, has_fix = lesson->fixes.count > 0;
    const int32_t y = ui->h - PSI_BAR + 1;
    int32_t x = (ui->w - COLUMNS * PS_GLYPH_W) / 2 - 3;
    if (psi_ui_chip(ui, &x, y, "B", "back", window->tools->course.current > 0))
        turn_page(window, -1);
    if (psi_ui_chip(ui, &x, y, "N", "next",
                    window->tools->course.current + 1 < window->tools->course.lessons.count))
        turn_page(window, 1);
    if (has_fix && psi_ui_chip(ui, &x, y, "F", off ? "turn the fix on " : "turn the fix off", true))
        start_afresh(window, !off);
    if (psi_ui_chip(ui, &x, y, "R", "reset", true)) start_afresh(window, off);
    if (psi_ui_chip(ui, &x, y, "P", "pause", true)) playback->paused = !playback->paused;
    if (psi_ui_chip(ui, &x, y, "Tab", "inspector", true))
        psi_inspector_toggle(&window->tools->inspector);
    const char *const keys[] = {
        ", .",  "frame", "- +", "speed", psi_course_is_playable(window) ? "Arrows Space" : NULL,
        "play", NULL};
    psi_draw_shortcuts(ui, x + 6, y + 2, keys, &window->controls.bindings);
}

void psi_course_draw(psi_window *window) {
    psi_ui *ui = &window->ui;
    const psi_lesson *lesson = &lesson_of(window)->lesson;
    psi_draw_lesson_labels(ui, &window->playback, window->framing,
                           (ps_rect){0, PSI_BAR, ui->w, ui->h - PSI_BAR - FOOT_H});
    draw_title(window, lesson);
    ps_draw_rect(ui->canvas, (ps_rect){0, ui->h - FOOT_H, ui->w + 1, FOOT_H + 1}, PSI_PANEL);
    const ps_rect words = {(ui->w - COLUMNS * PS_GLYPH_W) / 2, ui->h - FOOT_H + 4,
                           COLUMNS * PS_GLYPH_W, TEXT_H - 4};
    psi_draw_lesson_words(ui, lesson, words, &window->tools->inspector.pager);
    draw_buttons(window, lesson);
}
