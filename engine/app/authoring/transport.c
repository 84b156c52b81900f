/* The transport: keys that pause, step, slow and rewind the game, and the bar that shows them. */
#include "app/authoring/authoring.h"

enum { PAD = 5, TRANSPORT_H = PSI_LINE + 15 };

static void change_speed(psi_playback *playback, double factor) {
    const double speed = playback->speed * factor;
    if (speed >= 1.0 / 16 && speed <= 64) playback->speed = speed;
}

bool psi_transport_key(psi_window *window, const SDL_KeyboardEvent *key) {
    psi_playback *playback = &window->playback;
    switch (psi_shortcut_of(&key->keysym)) {
    case SDLK_p:
    case SDLK_PAUSE: playback->paused ^= !key->repeat; break;
    case SDLK_PERIOD:
        playback->paused = true;
        window->tools->inspector.probe_frame = -1;
        psi_window_step(window);
        break;
    case SDLK_COMMA:
        playback->paused = true;
        window->tools->inspector.probe_frame = -1;
        psi_playback_seek(playback, psi_frame_of(playback) - 1);
        break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS: change_speed(playback, 0.5); break;
    case SDLK_PLUS:
    case SDLK_KP_PLUS: change_speed(playback, 2); break;
    case SDLK_BACKSPACE: window->rewinding = true; break;
    case SDLK_TAB:
        if (!key->repeat && !(key->keysym.mod & (KMOD_ALT | KMOD_GUI)))
            psi_inspector_toggle(&window->tools->inspector);
        break;
    default: return false;
    }
    return true;
}

bool psi_transport_is_shown(const psi_window *window) {
    const psi_playback *playback = &window->playback;
    return playback->paused || window->rewinding || playback->speed != 1 || !playback->live ||
           psi_frame_of(playback) < psi_history_of(playback)->length;
}

void psi_transport_draw(psi_window *window) {
    const char *const keys[] = {"P",
                                "pause",
                                ", .",
                                "frame",
                                "- +",
                                "speed",
                                "Backspace",
                                "rewind",
                                "Tab",
                                "inspector",
                                psi_window_menu_key(window),
                                "menu",
                                NULL};
    psi_playback *playback = &window->playback;
    psi_ui *ui = &window->ui;
    const int32_t top = ui->h - TRANSPORT_H;
    char state[PSI_STATE_SIZE];
    psi_playback_describe(playback, state);
    ps_draw_rect(ui->canvas, (ps_rect){0, top, ui->w + 1, TRANSPORT_H + 1},
                 psi_faded(PSI_PANEL, 225));
    psi_draw_shortcuts(ui, PAD, top + 13, keys, &window->controls.bindings);
    psi_ui_text(ui, ui->w - PAD - ps_text_width(state), top + 13, ui->w, PSI_BRIGHT, "%s", state);
    psi_draw_timeline(playback, ui, (ps_rect){0, top, ui->w, 11});
}
