/* Tells the watcher what an instance's own code does, so that a mover written in a game needs no
 * code to be explained: its questions as it asks them, and its steps from where it is found. */
#ifndef PSI_WORLD_MOTION_OWN_PROBES_H
#define PSI_WORLD_MOTION_OWN_PROBES_H

#include "pixelstep/query.h"

typedef struct {
    bool running;  /* the code under way is a game's event, of the watched instance */
    bool asked;    /* it has asked a question, so what it does to x and y is a mover's step */
    ps_motion was; /* as the watcher last knew it */
    bool has_question;
    ps_probe question; /* the last probe, if that was a question that reported itself */
} psi_own_probes;

/* Says whether the code that runs from now on is the watched instance's own, and gives the last
 * answer, to put back afterwards. */
bool psi_own_code_runs(ps_world *world, const ps_instance *self, bool running);

/* A ps_place_meeting that was called while such code ran. */
void psi_own_question(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                      const ps_target *target, bool met);

#endif
