/* Which keys and buttons give each seat's actions: the usual ones, the game's over those, and over
 * both the player's own, which are kept in a file. */
#ifndef PSI_APP_DEVICES_BINDINGS_H
#define PSI_APP_DEVICES_BINDINGS_H

#include "app/devices/triggers.h"
#include "assets/assets.h"
#include "pixelstep/app.h"

enum { PSI_MAX_TRIGGERS = 12, PSI_TRIGGER_LIST_SIZE = PSI_MAX_TRIGGERS * 50 };

typedef struct {
    size_t count;
    psi_trigger items[PSI_MAX_TRIGGERS];
} psi_triggers;

typedef struct {
    psi_triggers given; /* by the game, or else the usual ones */
    psi_triggers bound; /* those in force */
    bool rebound;       /* by the player */
} psi_binding;

typedef struct {
    const ps_game *game;
    int32_t seats; /* in use; the player's bindings for the others are kept */
    size_t count;  /* of actions */
    char names[PSI_MAX_ACTIONS][PSI_MAX_TEXT];
    psi_binding of[PS_SEATS][PSI_MAX_ACTIONS];
    bool newer_file; /* which must not be written over */
} psi_bindings;

/* Binds the actions as the game says. */
bool psi_bindings_init(psi_bindings *bindings, const ps_game *game, const psi_names *actions,
                       ps_error *error);
/* Shares the keyboard out among so many. */
void psi_bindings_set_seats(psi_bindings *bindings, int32_t seats);

/* Reads the player's bindings over the game's, if the file is there. */
bool psi_bindings_load(psi_bindings *bindings, const char *path, ps_error *error);
bool psi_bindings_save(const psi_bindings *bindings, const char *path, ps_error *error);

/* Replaces an action's triggers on one kind of device: pad, or keyboard and mouse. Escape and Start
 * stay, and a key is taken from any other seat that has it. */
void psi_bindings_rebind(psi_bindings *bindings, int32_t seat, int32_t action, psi_trigger trigger);
void psi_bindings_reset(psi_bindings *bindings);

/* The bits of a seat's actions that have the trigger. */
uint32_t psi_actions_of(const psi_bindings *bindings, int32_t seat, psi_trigger trigger);
/* For any seat. */
bool psi_is_bound(const psi_bindings *bindings, psi_trigger trigger);

#endif
