/* What drives the window on a desktop. */
#include "app/devices/keyboard.h"
#include "app/window/window.h"

bool psi_window_run(psi_window *window, ps_error *error) {
    while (!window->done) {
        if (!psi_window_frame(window, psi_seconds(), error)) return false;
        SDL_Delay((uint32_t)psi_ceil(1000 * psi_window_spare_time(window, psi_seconds())));
    }
    return true;
}

void psi_window_toggle_full(psi_window *window) { psi_screen_toggle_full(&window->screen); }

bool psi_window_is_full(const psi_window *window) { return psi_screen_is_full(&window->screen); }

void psi_window_rumble(const psi_pad *pad, double strength, uint32_t milliseconds) {
    const uint16_t speed = (uint16_t)(strength * UINT16_MAX);
    SDL_GameControllerRumble(pad->controller, speed, speed, milliseconds);
}

SDL_Keycode psi_key_at(SDL_Scancode place) { return SDL_GetKeyFromScancode(place); }
