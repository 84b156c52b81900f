/* From keys, buttons and sticks to each seat's actions. */
#ifndef PSI_APP_DEVICES_CONTROLS_H
#define PSI_APP_DEVICES_CONTROLS_H

#include "app/devices/bindings.h"
#include "app/devices/pads.h"
#include "world/input.h"

/* Events from touch controls, which name an action of the first seat's in their `code` and need no
 * binding. */
enum { PSI_ACTION_DOWN = SDL_USEREVENT, PSI_ACTION_UP };

typedef struct {
    psi_bindings bindings;
    psi_pads pads;
    bool keys[SDL_NUM_SCANCODES], mouse[SDL_BUTTON_X2 + 1]; /* down, as far as the game has heard */
    uint32_t touched;                                       /* the actions that fingers hold */
    uint32_t pressed[PS_SEATS];                             /* since the input was last taken */
    bool on_pad[PS_SEATS];                                  /* the seat last used its pad */
} psi_controls;

/* Something that has just gone down. */
typedef struct {
    bool any;
    psi_trigger trigger;
    psi_pad *pad; /* good until the next event */
} psi_press;

bool psi_controls_init(psi_controls *controls, const ps_game *game, const psi_names *actions,
                       ps_error *error);

/* Makes sure that there are this many seats. */
void psi_controls_add_seats(psi_controls *controls, int32_t seats);

/* Call it with every event. What comes up does so at once; what goes down is only returned. */
psi_press psi_controls_event(psi_controls *controls, const SDL_Event *event);

/* Lets the game have that press, or the event's touch. True when an action is pressed by it. */
bool psi_controls_press(psi_controls *controls, const SDL_Event *event, psi_press press);

/* The game hears no more of what is down until it is pressed again. */
void psi_controls_let_go(psi_controls *controls);

/* What is held now, and what was pressed since the last call. */
psi_input psi_controls_take(psi_controls *controls);

#endif
