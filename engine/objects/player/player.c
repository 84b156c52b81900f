/* A body driven by the actions. Each kindness to the player is a field, and 0 or false turns it
 * off, except that a jump_cut of 1 is no cut. This file runs and falls, and gives the order of
 * the other moves, which have a file each. */
#include "objects/player/player.h"
#include "pixelstep/draw.h"

#include <stdio.h>

void psi_player_refuse(const psi_player *p, const char *field, const ps_error *error) {
    char message[256];
    snprintf(message, sizeof message, "%.32s: %.200s", field, error->cause);
    ps_fail(p->world, message);
}

static void steer(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    const int32_t way = controls.x;
    if (me->steer_lock > 0 && !p->grounded) {
        me->steer_lock--;
        return;
    }
    me->steer_lock = 0;
    if (way) me->facing = way;
    const ps_material *ground = ps_material_info(p->world, p->grounded ? p->self->underfoot : 0);
    const double pace = ground->pace * ps_material_info(p->world, p->self->medium)->pace;
    const double run = (me->crouching && p->grounded ? me->crouch_run : me->run) * pace;
    const ps_vec platform = {me->platform_vx, me->platform_vy};
    if (!p->grounded && !way && psi_player_local(p, platform).x != 0 && psi_player_flies_by_room(p))
        return;
    const double speed = psi_player_speed(p).x;
    double rate = me->acceleration * (p->grounded ? ground->grip : me->air_control);
    /* Speed beyond a run, as from a spring, lasts through the air. */
    if (!p->grounded && fabs(speed) > run + PSI_ROUNDING && way * speed >= 0) rate /= 8;
    /* One that turns at once still slips, as if its acceleration were a whole run. */
    if (!(me->acceleration > 0)) rate = ground->grip < 1 ? me->run * ground->grip : HUGE_VAL;
    psi_player_set_speed_x(p, ps_approach(speed, controls.push * run, rate));
}

/* The body's step event. What it takes from the player's rise, it takes from a launch too. */
static void fall(const psi_player *p) {
    ps_player *me = p->me;
    const double before = psi_player_speed(p).y;
    ps_event_inherited(p->world);
    if (me->launch > 0) me->launch = fmax(me->launch - (psi_player_speed(p).y - before), 0);
}

/* Takes account of what other code has done to it since its last move. */
static void notice_changes(const psi_player *p) {
    ps_player *me = p->me;
    if (me->last_gravity != p->self->move.gravity_direction) {
        me->last_gravity = p->self->move.gravity_direction;
        me->coyote_left = me->steer_lock = me->dash_left = me->hanging = 0;
        me->platform_fall = me->ladder_lead = 0;
        me->rising = false;
    }
    if (!me->keep_platform_speed && !me->hanging && psi_player_has_base(me)) {
        p->self->vx -= me->base_vx;
        p->self->vy -= me->base_vy;
        psi_player_forget_platform(p);
    }
    /* Once it is stopped, as for a new life, or is in water, it owes a platform nothing. */
    const bool stopped = p->self->vx == 0 && p->self->vy == 0 && me->last_speed != 0;
    if (stopped || (me->airborne && ps_material_info(p->world, p->self->medium)->drag > 0))
        psi_player_forget_platform(p);
    psi_player_notice_launch(p, PSI_ROUNDING);
}

/* Takes up this frame's `drive`. */
static void latch_drive(ps_player *me) {
    const uint32_t now = me->driven ? me->drive : 0;
    me->drive_pressed = now & ~me->drive_held;
    me->drive_held = now;
}

static void player_step(ps_world *world, ps_instance *self) {
    ps_player *me = ps_vars(self);
    psi_player p = {world, self, me, false};
    latch_drive(me);
    if (me->four_way) {
        psi_player_steer_four_ways(&p, psi_player_controls(&p));
        return;
    }
    notice_changes(&p);
    p.grounded = psi_player_speed(&p).y >= 0 && ps_grounded(world, self);
    if (p.grounded && psi_player_has_base(me)) psi_player_stand(&p);
    const psi_controls controls = psi_player_controls(&p);
    me->jumped = false;

    const bool dashes = (*me->dash_action || me->dash_left > 0 || me->dash_wait > 0) &&
                        psi_player_dash(&p, controls);
    if (!dashes && !((me->climbing || controls.y) && psi_player_climb(&p, controls))) {
        steer(&p, controls);
        fall(&p);
    }
    if (me->ledge_grab || me->hanging) psi_player_hang(&p, controls);
    const bool climbing = me->climbing;
    if (p.grounded || climbing || me->hanging) psi_player_refill(me);
    if (controls.jump_pressed || me->buffer_left > 0) psi_player_jump(&p, controls);
    if (me->coyote_left > 0) me->coyote_left--;
    if (me->rising) psi_player_cut_jump(&p, controls);
    me->wall = 0;
    if (controls.x && !p.grounded) psi_player_slide(&p, controls);
    if ((climbing && me->jumped) || me->ladder_lead > 0) psi_player_track_ladder_lead(&p, climbing);
    psi_player_remember_rise(me, psi_player_rise(&p));
}

static void player_end_step(ps_world *world, ps_instance *self) {
    ps_player *me = ps_vars(self);
    const psi_player p = {world, self, me, false};
    if (me->four_way) {
        ps_move(world, self);
        return;
    }
    /* A child's step event may have eased its gravity, which is no launch. */
    psi_player_notice_launch(&p, fabs(me->body.gravity) + PSI_ROUNDING);
    const bool airborne = me->airborne;
    const psi_footing footing = psi_player_move(&p);
    if (footing == PSI_BOUNCED) psi_player_refill(me);
    me->landed = footing != PSI_IN_THE_AIR && airborne;
    me->airborne = footing != PSI_ON_THE_GROUND;
    me->last_speed = psi_player_has_base(me) ? fabs(self->vx) + fabs(self->vy) : 0;
    if (psi_player_can_crouch(me) || me->crouching) psi_player_crouch(&p);
}

