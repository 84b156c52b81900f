/* Ground that moves. A standing player is carried, so its velocity is relative to the ground. In
 * the air its velocity is the room's, and the base is the part of that which it has from a
 * platform. */
#include "objects/player/player.h"

ps_vec psi_player_speed_from(const psi_player *p, ps_surface surface) {
    if (!p->me->keep_platform_speed) return (ps_vec){0, 0};
    const ps_instance *solid = surface.other ? ps_get(p->world, surface.other) : NULL;
    const ps_block *trip = ps_is(solid, &ps_block_type) ? ps_vars(solid) : NULL;
    /* A surface tells how it last moved, but a block knows when it is about to stop or start. */
    if (trip && trip->travel > 0 && trip->clock == trip->travel) return (ps_vec){0, 0};
    /* One that has moved can have a still surface too, when its conveyor runs the other way. */
    const bool still = surface.velocity.x == 0 && surface.velocity.y == 0;
    if (trip && trip->clock == 0 && still &&
        ps_material_info(p->world, surface.material)->speed == 0)
        return psi_player_local(p, (ps_vec){solid->vx, solid->vy});
    return psi_player_local(p, surface.velocity);
}

/* A quick way to know the usual case: it was on still ground, and no solid instance is under it. */
static bool stays_on_terrain(const psi_player *p) {
    const ps_instance *self = p->self;
    const ps_player *me = p->me;
    if (me->airborne || me->buffer_left > 0 || self->underfoot || psi_player_has_base(me) ||
        me->platform_vx != 0 || me->platform_vy != 0 || me->platform_fall != 0)
        return false;
    const ps_vec down = psi_player_in_room(p, (ps_vec){0, 1});
    const int32_t x = self->x + (int32_t)down.x, y = self->y + (int32_t)down.y;
    static const ps_target solids = {.instances = true, .solid_only = true};
    static const ps_target blocks = {.instances = true, .type = &ps_block_type};
    return !ps_place_meeting(p->world, self, x, y, solids) &&
           !ps_place_meeting(p->world, self, x, y, blocks);
}

__attribute__((noinline)) static void settle(const psi_player *p) {
    ps_player *me = p->me;
    const ps_surface under = ps_surface_under(p->world, p->self);
    const ps_vec ground = psi_player_speed_from(p, under), base = psi_player_base(p);
    double speed = psi_player_speed(p).x;
    /* From here on the ground supplies its part of the speed. */
    if (fabs(base.x - ground.x) > PSI_ROUNDING) {
        /* If it goes with a block already, only the conveyor on that block is new to it. */
        const double belt = ps_material_info(p->world, under.material)->speed;
        const bool in_step = belt != 0 && fabs(base.x + belt - ground.x) <= PSI_ROUNDING;
        const double gained = in_step ? belt : ground.x;
        if (!in_step) speed += base.x;
        if (me->airborne && speed * gained > 0) speed = ps_approach(speed, 0, fabs(gained));
    }
    const double fall = psi_player_speed(p).y;
    me->base_vx = me->base_vy = 0;
    me->airborne = false;
    psi_player_set_speed_x(p, speed);
    psi_player_set_speed_y(p, fall);

    const ps_vec kept = psi_player_in_room(p, (ps_vec){ground.x, ground.y < 0 ? ground.y : 0});
    me->platform_vx = kept.x;
    me->platform_vy = kept.y;
    me->platform_fall = ground.y > 0 ? ground.y : 0;
    me->platform = ground.x != 0 || ground.y != 0 ? under.other : 0;
}

void psi_player_stand(const psi_player *p) {
    if (!stays_on_terrain(p)) settle(p);
}

static void add_base(const psi_player *p, ps_vec in_room) {
    p->me->base_vx += in_room.x;
    p->me->base_vy += in_room.y;
    p->self->vx += in_room.x;
    p->self->vy += in_room.y;
}

void psi_player_take_off(const psi_player *p) {
    const ps_player *me = p->me;
    const ps_vec speed = {me->platform_vx, me->platform_vy};
    if (!psi_player_flies_by_room(p)) {
        if (!me->airborne && !psi_player_has_base(me)) add_base(p, speed);
        return;
    }
    p->self->vx += speed.x;
    p->self->vy += speed.y;
    if (!p->grounded) return;
    /* The platform still carries it across in this frame. */
    const ps_vec carried = psi_player_in_room(p, (ps_vec){psi_player_local(p, speed).x, 0});
    p->self->cx -= carried.x;
    p->self->cy -= carried.y;
}

void psi_player_forget_platform(const psi_player *p) {
    ps_player *me = p->me;
    me->platform_vx = me->platform_vy = me->platform_fall = me->base_vx = me->base_vy = 0;
    me->platform = 0;
}

/* False when something has put it elsewhere since it stood there. */
static bool is_beside_platform(const psi_player *p) {
    enum { MARGIN = 16 };
    if (!ps_get(p->world, p->me->platform)) return true;
    const ps_vec speed = psi_player_speed(p);
    const int32_t reach = MARGIN + ps_round(fabs(speed.x) + fabs(speed.y));
    const ps_rect box = psi_player_box(p, p->self);
    const ps_rect around = {box.x - reach, box.y - reach, box.w + 2 * reach, box.h + 2 * reach};
    return ps_area_meeting(p->world, psi_player_area(p, around), ps_target_id(p->me->platform));
}

void psi_player_leave_ground(const psi_player *p, bool dropped) {
    const ps_player *me = p->me;
    if (psi_player_flies_by_room(p)) return;
    if (me->platform && !is_beside_platform(p)) psi_player_forget_platform(p);
    psi_player_take_off(p);
    if (me->platform_fall == 0 || me->jumped || psi_player_speed(p).y < 0) return;
    if (dropped) /* ps_move has added the speed already */
        psi_player_set_base(p, (ps_vec){psi_player_base(p).x, me->platform_fall});
    else
        add_base(p, psi_player_in_room(p, (ps_vec){0, me->platform_fall}));
}
