/* Joins the tools to the window. */
#include "app/authoring/authoring.h"

const bool psi_has_tools = true;

bool psi_tools_open(psi_window *window, const psi_course *course, ps_error *error) {
    window->tools = psi_alloc(1, sizeof *window->tools, error);
    if (!window->tools) return false;
    if (course) window->tools->course = *course;
    psi_inspector_attach(&window->tools->inspector, &window->playback);
    window->tools->inspector.teaching = window->learning;
    if (window->arguments->inspect) psi_inspector_toggle(&window->tools->inspector);
    window->playback.paused = window->arguments->inspect;
    return true;
}

void psi_tools_close(psi_window *window) {
    if (window->tools) psi_inspector_free(&window->tools->inspector);
    free(window->tools);
}

static void restart(psi_window *window) {
    window->rebinding.waiting = false;
    psi_playback_restart(&window->playback, true);
    /* The inspector paused the lesson, and the learner now wants to see what their edit does. */
    if (window->tools->inspector.teaching && window->playback.inspected)
        window->playback.paused = false;
}

/* A game may bind the transport's keys for itself. */
static bool window_key(psi_window *window, const SDL_KeyboardEvent *key) {
    const psi_trigger trigger = {PSI_KEY, (int32_t)key->keysym.scancode};
    if (window->playback.inspected)
        return psi_inspector_key(&window->tools->inspector, key) || psi_transport_key(window, key);
    if (!key->repeat && psi_course_key(window, psi_shortcut_of(&key->keysym))) return true;
    return !psi_is_bound(&window->controls.bindings, trigger) && psi_transport_key(window, key);
}

static void stop_rewinding(psi_window *window) {
    window->rewinding = false;
    if (window->playback.driven && !window->playback.paused)
        psi_playback_take_over(&window->playback);
}

bool psi_tools_event(psi_window *window, const SDL_Event *event) {
    const bool down = event->type == SDL_KEYDOWN;
    const SDL_Keycode key = down || event->type == SDL_KEYUP ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (!down && key == SDLK_BACKSPACE && window->rewinding) stop_rewinding(window);
    if (down && !event->key.repeat && key == SDLK_F1) return psi_tools_inspect(window), true;
    if (down && !event->key.repeat && key == SDLK_F5) return restart(window), true;
    if (window->menu.page || window->rebinding.waiting) return false;
    if (psi_edit_field(&window->tools->inspector, event)) return true;
    if (down) return window_key(window, &event->key);
    if (!window->playback.inspected) return false;
    psi_inspector_mouse(&window->tools->inspector, event, &window->ui, window->mouse);
    return event->type == SDL_MOUSEBUTTONDOWN;
}

bool psi_tools_allow_input(const psi_window *window) { return psi_course_is_playable(window); }

bool psi_tools_before_frame(psi_window *window) {
    if (psi_course_rests(window)) return false;
    window->tools->inspector.probe_frame = -1;
    return true;
}

void psi_tools_after_frame(psi_window *window) {
    psi_hold_dragged(&window->tools->inspector, window->mouse);
}

void psi_tools_check_files(psi_window *window) {
    if (psi_scene_files_changed(&window->playback.source)) psi_playback_reload(&window->playback);
}

void psi_tools_inspect(psi_window *window) { psi_inspector_toggle(&window->tools->inspector); }

void psi_tools_restarted(psi_window *window) { window->tools->course.fix_off = false; }

bool psi_tools_frame(psi_window *window, psi_framing *framing, ps_rect *messages) {
    if (window->playback.inspected) {
        *framing = psi_inspector_frame(&window->tools->inspector, &window->ui);
        *messages = window->tools->inspector.stage;
    } else if (window->learning) {
        *framing = psi_course_frame(window);
        messages->y = PSI_BAR;
    }
    return window->playback.inspected || window->learning;
}

bool psi_tools_have_panels(const psi_window *window) {
    return window->playback.inspected || window->learning || psi_transport_is_shown(window);
}

void psi_tools_draw(psi_window *window) {
    if (window->playback.inspected)
        psi_inspector_draw(&window->tools->inspector, &window->screen.room.canvas, &window->ui);
    else if (window->learning)
        psi_course_draw(window);
    else if (psi_transport_is_shown(window) && !window->menu.page)
        psi_transport_draw(window);
}
