/* All that reaches a world from outside in one frame, and what it asks of the window in return. */
#ifndef PSI_WORLD_INPUT_H
#define PSI_WORLD_INPUT_H

#include "pixelstep/front.h"

/* What a game can know of its window. Scenes call them psi_window_facts. */
enum { PSI_REBINDING = 1, PSI_FULL_SCREEN = 2, PSI_BROWSER = 4 };
extern const char *const psi_window_facts[]; /* by bit; ends with NULL */

/* Inside the engine, seats count from 0. */
typedef struct {
    ps_seat_input seats[PS_SEATS];
    int32_t mouse_x, mouse_y;
    uint32_t window;
} psi_input;

typedef struct {
    psi_input now, next;
    uint32_t held_before[PS_SEATS];
    uint32_t pressed_while_stopped[PS_SEATS], released_while_stopped[PS_SEATS];
} psi_input_state;

/* The parts of the input that a recording leaves out of frames that never look at them. */
enum { PSI_READ_MOUSE = 1, PSI_READ_TILT = 2, PSI_READ_PADS = 4, PSI_READ_WINDOW = 8 };

/* What the last frame has asked for. Only a window that is being played acts on it. */
typedef struct {
    struct {
        double strength;
        int32_t frames; /* 0 for no request */
    } rumble[PS_SEATS];
    bool quit, menu, reset_bindings;
    bool full_screen, windowed;
    bool rebind;
    int32_t seat, action; /* to rebind; an action of -1 is the seat's pad */
} psi_requests;

/* Answers ps_binding_name. */
typedef struct {
    ps_label (*name)(const void *context, ps_world *world, int32_t seat, int32_t action,
                     ps_device device);
    const void *context;
} psi_binding_namer;

/* What passes between a world and its window and is no part of the simulation. */
typedef struct {
    uint32_t read;       /* PSI_READ_ bits, until somebody clears them */
    uint32_t seats_read; /* a bit for each seat that has been asked about by its number */
    psi_requests requests;
    psi_binding_namer namer;
} psi_front;

/* Starts a frame with the input that was set for it. */
void psi_latch_input(ps_world *world);

bool psi_same_input(const psi_input *a, const psi_input *b);
/* A press lasts one frame, and all else until it is changed. */
void psi_end_presses(psi_input *input);
/* Copies the parts that are not in `read`. */
void psi_copy_unread(psi_input *to, const psi_input *from, uint32_t read);

/* Of all but the first seat's actions and the mouse; 0 while none of that is in use. */
uint64_t psi_hash_seats(const psi_input_state *state);

/* False, failing the world, unless it is a seat's number or, with `any`, PS_ANY_SEAT. */
bool psi_check_seat(ps_world *world, int32_t seat, bool any);

/* The seat that a name such as "2:jump" gives, from 1, with `*action` at the rest. 0 for a name
 * with no number. */
int32_t psi_split_seat(const char *name, const char **action);

#endif
