/* Keys and buttons as a player knows them, where triggers.h has their names in files. */
#ifndef PSI_APP_DEVICES_LABELS_H
#define PSI_APP_DEVICES_LABELS_H

#include "app/devices/bindings.h"
#include "app/devices/pads.h"
#include "world/input.h"

/* Translated by the game. `pad`, which may be NULL, decides what its buttons are called. */
ps_label psi_trigger_label(const ps_game *game, ps_world *world, psi_trigger trigger,
                           const psi_pad *pad);

/* Of the first that is on a pad, or the first that is not. Empty when there is none. */
ps_label psi_first_label(const ps_game *game, ps_world *world, const psi_triggers *triggers,
                         bool on_pad, const psi_pad *pad);

/* Where there is no window: the game's own bindings, on a US keyboard. */
psi_binding_namer psi_default_namer(const ps_game *game);

#endif
