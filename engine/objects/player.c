/* A body driven by the actions. Each kindness to the player is a field, and 0 or false turns it
 * off, except that a jump_cut of 1 is no cut. */
#include "pixelstep/draw.h"
#include "pixelstep/input.h"
#include "pixelstep/math.h"
#include "pixelstep/motion.h"
#include "pixelstep/objects.h"
#include "pixelstep/query.h"

/* After a wall jump, steering waits this many frames so that the jump gets away from the wall. */
enum { WALL_JUMP_LOCK = 9 };

static int32_t axis(ps_world *world, const char *negative, const char *positive) {
    return ps_held(world, positive) - ps_held(world, negative);
}

static void note_platform(ps_world *world, ps_instance *self, ps_player *me) {
    const ps_instance *block =
        ps_instance_place(world, self, self->x, self->y + 1, ps_target_type(&ps_block_type));
    const bool moving = block && (block->x != block->xprevious || block->y != block->yprevious ||
                                  ((const ps_block *)ps_vars(block))->travel <= 0);
    me->platform_vx = moving ? block->vx : 0;
    me->platform_vy = moving && block->vy < 0 ? block->vy : 0;
}

static void steer(ps_instance *self, ps_player *me, int32_t way, bool grounded) {
    if (me->steer_lock > 0 && !grounded) {
        me->steer_lock--;
        return;
    }
    me->steer_lock = 0;
    if (way) me->facing = way;
    double rate = me->acceleration * (grounded ? 1 : me->air_control);
    /* Speed beyond a run, from a platform or a spring, lasts through the air. */
    const double speed = self->vx * ps_sign(self->vx);
    if (!grounded && speed > me->run && way * self->vx >= 0) rate /= 8;
    if (!grounded && !way && me->keep_platform_speed && me->platform_vx != 0) rate = 0;
    const bool instant = me->acceleration <= 0 && (grounded || way || me->platform_vx == 0);
    self->vx = instant ? way * me->run : ps_approach(self->vx, way * me->run, rate);
}

static bool climb(ps_world *world, ps_instance *self, ps_player *me, bool grounded) {
    const int32_t way = axis(world, "up", "down");
    const ps_target ladders = ps_target_type(&ps_ladder_type);
    const bool at_ladder = me->ladder_speed > 0 &&
                           ps_place_meeting(world, self, self->x, self->y + (way > 0), ladders);
    const bool on_floor = grounded && !ps_place_free(world, self, self->x, self->y + 1);
    if (way && !(me->rising && self->vy < 0)) me->climbing = true;
    if (me->climbing && !at_ladder && self->vy < 0 && !me->rising && me->coyote_left) self->vy = 0;
    if (!at_ladder || (on_floor && way >= 0)) me->climbing = false;
    if (!me->climbing) return false;
    self->vx = axis(world, "left", "right") * me->ladder_speed;
    self->vy = way * me->ladder_speed;
    self->move.drop = way > 0;
    return true;
}

static int32_t wall_beside(ps_world *world, const ps_instance *self, int32_t first) {
    for (int32_t side = first, tries = 0; tries < 2; side = -side, tries++)
        if (!ps_place_free(world, self, self->x + side, self->y) &&
            !ps_place_free(world, self, self->x + side, self->y - self->move.climb - 1))
            return side;
    return 0;
}

static void leap(ps_instance *self, ps_player *me) {
    self->vy = -me->jump;
    self->cy = 0;
    me->buffer_left = me->coyote_left = 0;
    me->rising = me->jumped = true;
    me->climbing = false;
}

static void try_jump(ps_world *world, ps_instance *self, ps_player *me, bool grounded) {
    if (grounded && me->drop_through && ps_held(world, "down") &&
        ps_place_free(world, self, self->x, self->y + 1)) {
        self->move.drop = true;
        me->buffer_left = me->coyote_left = 0;
    } else if (me->coyote_left > 0) {
        leap(self, me);
        if (!me->keep_platform_speed) return;
        self->vx += me->platform_vx;
        self->vy += me->platform_vy;
    } else if (me->wall_jump > 0) {
        const int32_t wall = wall_beside(world, self, me->facing);
        if (!wall) return;
        leap(self, me);
        self->vx = -wall * me->wall_jump;
        me->facing = -wall;
        me->steer_lock = WALL_JUMP_LOCK;
        me->platform_vx = me->platform_vy = 0;
    }
}

static void player_step(ps_world *world, ps_instance *self) {
    ps_player *me = ps_vars(self);
    const int32_t way = axis(world, "left", "right");
    const bool grounded = self->vy >= 0 && ps_grounded(world, self);
    me->jumped = false;
    if (ps_pressed(world, "jump")) me->buffer_left = (me->jump_buffer & INT32_MAX / 2) + 1;

    if (!climb(world, self, me, grounded)) {
        steer(self, me, way, grounded);
        ps_event_inherited(world);
    }
    if (grounded || me->climbing) me->coyote_left = (me->coyote & INT32_MAX / 2) + 1;
    if (me->buffer_left > 0) try_jump(world, self, me, grounded);
    if (me->buffer_left > 0) me->buffer_left--;
    if (me->coyote_left > 0) me->coyote_left--;

    if (me->rising && (self->vy >= 0 || !ps_held(world, "jump"))) {
        if (self->vy < 0) self->vy *= me->jump_cut;
        me->rising = false;
    }
    const bool may_slide = way && !grounded && !me->climbing && self->vy > 0 && me->wall_slide > 0;
    me->wall = may_slide && wall_beside(world, self, way) == way ? way : 0;
    if (me->wall && self->vy > me->wall_slide) self->vy = me->wall_slide;
}

static void player_end_step(ps_world *world, ps_instance *self) {
    ps_player *me = ps_vars(self);
    const bool grounded = ps_move(world, self).grounded && self->vy >= 0;
    me->landed = grounded && me->airborne;
    me->airborne = !grounded;
    if (grounded) note_platform(world, self, me);
}

static void player_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_draw_self(world, self, canvas);
    if (self->sprite) return;
    const ps_player *me = ps_vars(self);
    const ps_rect box = ps_bbox(world, self);
    const int32_t size = box.w / 8 + (box.w < 8), middle = box.x + box.w / 2;
    for (int32_t eye = -1; eye <= 1; eye += 2) {
        const int32_t x = middle + (eye * 3 + ps_sign(me->facing) * 2 - 1) * size / 2;
        ps_draw_rect(canvas, (ps_rect){x, box.y + box.h / 5, size, size * 2}, 0x1b1f33ffU);
    }
}

static const ps_field player_fields[] = {
    PS_DEFAULT("h", 24),
    PS_DEFAULT("gravity", 0.3),
    PS_DEFAULT("max_fall", 6),
    PS_DEFAULT("corner", 4),
    PS_NUMBER(ps_player, run, 2.5),
    PS_NUMBER(ps_player, acceleration, 0.35),
    PS_NUMBER(ps_player, air_control, 0.65),
    PS_NUMBER(ps_player, jump, 5.7),
    PS_NUMBER(ps_player, jump_cut, 0.5),
    PS_INT(ps_player, coyote, 6),
    PS_INT(ps_player, jump_buffer, 5),
    PS_NUMBER(ps_player, wall_slide, 1.25),
    PS_NUMBER(ps_player, wall_jump, 2.75),
    PS_NUMBER(ps_player, ladder_speed, 1.5),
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
    PS_END_FIELDS,
};

const ps_type ps_player_type = {
    .name = "player",
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_player),
    .fields = player_fields,
    .step = player_step,
    .end_step = player_end_step,
    .draw = player_draw,
};
