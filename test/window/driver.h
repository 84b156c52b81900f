/* Drives a real window on SDL's dummy display, tick by tick and with no clock. Each test runs in an
 * empty folder. */
#ifndef DRIVER_H
#define DRIVER_H

#include "app/authoring/authoring.h"
#include "testing.h"

/* game.c: `marker` follows the mouse while "grab" is held, `chirper` plays a sound in each frame,
 * and `fuse` kills the process, or goes to `room`, in frame `at`. Its one room is "cellar". */
extern ps_game test_game;

/* front.c: a `front` makes the request in its field `ask`, and counts what it is told. It draws
 * the names of the first seat's jump, by device. */
extern const ps_type front_type;
extern ps_label drawn_names[3];

/* A floor at y 160, a wall at x 300, and a player called p who stands at (40, 136). */
#define YARD                                                                                       \
    "room 320 180\nsolid rect 0 160 320 20\nsolid rect 300 0 20 180\nspawn player p x=40 y=136\n"

extern psi_window *window;

int enter_folder(void **state);
int leave_folder(void **state);
#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

void write_text(const char *path, const char *text);
/* Good until the next call. */
const char *read_text(const char *path);

/* Writes the scene as "test.scene" and plays it, recording when `record` is not NULL. */
void play(const char *scene, const char *record);
void play_file(const char *path, const char *record, psi_course course);
bool close_window(void);

void tick(int32_t count);
void draw(void);
/* Hands on the events that SDL itself has made. */
void pump(void);
/* Looks at the files until a change has settled. */
void notice_files(void);

void key_down(SDL_Scancode key);
void key_up(SDL_Scancode key);
void tap(SDL_Scancode key);
void hold(SDL_Scancode key, int32_t ticks);
void type(const char *text);

void point_at(int32_t room_x, int32_t room_y);
void mouse_button(uint8_t button, bool down);
/* In the panels' pixels. */
void click(int32_t x, int32_t y);

void open_controls_page(void);

/* pads.c */
SDL_Joystick *plug(const char *name);
void unplug(SDL_Joystick *pad);
void push_stick(SDL_Joystick *pad, int16_t across);
void tap_button(SDL_Joystick *pad, SDL_GameControllerButton button);
uint16_t rumble_of(SDL_Joystick *pad);

int32_t frame(void);
uint64_t hash(void);
ps_instance *named(const char *name);
double field(const char *name, const char *variable);

/* The hash that a scene ends with when it runs with no window. */
uint64_t headless_hash(const char *path);
/* Winds back and forth, closes the window and runs "out.scene": each must give the present hash. */
void assert_replays(void);

int test_controls(void);
int test_course(void);
int test_front(void);
int test_history(void);
int test_inspector(void);
int test_keyboards(void);
int test_playback(void);
int test_recording(void);
int test_seats(void);

#endif
