/* What the parts of the runner share. They work in its local frame, where y is the way it falls. */
#ifndef PSI_OBJECTS_RUNNER_H
#define PSI_OBJECTS_RUNNER_H

#include "objects/rolling/carrier.h"

static inline ps_vec psi_runner_normal(const ps_instance *self) {
    const ps_runner *me = ps_vars(self);
    return psi_to_own(self, (ps_vec){me->nx, me->ny});
}

/* ---- runner.c */

ps_contact psi_runner_feel(ps_world *world, ps_instance *self, psi_offset local);
void psi_runner_take_normal(ps_runner *me, ps_contact contact);

/* The velocity that its speed and its normal give. The other way, speed is normal x velocity. */
ps_vec psi_runner_ground_velocity(const ps_instance *self, const ps_runner *me);

/* Obeys a layer switch that it is in. */
void psi_runner_switch_layers(ps_world *world, ps_instance *self, double across);

/* What to add to its velocity on coming to the surface on one side of it. */
ps_vec psi_runner_change_surface(ps_world *world, ps_instance *self, ps_vec velocity,
                                 psi_offset side);

/* ---- runner_air.c */

/* Takes hold of the ground under it, if there is any. */
void psi_runner_attach(ps_world *world, ps_instance *self, ps_runner *me);

/* Its move, when it is not attached. */
void psi_runner_fly(ps_world *world, ps_instance *self, ps_runner *me);

/* ---- runner_rest.c */

/* Its friction for this frame. `steered` is whether the player is doing anything to it. */
double psi_runner_friction(ps_runner *me, bool steered);

/* Follows its swings to and fro. `travel` is this frame's, `across` its velocity along x, and
 * `blocked` whether a wall has stopped it. */
void psi_runner_note_swing(ps_runner *me, ps_vec travel, double across, bool flew, bool blocked);

/* What it knows of its swings no longer holds. */
void psi_runner_forget_swings(ps_runner *me);

/* ---- runner_footing.c */

/* At the end of a frame, moves it a little so that `grounded` stays the same along a steep slope.
 */
void psi_runner_find_footing(ps_world *world, ps_instance *self);

/* Undoes that, unless anything but its carrier has moved it since. */
void psi_runner_resume_path(ps_world *world, ps_instance *self, psi_offset carried);

#endif
