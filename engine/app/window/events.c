/* Who gets each event: the window's own keys, the tools, the menu, or the game. */
#include "app/devices/keyboard.h"
#include "app/window/tools.h"

static bool reserved_key(psi_window *window, const SDL_Keysym *key) {
    if (psi_shortcut_of(key) == SDLK_q && psi_has_command_key(key))
        window->done = true;
    else if (key->sym == SDLK_F11 || (key->sym == SDLK_RETURN && key->mod & KMOD_ALT))
        psi_window_toggle_full(window);
    else
        return false;
    return true;
}

/* A game that has failed can no longer show its own menu. */
static bool is_games(const psi_window *window, psi_trigger trigger) {
    return psi_is_bound(&window->controls.bindings, trigger) &&
           psi_world_ok(psi_world_of(&window->playback), NULL);
}

const char *psi_window_menu_key(const psi_window *window) {
    return psi_has_tools && is_games(window, (psi_trigger){PSI_KEY, SDL_SCANCODE_ESCAPE})
               ? "Shift+Esc"
               : "Esc";
}

static bool opens_menu(const psi_window *window, const SDL_Event *event, psi_press press) {
    const bool authors =
        psi_has_tools && event->type == SDL_KEYDOWN && event->key.keysym.mod & KMOD_SHIFT;
    return press.any && psi_is_menu_key(press.trigger) &&
           (authors || !is_games(window, press.trigger));
}

/* True when the game is not to have the event. */
static bool take(psi_window *window, const SDL_Event *event, psi_press press) {
    const bool is_key = event->type == SDL_KEYDOWN;
    if (is_key && !event->key.repeat && reserved_key(window, &event->key.keysym)) return true;
    if (psi_tools_event(window, event)) return true;
    if (window->rebinding.waiting)
        psi_front_rebinding_event(window, event, press);
    else if (window->menu.page && press.any)
        psi_menu_press(window, press.trigger);
    else if (opens_menu(window, event, press))
        psi_menu_open(window);
    else
        return window->menu.page != PSI_MENU_SHUT;
    return true;
}

static void track_mouse(psi_window *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        window->mouse = psi_screen_point(&window->screen, event->motion.x, event->motion.y);
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        window->mouse = psi_screen_point(&window->screen, event->button.x, event->button.y);
        window->ui.clicked = event->button.button == SDL_BUTTON_LEFT;
    }
    window->ui.mouse_x = window->mouse.x / window->ui.scale;
    window->ui.mouse_y = window->mouse.y / window->ui.scale;
}

void psi_window_event(psi_window *window, const SDL_Event *event) {
    psi_playback *playback = &window->playback;
    window->stale_picture = true;
    window->done |= event->type == SDL_QUIT;
    track_mouse(window, event);
    const psi_press press = psi_controls_event(&window->controls, event);
    if (take(window, event, press) || !psi_controls_press(&window->controls, event, press) ||
        window->rewinding || !psi_tools_allow_input(window))
        return;
    psi_playback_take_over(playback);
    /* In the inspector, a key may be held for the next single frame or probe. */
    if (!playback->inspected && psi_world_ok(psi_world_of(playback), NULL))
        playback->paused = false;
}
