/* What drives the window in a browser: the functions that export/page/page.js calls. */
#include "app/devices/keyboard.h"
#include "app/window/window.h"

#include <emscripten.h>

/* A page has one window, and its calls bring no pointer. */
static psi_window *shown;

/* clang-format off */
EM_JS(void, tell_page_started, (int32_t w, int32_t h), { Module['started'](w, h); })
EM_JS(void, ask_page_for_full_screen, (void), { Module['toggleFullScreen'](); })
EM_JS(bool, page_is_full_screen, (void), { return !!document.fullscreenElement; })
EM_JS(void, rumble_in_page, (int32_t device, double strength, uint32_t milliseconds),
      { rumble(device, strength, milliseconds); })
EM_JS(int32_t, key_in_page, (int32_t place), { return keysByPlace.get(place) || 0; })
EM_JS(void, label_in_page, (int32_t control, const char *words),
      { labelControl(control, UTF8ToString(words)); })
EM_JS(void, clear_page, (int32_t rgb), { clearPicture(rgb); })
EM_JS(void, show_in_page,
      (int32_t layer, const uint8_t *rgba, int32_t w, int32_t h, int32_t x, int32_t y, int32_t scale),
      { showPicture(layer, new ImageData(new Uint8ClampedArray(HEAPU8.buffer, rgba, 4 * w * h), w, h), x, y, scale); })
/* clang-format on */

bool psi_screen_attach(psi_screen *screen, ps_error *error) {
    (void)screen;
    (void)error;
    return true;
}

void psi_screen_detach(psi_screen *screen) { (void)screen; }

void psi_screen_measure(psi_screen *screen) {
    SDL_GetWindowSize(screen->window, &screen->w, &screen->h);
}

bool psi_screen_show(psi_screen *screen, psi_framing framing, int32_t panel_scale,
                     ps_error *error) {
    (void)error;
    const psi_image *room = &screen->room.canvas.image, *panels = &screen->panels.canvas.image;
    if (!psi_screen_is_covered(screen, framing)) clear_page(PSI_BORDER);
    show_in_page(0, room->rgba, room->w, room->h, framing.x, framing.y, framing.zoom);
    if (panel_scale) show_in_page(1, panels->rgba, panels->w, panels->h, 0, 0, panel_scale);
    return true;
}

bool psi_window_run(psi_window *window, ps_error *error) {
    (void)error;
    shown = window;
    const ps_rect view = ps_view(psi_world_of(&window->playback));
    tell_page_started(view.w, view.h);
    /* This leaves main without unwinding the C stack, on which the game's tables may be. */
    emscripten_exit_with_live_runtime();
    return true;
}

void psi_window_toggle_full(psi_window *window) {
    (void)window;
    ask_page_for_full_screen();
}

bool psi_window_is_full(const psi_window *window) {
    (void)window;
    return page_is_full_screen();
}

/* SDL has no rumble in a browser. */
void psi_window_rumble(const psi_pad *pad, double strength, uint32_t milliseconds) {
    for (int32_t device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == pad->id)
            rumble_in_page(device, strength, milliseconds);
}

/* SDL takes every browser's keyboard for a US one. */
SDL_Keycode psi_key_at(SDL_Scancode place) {
    const SDL_Keycode key = key_in_page((int32_t)place);
    return key ? key : SDL_GetKeyFromScancode(place);
}

/* The page's buttons are numbered: the menu's, full screen's, and then one for each action. */
static void label_buttons(const psi_window *window) {
    const psi_bindings *bindings = &window->controls.bindings;
    label_in_page(0, psi_playback_words(&window->playback, "Menu"));
    label_in_page(1, psi_playback_words(&window->playback, "Full screen"));
    for (size_t i = 0; i < bindings->count; i++)
        label_in_page(2 + (int32_t)i, psi_playback_words(&window->playback, bindings->names[i]));
}

/* False, with a message on standard error, when the game cannot go on. */
EMSCRIPTEN_KEEPALIVE bool psi_browser_frame(double seconds) {
    ps_error error;
    shown->done = false; /* a page is left, never quit */
    if (!psi_window_frame(shown, seconds, &error)) {
        psi_report_error(shown->arguments, &error);
        return false;
    }
    /* The language may change at any time, so this is done as often as files are looked at. */
    if (shown->checked == seconds) label_buttons(shown);
    return true;
}

/* After a time with no frames, none of them is made up. */
EMSCRIPTEN_KEEPALIVE void psi_browser_resume(void) { shown->clock = 0; }

EMSCRIPTEN_KEEPALIVE void psi_browser_touch(int32_t action, bool down) {
    SDL_PushEvent(&(SDL_Event){.user = {down ? PSI_ACTION_DOWN : PSI_ACTION_UP, .code = action}});
}

/* The page's menu button taps Escape, so it opens the game's own menu if there is one. */
EMSCRIPTEN_KEEPALIVE void psi_browser_menu(void) {
    const SDL_Keysym escape = {SDL_SCANCODE_ESCAPE, .sym = SDLK_ESCAPE};
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = escape}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .state = SDL_RELEASED, .keysym = escape}});
}

EMSCRIPTEN_KEEPALIVE int32_t psi_browser_frame_number(void) {
    return psi_frame_of(&shown->playback);
}

/* `run PATH --hash`, which prints. Gives its exit status. */
EMSCRIPTEN_KEEPALIVE int32_t psi_browser_hash(const char *path, bool trace) {
    const psi_arguments arguments = {.game = shown->arguments->game,
                                     .program = "hash",
                                     .paths = {&path, 1, 1},
                                     .hash = true,
                                     .trace = trace};
    const psi_verdict verdict = psi_hash_command.run(&arguments);
    fflush(stdout);
    return (int32_t)verdict;
}
