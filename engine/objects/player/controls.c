/* The one place where a player reads input. */
#include "objects/player/player.h"

static const ps_player *as_player(const ps_instance *self) {
    return ps_is(self, &ps_player_type) ? ps_vars(self) : NULL;
}

bool ps_player_held(ps_world *world, const ps_instance *self, const char *action) {
    const ps_player *me = as_player(self);
    if (me && me->driven) return me->drive_held & ps_action(world, action);
    return ps_seat_held(world, me ? me->seat : 1, action);
}

bool ps_player_pressed(ps_world *world, const ps_instance *self, const char *action) {
    const ps_player *me = as_player(self);
    if (me && me->driven) return me->drive_pressed & ps_action(world, action);
    return ps_seat_pressed(world, me ? me->seat : 1, action);
}

psi_controls psi_player_controls(const psi_player *p) {
    enum { LEFT, RIGHT, UP, DOWN, JUMP }; /* the bits of the actions that every game has */
    const ps_player *me = p->me;
    const uint32_t held =
        me->driven ? (uint32_t)me->drive_held : ps_seat_actions(p->world, me->seat);
    const bool down = held >> DOWN & 1, jump = held >> JUMP & 1;
    const int32_t way = (int32_t)(held >> RIGHT & 1) - (int32_t)(held >> LEFT & 1);
    const bool tilts = me->analog && !me->driven;
    const double push = tilts ? ps_seat_axis(p->world, me->seat, "left", "right") : way;
    return (psi_controls){.x = tilts ? ps_sign(push) : way,
                          .y = down - (int32_t)(held >> UP & 1),
                          .push = push,
                          .down = down,
                          .jump = jump,
                          .jump_pressed = jump && ps_player_pressed(p->world, p->self, "jump")};
}
