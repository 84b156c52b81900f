/* The window's life, and its loop of sixty frames a second. */
#include "app/window/window.h"

enum { FRAME_RATE = 60, REWIND_FRAMES = 2, MOST_OWED = 6 };
static const double look_interval = 0.15; /* seconds between looks at the files */

static ps_input take_input(void *context) {
    psi_window *window = context;
    ps_input input = psi_controls_take(&window->controls);
    const SDL_Point at = psi_point_in_room(window->framing, window->mouse);
    input.mouse_x = psi_coord(at.x);
    input.mouse_y = psi_coord(at.y);
    return psi_course_is_playable(window) ? input : (ps_input){0};
}

static bool has_reached_hash(const psi_window *window) {
    const int32_t last = window->playback.reel->scene.frames;
    return window->arguments->hash && last > 0 &&
           (window->playback.failed || psi_frame_of(&window->playback) >= last);
}

static void play_frame(psi_window *window) {
    psi_playback *playback = &window->playback;
    if (psi_course_rests(window)) return;
    if (!playback->live && psi_frame_of(playback) == psi_tape_of(playback)->length) {
        playback->paused = playback->live = true;
        psi_playback_say(playback, "The replay ends here. Any game key plays on.");
        return;
    }
    psi_playback_step(playback);
    psi_hold_dragged(&window->inspector, window->mouse);
    window->done |= has_reached_hash(window);
}

static bool is_running(const psi_window *window) {
    return !window->playback.paused && !window->menu.page && !window->done;
}

/* A sixtieth of a second. `due` gathers the fractions of a frame that other speeds leave. */
static void tick(psi_window *window, double *due) {
    psi_playback *playback = &window->playback;
    if (window->rewinding) {
        psi_playback_seek(playback,
                          psi_frame_of(playback) - psi_ceil(REWIND_FRAMES * playback->speed));
        window->stale_picture = true;
        return;
    }
    if (!is_running(window)) return;
    *due += playback->speed;
    for (; *due >= 1; *due -= 1) {
        if (is_running(window)) play_frame(window);
        window->stale_picture = true;
    }
}

/* The clock's jitter must not turn two frames into none and two, so a tick may come a little early
 * or late and still be the only one. */
static int32_t wait_for_ticks(double *clock) {
    double owed = (psi_seconds() - *clock) * FRAME_RATE;
    if (owed < 0.75) {
        SDL_Delay((uint32_t)psi_ceil((1 - owed) * 1000 / FRAME_RATE));
        owed = (psi_seconds() - *clock) * FRAME_RATE;
    }
    const int32_t ticks = psi_max(psi_floor(owed), 1);
    *clock += (double)ticks / FRAME_RATE;
    return psi_min(ticks, MOST_OWED);
}

static void look_after_files(psi_window *window) {
    psi_playback *playback = &window->playback;
    if (psi_reel_is_stale(&playback->source)) psi_playback_reload(playback);
    if (window->sound.fault.status != PS_OK)
        psi_playback_complain(playback, &window->sound.fault, "The game plays on without it.");
    window->sound.fault.status = PS_OK;
    window->stale_picture = true;
}

static bool loop(psi_window *window, ps_error *error) {
    double clock = psi_seconds(), looked = clock, due = 0;
    for (window->stale_picture = true; !window->done;) {
        if (window->stale_picture && !psi_window_draw(window, error)) return false;
        const int32_t ticks = wait_for_ticks(&clock);
        /* A click is answered while drawing, so later events wait for that. */
        for (SDL_Event event; !window->ui.clicked && SDL_PollEvent(&event);)
            psi_window_hear(window, &event);
        for (int32_t i = 0; i < ticks; i++) tick(window, &due);
        psi_sound_update(&window->sound);
        if (clock - looked < look_interval) continue;
        looked = clock;
        look_after_files(window);
    }
    return true;
}

static bool set_up_controls(psi_window *window, const char *name, ps_error *error) {
    if (!psi_controls_init(&window->controls, window->arguments->game,
                           &window->playback.reel->scene.assets->actions, error))
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    char *folder = SDL_GetPrefPath("pixelstep", name);
    if (folder) snprintf(window->controls_path, PSI_PATH_SIZE, "%scontrols.txt", folder);
    SDL_free(folder);
    ps_error fault;
    if (!psi_controls_load(&window->controls, window->controls_path, &fault)) {
        psi_complain(window->arguments, &fault);
        psi_playback_say(&window->playback, "controls.txt:%d: %s", fault.line, fault.cause);
    }
    return true;
}

static bool open_window(psi_window *window, const char *path, ps_error *error) {
    const psi_arguments *arguments = window->arguments;
    const char *name = arguments->game->name ? arguments->game->name : arguments->program;
    const bool learning = window->course.lessons.count > 0;
    const psi_reel_source source = {arguments, path, .sound = &window->sound};
    if (!psi_playback_open(&window->playback, source, (psi_live_input){take_input, window}, error))
        return false;
    char title[PSI_MAX_TEXT];
    const char *file = !path || learning ? "" : strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    snprintf(title, sizeof title, "%.150s%s%.100s", file, *file ? " - " : "", name);
    const ps_rect view = window->playback.camera.view;
    if (*file && window->playback.live)
        psi_playback_say(&window->playback,
                         "Arrows run, Space jumps.  Tab: inspector  P: pause  Esc: menu");
    if (!psi_screen_open(&window->screen, title, learning ? PSI_LEAST_W : view.w,
                         learning ? PSI_LEAST_H : view.h, arguments->scale, error) ||
        !set_up_controls(window, name, error))
        return false;
    if (arguments->fullscreen) psi_screen_toggle_full(&window->screen);
    if (arguments->inspect) psi_inspector_toggle(&window->inspector);
    window->playback.paused = arguments->inspect;
    return true;
}

psi_verdict psi_show_window(const psi_arguments *arguments, const char *path, psi_course course) {
    ps_error error;
    psi_window *window = psi_alloc(1, sizeof *window, &error);
    if (!window) return psi_complain(arguments, &error);
    window->arguments = arguments;
    window->sound = (psi_sound){arguments->game, .muted = arguments->mute};
    window->inspector.playback = &window->playback;
    window->course = course;
    window->mouse = (SDL_Point){-1, -1};
    const bool ok = open_window(window, path, &error) && loop(window, &error);
    if (!ok) psi_complain(arguments, &error);
    if (ok && arguments->hash && !window->playback.failed)
        psi_print_hash(psi_world_of(&window->playback));
    const bool sound = psi_playback_close(&window->playback);
    psi_sound_close(&window->sound);
    psi_screen_close(&window->screen);
    free(window);
    return ok && sound ? PSI_PASSED : PSI_BAD_INPUT;
}
