/* The things on a keyboard, a mouse or a controller that can be down, and their names. */
#ifndef PSI_APP_DEVICES_TRIGGERS_H
#define PSI_APP_DEVICES_TRIGGERS_H

#include "base/support.h"

#include <SDL.h>

typedef enum {
    PSI_KEY,
    PSI_MOUSE_BUTTON,
    PSI_PAD_BUTTON,
    PSI_PAD_BELOW, /* an axis, to one side of its middle */
    PSI_PAD_ABOVE
} psi_trigger_kind;

typedef struct {
    psi_trigger_kind kind;
    int32_t code;
} psi_trigger;

static inline bool psi_same_trigger(psi_trigger a, psi_trigger b) {
    return a.kind == b.kind && a.code == b.code;
}

static inline bool psi_is_on_pad(psi_trigger trigger) { return trigger.kind >= PSI_PAD_BUTTON; }

/* Escape or Start. */
static inline bool psi_is_menu_key(psi_trigger trigger) {
    return psi_same_trigger(trigger, (psi_trigger){PSI_KEY, SDL_SCANCODE_ESCAPE}) ||
           psi_same_trigger(trigger, (psi_trigger){PSI_PAD_BUTTON, SDL_CONTROLLER_BUTTON_START});
}

enum { PSI_TRIGGER_NAME_SIZE = 48 };

/* Empty for a key that has no name. */
void psi_name_trigger(psi_trigger trigger, char name[PSI_TRIGGER_NAME_SIZE]);

/* In any letter case. */
bool psi_trigger_named(const char *name, psi_trigger *trigger, ps_error *error);

typedef struct {
    psi_trigger trigger;
    bool down;
} psi_change;

/* What an event does to triggers; a stick's move can change two. Returns how many. */
size_t psi_changes_in(const SDL_Event *event, psi_change changes[2]);

#endif
