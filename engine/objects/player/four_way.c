/* A player that is seen from above, and so is steered on both axes. */
#include "objects/player/player.h"

void psi_player_steer_four_ways(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    ps_instance *self = p->self;
    const double length = sqrt(controls.push * controls.push + controls.y * controls.y);
    /* It is no faster on a diagonal. */
    const double run = me->run * ps_material_info(p->world, self->medium)->pace / fmax(length, 1);
    const double rate = me->acceleration > 0 ? me->acceleration : HUGE_VAL;
    if (controls.x) me->facing = controls.x;
    self->vx = ps_approach(self->vx, controls.push * run, rate);
    self->vy = ps_approach(self->vy, controls.y * run, rate);
}
