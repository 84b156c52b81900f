#include "driver.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

psi_window *window;
static psi_arguments arguments;
static char folder[PSI_PATH_SIZE];
static char *last_text;
static ps_game game_before;

int enter_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "%s/pixelstep-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0) return -1;
    SDL_SetModState(KMOD_NONE);
    game_before = test_game;
    test_game.resources = folder;
    write_text("cellar.scene", "room 99 99\nspawn player q\n");
    return setenv("XDG_DATA_HOME", folder, 1);
}

static void remove_all(const char *path) {
    DIR *entries = opendir(path);
    for (const struct dirent *entry; entries && (entry = readdir(entries)) != NULL;) {
        char inner[PSI_PATH_SIZE];
        snprintf(inner, sizeof inner, "%.3000s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.') remove_all(inner);
    }
    if (entries) closedir(entries);
    remove(path);
}

int leave_folder(void **state) {
    (void)state;
    if (window) close_window();
    test_game = game_before;
    free(last_text);
    last_text = NULL;
    remove_all(folder);
    return chdir("/");
}

void write_text(const char *path, const char *text) {
    assert_true(psi_write_file(path, text, strlen(text), NULL));
}

const char *read_text(const char *path) {
    free(last_text);
    last_text = psi_read_text(path, NULL);
    assert_non_null(last_text);
    return last_text;
}

void play_file(const char *path, const char *record, psi_course course) {
    ps_error error;
    arguments = (psi_arguments){&test_game, "test", .record = record, .scale = 1};
    window = calloc(1, sizeof *window);
    if (!psi_window_open(window, &arguments, path, course.lessons.count ? &course : NULL, &error))
        fail_msg("%s", error.cause);
}

void play(const char *scene, const char *record) {
    write_text("test.scene", scene);
    play_file("test.scene", record, (psi_course){0});
}

bool close_window(void) {
    const bool fine = psi_window_close(window);
    free(window);
    window = NULL;
    return fine;
}

void draw(void) { assert_true(psi_window_draw(window, NULL)); }

void tick(int32_t count) {
    while (count-- > 0) psi_window_tick(window);
    psi_window_update_sound(window);
}

void pump(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) psi_window_event(window, &event);
}

void notice_files(void) {
    psi_window_check_files(window);
    psi_window_check_files(window);
}

static void send_key(SDL_Scancode key, bool down) {
    const SDL_Keysym keysym = {key, SDL_GetKeyFromScancode(key), (uint16_t)SDL_GetModState(), 0};
    psi_window_event(window, &(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down,
                                                  .keysym = keysym}});
}

void key_down(SDL_Scancode key) { send_key(key, true); }
void key_up(SDL_Scancode key) { send_key(key, false); }
void tap(SDL_Scancode key) { hold(key, 0); }

void hold(SDL_Scancode key, int32_t ticks) {
    key_down(key);
    tick(ticks);
    key_up(key);
}

void type(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    psi_window_event(window, &event);
}

static void move_mouse(int32_t x, int32_t y) {
    psi_window_event(window, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}});
}

void point_at(int32_t room_x, int32_t room_y) {
    const psi_framing by = window->framing;
    move_mouse(by.x + (room_x - by.view.x) * by.zoom, by.y + (room_y - by.view.y) * by.zoom);
}

void mouse_button(uint8_t button, bool down) {
    psi_window_event(window, &(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                                     .button = button, .state = down,
                                                     .x = window->mouse.x, .y = window->mouse.y}});
    draw();
}

void click(int32_t x, int32_t y) {
    move_mouse(x * window->ui.scale, y * window->ui.scale);
    mouse_button(SDL_BUTTON_LEFT, true);
    mouse_button(SDL_BUTTON_LEFT, false);
}

int32_t frame(void) { return psi_frame_of(&window->playback); }
uint64_t hash(void) { return ps_world_hash(psi_world_of(&window->playback)); }

ps_instance *named(const char *name) {
    ps_instance *found = ps_find(psi_world_of(&window->playback), name);
    assert_non_null(found);
    return found;
}

double field(const char *name, const char *variable) {
    const ps_instance *slot = named(name);
    return psi_read(psi_world_of(&window->playback), slot,
                    psi_variable_named(psi_instance_kind(slot), variable, NULL))
        .number;
}

uint64_t headless_hash(const char *path) {
    const ps_level_options options = ps_default_level_options();
    psi_scene scene;
    if (!psi_open_scene(&scene, &test_game, path, NULL, &options))
        fail_msg("%s:%d: %s", path, scene.error.line, scene.error.cause);
    ps_world *world = psi_scene_start(&scene, false, NULL);
    while (ps_frame(world) < scene.frames) assert_true(psi_scene_step(&scene, world, true, NULL));
    const uint64_t result = ps_world_hash(world);
    ps_world_destroy(world);
    psi_close_scene(&scene);
    return result;
}

void assert_replays(void) {
    const uint64_t played = hash();
    const int32_t last = frame();
    psi_playback_seek(&window->playback, 0);
    while (frame() < last) psi_playback_step(&window->playback);
    assert_true(hash() == played);
    psi_playback_seek(&window->playback, last);
    assert_true(hash() == played);
    assert_true(close_window());
    assert_true(headless_hash("out.scene") == played);
}

void open_controls_page(void) {
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
}
