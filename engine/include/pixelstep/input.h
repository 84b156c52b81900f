/* Input, as game code sees it: named actions and the mouse. A window, a scene or your own loop
 * supplies it, so anything that is played can be replayed. */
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

#endif
