/* Input, as game code sees it: named actions and the mouse. A window, a scene or your own loop
 * supplies it, so anything that is played can be replayed.
 *
 * Each of up to four players has a seat, numbered from 1. Calls that name no seat mean seat 1. */
#ifndef PIXELSTEP_INPUT_H
#define PIXELSTEP_INPUT_H

#include "world.h"

/* Bit n of each set is action n: left, right, up, down, jump, and then the game's own. */
typedef struct ps_input {
    uint32_t held;
    uint32_t pressed;         /* pressed afresh this frame, even if it was held in the last one */
    int32_t mouse_x, mouse_y; /* in the room */
} ps_input;

/* Sets the input for the next step. What is held, and the mouse, stay until it is set again. */
PS_API void ps_world_set_input(ps_world *world, ps_input input);

/* The input of this frame. `pressed` has all that went down in it. */
PS_API ps_input ps_world_input(ps_world *world);

/* The bit for an action. An unknown name is an error, here and below. */
PS_API uint32_t ps_action(ps_world *world, const char *name);

/* Whether an action is down. */
PS_API bool ps_held(ps_world *world, const char *action);

/* Whether it went down in this frame. */
PS_API bool ps_pressed(ps_world *world, const char *action);

/* Whether it came up in this frame. */
PS_API bool ps_released(ps_world *world, const char *action);

/* ---- Seats */

#define PS_SEATS 4
#define PS_ANY_SEAT 0    /* in place of a number, for a menu that every player can work */
#define PS_TILT_STEPS 16 /* from a stick's middle to its edge */

/* Whether a seat holds an action. A seat that is not 1 to 4 or PS_ANY_SEAT is an error. */
PS_API bool ps_seat_held(ps_world *world, int32_t seat, const char *action);

/* All that it holds, as bits that ps_action gives. */
PS_API uint32_t ps_seat_actions(ps_world *world, int32_t seat);

/* Whether it pressed the action in this frame. */
PS_API bool ps_seat_pressed(ps_world *world, int32_t seat, const char *action);

/* Whether it let go of the action in this frame. */
PS_API bool ps_seat_released(ps_world *world, int32_t seat, const char *action);

/* How far one action is pushed, less how far another is: from -1 to 1, in sixteenths. A stick or a
 * trigger gives the steps between, and a key gives all or nothing. Either action may be NULL. */
PS_API double ps_seat_axis(ps_world *world, int32_t seat, const char *negative,
                           const char *positive);

/* Whether a pad is plugged in for a seat. It is input, so it replays, and is false in frame 0. */
PS_API bool ps_seat_has_pad(ps_world *world, int32_t seat);

/* Shakes a seat's pad, or with PS_ANY_SEAT all pads, at a strength from 0 to 1 for up to 600
 * frames. It replaces the rumble under way; of two in one frame the stronger wins. Nothing in the
 * simulation changes, and a replay is still. */
PS_API void ps_rumble(ps_world *world, int32_t seat, double strength, int32_t frames);

/* One seat's input, for a loop of your own. */
typedef struct ps_seat_input {
    uint32_t held, pressed; /* as in ps_input */
    uint8_t tilt[32];       /* by action, up to PS_TILT_STEPS; with 0, a held action is at full */
    bool has_pad;
} ps_seat_input;

/* Sets a seat's input for the next step. All but `pressed` stays until it is set again. */
PS_API void ps_world_set_seat_input(ps_world *world, int32_t seat, ps_seat_input input);

#endif
