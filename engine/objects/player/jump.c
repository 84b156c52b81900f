/* Jumps: from the ground, a wall, water or the air. A launch is an upward speed that something else
 * gave the player, such as a spring. No jump, and no cut of one, makes it slower than that. */
#include "objects/player/player.h"

/* After a wall jump, steering waits this many frames so that the jump gets away from the wall. */
enum { WALL_JUMP_LOCK = 9 };

static void leap(const psi_player *p, double speed) {
    ps_player *me = p->me;
    const ps_vec base = psi_player_base(p);
    if (base.y > 0) psi_player_set_base(p, (ps_vec){base.x, 0});
    psi_player_set_speed_y(p, speed > me->launch ? -speed : -me->launch);
    psi_player_set_remainder_y(p, 0);
    me->buffer_left = me->coyote_left = me->dash_left = me->hanging = 0;
    me->rising = me->jumped = true;
    me->climbing = false;
}

static bool try_wall_jump(const psi_player *p) {
    ps_player *me = p->me;
    if (!(me->wall_jump > 0)) return false;
    const int32_t ahead = me->facing < 0 ? -1 : 1;
    const int32_t side = psi_player_wall_at(p, ahead) ? ahead : -ahead;
    if (!psi_player_wall_at(p, side)) return false;
    const ps_surface wall = psi_player_surface(p, side, 0);
    const ps_vec base = psi_player_speed_from(p, wall);
    psi_player_forget_platform(p);
    psi_player_set_base(p, base);
    if (base.x != 0 || base.y != 0) me->platform = wall.other;
    leap(p, me->jump);
    psi_player_set_speed_x(p, -side * me->wall_jump);
    me->facing = -side;
    me->steer_lock = WALL_JUMP_LOCK;
    return true;
}

static void try_jump(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    const double stroke = me->jump * ps_material_info(p->world, p->self->medium)->swim;
    const bool gains = me->launch == 0 || me->jump > me->launch;
    /* It may have been put on this ground since its last move. */
    if (p->grounded && !me->climbing && !me->platform) psi_player_stand(p);

    if (p->grounded && !me->climbing && me->drop_through && controls.down &&
        psi_player_fits(p, 0, 1)) {
        p->self->move.drop = true;
        me->buffer_left = me->coyote_left = 0;
    } else if (me->coyote_left > 0) {
        if (!gains) return;
        leap(p, me->jump);
        psi_player_take_off(p);
    } else if (try_wall_jump(p)) {
        return;
    } else if (stroke > 0) {
        if (stroke > psi_player_rise(p)) leap(p, stroke);
    } else if (me->air_jumps_used < me->air_jumps && gains) {
        me->air_jumps_used++;
        me->steer_lock = 0;
        leap(p, me->jump);
    }
}

void psi_player_jump(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    /* The count includes this frame. */
    if (controls.jump_pressed)
        me->buffer_left = me->jump_buffer < 0 ? 1 : me->jump_buffer + (me->jump_buffer < INT32_MAX);
    try_jump(p, controls);
    if (me->buffer_left > 0) me->buffer_left--;
}

void psi_player_cut_jump(const psi_player *p, psi_controls controls) {
    const double rise = psi_player_rise(p), cut = rise * p->me->jump_cut, launch = p->me->launch;
    if (rise != 0 && controls.jump) return;
    if (rise > launch) psi_player_set_speed_y(p, cut >= launch ? -cut : -launch);
    p->me->rising = false;
}