static void player_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_draw_self(world, self, canvas);
    if (self->sprite) return;
    const ps_player *me = ps_vars(self);
    const psi_player p = {world, (ps_instance *)self, NULL, false};
    const ps_rect box = psi_player_box(&p, self);
    const int32_t size = box.w / 8 + (box.w < 8), middle = box.x + box.w / 2;
    for (int32_t eye = -1; eye <= 1; eye += 2) {
        const int32_t x = middle + (eye * 3 + ps_sign(me->facing) * 2 - 1) * size / 2;
        const ps_rect rect = {x, box.y + box.h / 5, size, size * 2};
        ps_draw_rect(canvas, psi_player_rect_in_room(&p, rect), 0x1b1f33ffU);
    }
}

static const char *const air_frames[] = {"auto", "platform", "room", NULL};

static const ps_field player_fields[] = {
    PS_DEFAULT("h", 24),
    PS_DEFAULT("gravity", 0.3),
    PS_DEFAULT("max_fall", 6),
    PS_DEFAULT("corner", 4),
    PS_DEFAULT("travels", true),
    PS_NUMBER_IN(ps_player, run, 2.5, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, acceleration, 0.35, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, air_control, 0.65, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, jump, 5.7, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, jump_cut, 0.5, 0, 1),
    PS_INT_IN(ps_player, coyote, 6, 0, INT32_MAX),
    PS_INT_IN(ps_player, jump_buffer, 5, 0, INT32_MAX),
    PS_NUMBER_IN(ps_player, wall_slide, 1.25, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, wall_jump, 2.75, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, ladder_speed, 1.5, 0, PS_MAX_SPEED),
    PS_BOOL(ps_player, drop_through, true),
    PS_BOOL(ps_player, keep_platform_speed, true),

    PS_INT(ps_player, facing, 1),
    PS_INT(ps_player, wall, 0),
    PS_INT(ps_player, coyote_left, 0),
    PS_INT(ps_player, buffer_left, 0),
    PS_INT(ps_player, steer_lock, 0),
    PS_NUMBER(ps_player, platform_vx, 0),
    PS_NUMBER(ps_player, platform_vy, 0),
    PS_BOOL(ps_player, rising, false),
    PS_BOOL(ps_player, climbing, false),
    PS_BOOL(ps_player, jumped, false),
    PS_BOOL(ps_player, landed, false),
    PS_BOOL(ps_player, airborne, false),

    PS_CHOICE(ps_player, air_frame, PS_AIR_AUTO, air_frames),
    PS_INT_IN(ps_player, air_jumps, 0, 0, INT32_MAX),
    PS_TEXT(ps_player, dash_action),
    PS_NUMBER_IN(ps_player, dash_speed, 6, 0, PS_MAX_SPEED),
    PS_INT_IN(ps_player, dash_frames, 10, 1, INT32_MAX),
    PS_INT_IN(ps_player, dash_cooldown, 20, 0, INT32_MAX),
    PS_INT_IN(ps_player, crouch_h, 0, 0, PS_MAX_MASK_SIDE),
    PS_TEXT(ps_player, crouch_mask),
    PS_NUMBER_IN(ps_player, crouch_run, 1, 0, PS_MAX_SPEED),
    PS_BOOL(ps_player, ledge_grab, false),
    PS_INT_IN(ps_player, ledge_hands, 2, 0, PS_MAX_MASK_SIDE),
    PS_BOOL(ps_player, four_way, false),
    PS_BOOL(ps_player, driven, false),
    PS_INT(ps_player, drive, 0),
    PS_INT_IN(ps_player, seat, 1, PS_ANY_SEAT, PS_SEATS),
    PS_BOOL(ps_player, analog, false),

    PS_INT(ps_player, air_jumps_used, 0),
    PS_INT(ps_player, dash_left, 0),
    PS_INT(ps_player, hanging, 0),
    PS_BOOL(ps_player, crouching, false),

    PS_BOOL(ps_player, dash_used, false),
    PS_BOOL(ps_player, was_rising, false),
    PS_INT(ps_player, dash_wait, 0),
    PS_INT_IN(ps_player, stand_w, 0, 0, PS_MAX_MASK_SIDE),
    PS_INT_IN(ps_player, stand_h, 0, 0, PS_MAX_MASK_SIDE),
    PS_INT(ps_player, stand_mask, 0),
    PS_INT(ps_player, drive_held, 0),
    PS_INT(ps_player, drive_pressed, 0),
    PS_INT(ps_player, last_gravity, 0),
    PS_ID(ps_player, platform),
    PS_NUMBER_IN(ps_player, platform_fall, 0, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, base_vx, 0, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_player, base_vy, 0, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_NUMBER(ps_player, last_speed, 0),
    PS_NUMBER(ps_player, last_rise, 0),
    PS_NUMBER(ps_player, launch, 0),
    PS_NUMBER(ps_player, ladder_lead, 0),
    PS_END_FIELDS,
};

const ps_type ps_player_type = {
    .name = "player",
    .built_in = true,
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_player),
    .fields = player_fields,
    .step = player_step,
    .end_step = player_end_step,
    .draw = player_draw,
};
