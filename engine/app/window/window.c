/* The window's life, and what happens in it as time passes. */
#include "app/window/tools.h"
#include "os/pack.h"

enum { REWIND_FRAMES = 2 };

static ps_input take_input(void *context) {
    psi_window *window = context;
    ps_input input = psi_controls_take(&window->controls);
    const SDL_Point at = psi_point_in_room(window->framing, window->mouse);
    input.mouse_x = psi_coord(at.x);
    input.mouse_y = psi_coord(at.y);
    return psi_tools_allow_input(window) ? input : (ps_input){0};
}

static bool has_reached_hash(const psi_window *window) {
    const int32_t last = window->playback.loaded_scene->scene.frames;
    return window->arguments->hash && last > 0 &&
           (window->playback.failed || psi_frame_of(&window->playback) >= last);
}

static void play_frame(psi_window *window) {
    psi_playback *playback = &window->playback;
    if (!psi_tools_before_frame(window)) return;
    if (!playback->live && psi_frame_of(playback) == psi_history_of(playback)->length) {
        playback->paused = playback->live = true;
        psi_playback_say(playback, "The replay ends here. Any game key plays on.");
        return;
    }

    psi_playback_step(playback);
    psi_tools_after_frame(window);
    window->done |= has_reached_hash(window);
}

static bool is_running(const psi_window *window) {
    return !window->playback.paused && !window->menu.page && !window->done;
}

void psi_window_tick(psi_window *window) {
    psi_playback *playback = &window->playback;
    if (window->rewinding) {
        psi_playback_seek(playback,
                          psi_frame_of(playback) - psi_ceil(REWIND_FRAMES * playback->speed));
        window->stale_picture = true;
        return;
    }
    if (!is_running(window)) return;
    window->due += playback->speed;
    for (; window->due >= 1; window->due -= 1) {
        if (is_running(window)) play_frame(window);
        window->stale_picture = true;
    }
}

void psi_window_check_files(psi_window *window) {
    psi_playback *playback = &window->playback;
    psi_tools_check_files(window);
    if (window->sound.fault.status != PS_OK)
        psi_playback_report(playback, &window->sound.fault, "The game plays on without it.");
    window->sound.fault.status = PS_OK;
    window->stale_picture = true;
}

static bool set_up_controls(psi_window *window, const char *name, ps_error *error) {
    if (!psi_controls_init(&window->controls, window->arguments->game,
                           &window->playback.loaded_scene->scene.assets->actions, error))
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    char *folder = SDL_GetPrefPath("pixelstep", name);
    if (folder) snprintf(window->controls_path, PSI_PATH_SIZE, "%scontrols.txt", folder);
    SDL_free(folder);
    ps_error fault;
    if (!psi_controls_load(&window->controls, window->controls_path, &fault)) {
        psi_report_error(window->arguments, &fault);
        psi_playback_say(&window->playback, "controls.txt:%d: %s", fault.line, fault.cause);
    }
    return true;
}

/* At which the panels of this build fit. */
static int32_t least_scale(ps_rect view) {
    const int32_t w = psi_has_tools ? PSI_LEAST_W : PSI_MENU_W,
                  h = psi_has_tools ? PSI_LEAST_H : PSI_MENU_H;
    return psi_max((w + view.w - 1) / view.w, (h + view.h - 1) / view.h);
}

static bool open_all(psi_window *window, const char *path, ps_error *error) {
    const psi_arguments *arguments = window->arguments;
    const char *name = arguments->game->name ? arguments->game->name : arguments->program;
    if (psi_has_pack()) name = psi_packed(PSI_PACKED_NAME, NULL);
    const bool learning = window->learning;
    const psi_scene_origin source = {arguments, path, .sound = &window->sound};
    if (!psi_playback_open(&window->playback, source, (psi_live_input){take_input, window}, error))
        return false;
    char title[PSI_MAX_TEXT];
    const char *file = !path || learning || psi_packed(path, NULL) ? "" : psi_file_name(path);
    snprintf(title, sizeof title, "%.150s%s%.100s", file, *file ? " - " : "", name);
    const ps_rect view = ps_view(psi_world_of(&window->playback));
    if (path && !learning && window->playback.live)
        psi_playback_say(&window->playback, "Arrows run, Space jumps.  %sEsc: menu",
                         psi_has_tools ? "Tab: inspector  P: pause  " : "");
    if (!psi_screen_open(&window->screen, title, learning ? PSI_LEAST_W : view.w,
                         learning ? PSI_LEAST_H : view.h,
                         PSI_IN_BROWSER ? least_scale(view) : arguments->scale, error) ||
        !set_up_controls(window, name, error))
        return false;
    if (psi_has_pack()) psi_screen_set_icon(&window->screen, PSI_PACKED_ICON);
    if (arguments->fullscreen) psi_window_toggle_full(window);

    return true;
}

bool psi_window_open(psi_window *window, const psi_arguments *arguments, const char *path,
                     const psi_course *course, ps_error *error) {
    window->arguments = arguments;
    window->sound = (psi_sound){arguments->game, .muted = arguments->mute};
    window->learning = course != NULL;
    window->mouse = (SDL_Point){-1, -1};
    return open_all(window, path, error) && psi_tools_open(window, course, error) &&
           psi_window_draw(window, error);
}

bool psi_window_close(psi_window *window) {
    const bool fine = psi_playback_close(&window->playback);
    psi_tools_close(window);
    psi_sound_close(&window->sound);
    psi_screen_close(&window->screen);
    return fine;
}
