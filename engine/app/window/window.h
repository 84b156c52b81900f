/* Everything that is open while a game, a scene or a lesson plays in a window. */
#ifndef PSI_APP_WINDOW_WINDOW_H
#define PSI_APP_WINDOW_WINDOW_H

#include "app/command.h"
#include "app/devices/controls.h"
#include "app/devices/screen.h"
#include "app/devices/ui.h"
#include "app/playback/playback.h"
#include "os/files.h"

typedef struct {
    enum { PSI_MENU_SHUT, PSI_MENU_MAIN, PSI_MENU_CONTROLS } page;
    int32_t choice;
    int32_t top;                      /* the first row in view */
    int32_t seat;                     /* whose controls are shown, from 0 */
    int32_t levels_before[PSI_BUSES]; /* of volumes that were switched off */
    SDL_Point mouse;                  /* it picks an item only when it moves */
} psi_menu;

/* The wait for a key or a button, which the menu or the game starts. */
typedef struct {
    bool waiting;
    int32_t seat, action; /* an action of -1 is the seat's pad */
} psi_rebinding;

typedef struct psi_course psi_course;
typedef struct psi_tools psi_tools;

typedef struct {
    const psi_arguments *arguments;
    psi_screen screen;
    psi_controls controls;
    char controls_path[PSI_PATH_SIZE];
    psi_sound sound;
    psi_playback playback;
    psi_tools *tools; /* NULL in a build without them */
    psi_menu menu;
    psi_rebinding rebinding;
    psi_ui ui;
    psi_framing framing;
    SDL_Point mouse;       /* in the window's pixels */
    double due;            /* the fraction of a frame that another speed has left over */
    double clock, checked; /* when the last tick was due, and the last look at the files */
    bool learning;         /* a lesson is laid out around the room */
    bool rewinding, stale_picture, done;
} psi_window;

/* window.c */
/* `window` starts zeroed, and `course` may be NULL. Close it either way. */
bool psi_window_open(psi_window *window, const psi_arguments *arguments, const char *path,
                     const psi_course *course, ps_error *error);
/* False when the exit status should show a failure. */
bool psi_window_close(psi_window *window);
/* Runs one frame, and if it is a live one does what the game asks in it. */
void psi_window_step(psi_window *window);
/* A sixtieth of a second. */
void psi_window_tick(psi_window *window);
void psi_window_update_sound(psi_window *window);
/* Reloads what has been saved. */
void psi_window_check_files(psi_window *window);

/* loop.c */
/* One frame of the display, which never waits: it takes the events, runs as many ticks as are due
 * at `now`, in seconds, and draws if anything has changed. */
bool psi_window_frame(psi_window *window, double now, ps_error *error);
/* The seconds until the next frame is worth running. */
double psi_window_spare_time(const psi_window *window, double now);
/* Plays a file, or with NULL the game, until the window is closed. */
psi_verdict psi_show_window(const psi_arguments *arguments, const char *path,
                            const psi_course *course);

/* desktop.c or browser.c */
/* Runs frames until the window is done. In a browser it never returns: the page runs them. */
bool psi_window_run(psi_window *window, ps_error *error);
void psi_window_toggle_full(psi_window *window);
bool psi_window_is_full(const psi_window *window);
void psi_window_rumble(const psi_pad *pad, double strength, uint32_t milliseconds);

/* events.c */
void psi_window_event(psi_window *window, const SDL_Event *event);
/* What opens the menu: Esc, unless the game has bound that. */
const char *psi_window_menu_key(const psi_window *window);

/* front.c */
/* Does what the frame that was just played has asked for. */
void psi_front_serve(psi_window *window);
/* Adds how the window stands to a frame's input. */
void psi_front_add_facts(const psi_window *window, psi_input *input);
void psi_front_rebind(psi_window *window, int32_t seat, int32_t action);
/* Takes each event for as long as that waits. */
void psi_front_rebinding_event(psi_window *window, const SDL_Event *event, psi_press press);
void psi_front_reset_bindings(psi_window *window);
psi_binding_namer psi_front_namer(const psi_window *window);

/* picture.c */
bool psi_window_draw(psi_window *window, ps_error *error);

/* menu.c */
void psi_menu_open(psi_window *window);
void psi_menu_press(psi_window *window, psi_trigger trigger);
void psi_menu_draw(psi_window *window);

#endif
