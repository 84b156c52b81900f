/* The window's life, and what happens in it as time passes. */
#include "app/translate.h"
#include "app/window/tools.h"
#include "os/pack.h"
#include "pixelstep/player.h"

enum { REWIND_FRAMES = 2 };

static psi_input take_input(void *context) {
    psi_window *window = context;
    psi_input input = psi_controls_take(&window->controls);
    const SDL_Point at = psi_point_in_room(window->framing, window->mouse);
    input.mouse_x = psi_coord(at.x);
    input.mouse_y = psi_coord(at.y);
    psi_front_add_facts(window, &input);
    return psi_tools_allow_input(window) ? input : (psi_input){0};
}

static bool has_reached_hash(const psi_window *window) {
    const int32_t last = window->playback.loaded_scene->scene.frames;
    return window->arguments->hash && last > 0 &&
           (window->playback.failed || psi_frame_of(&window->playback) >= last);
}

void psi_window_step(psi_window *window) {
    psi_playback *playback = &window->playback;
    const bool live = psi_frame_of(playback) == psi_history_of(playback)->length;
    psi_playback_step(playback);
    if (live && psi_world_ok(psi_world_of(playback), NULL)) psi_front_serve(window);
}

static void play_frame(psi_window *window) {
    psi_playback *playback = &window->playback;
    if (!psi_tools_before_frame(window)) return;
    if (!playback->live && psi_frame_of(playback) == psi_history_of(playback)->length) {
        playback->paused = playback->live = true;
        psi_playback_say(playback, "The replay ends here. Any game key plays on.");
        return;
    }
    psi_window_step(window);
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

/* A level with a second player in it can be played, whatever the game has declared. */
static void seat_players(psi_window *window) {
    PSI_EACH (psi_world_of(&window->playback), &ps_player_type, instance) {
        const ps_player *player = ps_vars(instance);
        if (!player->driven)
            psi_controls_add_seats(&window->controls, psi_min(player->seat, PS_SEATS));
    }
}

void psi_window_update_sound(psi_window *window) {
    psi_sound_update(&window->sound, psi_world_of(&window->playback),
                     is_running(window) && !window->rewinding);
}

void psi_window_check_files(psi_window *window) {
    psi_playback *playback = &window->playback;
    ps_error error;
    /* The game's `translate` runs outside any frame. */
    if (!*playback->trouble && !psi_world_ok(psi_world_of(playback), &error))
        psi_playback_fail(playback, &error);
    psi_tools_check_files(window);
    seat_players(window);
    psi_playback_update_saves(playback);
    if (window->sound.fault.status != PS_OK)
        psi_playback_report(playback, &window->sound.fault, "The game plays on without it.");
    window->sound.fault.status = PS_OK;
    window->stale_picture = true;
}

static bool set_up_controls(psi_window *window, const char *name, ps_error *error) {
    if (!psi_controls_init(&window->controls, window->arguments->game,
                           &window->playback.loaded_scene->scene.assets->actions, error))
        return false;
    seat_players(window);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    char *folder = SDL_GetPrefPath("pixelstep", name);
    if (folder) snprintf(window->controls_path, PSI_PATH_SIZE, "%scontrols.txt", folder);
    SDL_free(folder);
    ps_error fault;
    if (!psi_bindings_load(&window->controls.bindings, window->controls_path, &fault)) {
        psi_report_error(window->arguments, &fault);
        psi_playback_say(&window->playback, "controls.txt:%d: %s", fault.line,
                         psi_playback_words(&window->playback, fault.cause));
    }
    return true;
}

static void tell_keys(psi_window *window) {
    enum { LEFT, RIGHT, JUMP = 4 };
    psi_playback *playback = &window->playback;
    const ps_game *game = window->arguments->game;
    ps_world *world = psi_world_of(playback);
    const psi_binding_namer namer = psi_front_namer(window);
    const int32_t seats = window->controls.bindings.seats;
    psi_text text = {0};
    for (int32_t seat = 0; seat < seats; seat++) {
        const ps_label left = namer.name(window, world, seat, LEFT, PS_LAST_USED),
                       right = namer.name(window, world, seat, RIGHT, PS_LAST_USED),
                       jump = namer.name(window, world, seat, JUMP, PS_LAST_USED);
        if (seats > 1)
            psi_text_add(&text, "%s %d: ", psi_translate(game, world, "Player"), seat + 1);
        psi_text_add(&text, psi_translate_format(game, world, "%s and %s run, %s jumps."),
                     left.text, right.text, jump.text);
        psi_text_add(&text, seats > 1 ? "\n" : "  ");
    }
    if (psi_has_tools) psi_text_add(&text, "Tab: inspector  P: pause  ");
    psi_text_add(&text, psi_translate_format(game, world, "%s: menu"), psi_window_menu_key(window));
    char *all = psi_text_finish(&text, NULL);
    if (all) psi_playback_say(playback, "%s", all);
    free(all);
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
    if (!psi_screen_open(&window->screen, title, learning ? PSI_LEAST_W : view.w,
                         learning ? PSI_LEAST_H : view.h,
                         PSI_IN_BROWSER ? least_scale(view) : arguments->scale, error) ||
        !set_up_controls(window, name, error))
        return false;
    if (psi_has_pack()) psi_screen_set_icon(&window->screen, PSI_PACKED_ICON);
    if (arguments->fullscreen) psi_window_toggle_full(window);
    if (path && !learning && window->playback.live && !*window->playback.notice) tell_keys(window);
    if (window->playback.live) psi_front_serve(window); /* what the create events asked for */
    return true;
}

bool psi_window_open(psi_window *window, const psi_arguments *arguments, const char *path,
                     const psi_course *course, ps_error *error) {
    window->arguments = arguments;
    psi_sound_open(&window->sound, arguments);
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
