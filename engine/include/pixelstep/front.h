/* What a game needs for its own title, pause and options screens. docs/front.md shows how.
 *
 * A request changes nothing in the simulation, and only a window that is being played acts on it:
 * in a replay, a test or a search it does nothing. Make requests from any event but a draw event.
 * The answers are input, so a recording holds them, and they are known from frame 1. */
#ifndef PIXELSTEP_FRONT_H
#define PIXELSTEP_FRONT_H

#include "input.h"

/* Closes the window when this frame ends. A scene runs on to its last frame. */
PS_API void ps_quit(ps_world *world);

/* False in a browser, where ps_quit does nothing. */
PS_API bool ps_can_quit(ps_world *world);

/* Asks to fill the screen, or to go back to a window. */
PS_API void ps_set_full_screen(ps_world *world, bool full);

/* Whether the game fills the screen, which the player can change too. */
PS_API bool ps_is_full_screen(ps_world *world);

/* Opens the built-in menu, for a game that has bound Escape. No frame runs until it closes. */
PS_API void ps_open_menu(ps_world *world);

/* Waits for a key or a button, binds a seat's action to it, and keeps that for later runs. With a
 * NULL action, the seat takes the pad on which a button is pressed. Frames go on meanwhile, with no
 * action held. Escape, Start or a touch ends the wait and changes nothing. */
PS_API void ps_rebind(ps_world *world, int32_t seat, const char *action);

/* True from the frame after ps_rebind, for as long as the wait lasts. */
PS_API bool ps_is_rebinding(ps_world *world);

/* Gives every seat the game's own bindings again. */
PS_API void ps_reset_bindings(ps_world *world);

/* PS_KEYBOARD includes the mouse. */
typedef enum ps_device { PS_LAST_USED, PS_KEYBOARD, PS_PAD } ps_device;

/* A short text in UTF-8, returned by value. */
typedef struct ps_label {
    char text[64];
} ps_label;

/* The first key or button of a seat's action, as the player's keyboard or pad has it printed, and
 * translated. Empty when it has none. For draw events only. */
PS_API ps_label ps_binding_name(ps_world *world, int32_t seat, const char *action,
                                ps_device device);

#endif
