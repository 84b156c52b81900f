#include "pixelstep/draw.h"
#include "pixelstep/motion.h"
#include "pixelstep/objects.h"

/* The velocity is in the local frame. The last two are the shares of its gravity and its walk that
 * count. */
static void fall_and_walk(const ps_body *me, double *vx, double *vy, double gravity, double pace) {
    const double fall = *vy + me->gravity * gravity;
    *vy = fall > me->max_fall ? me->max_fall : fall;
    if (me->walk != 0) *vx = me->walk * pace;
}

__attribute__((noinline)) static void step_in_surroundings(const ps_world *world,
                                                           ps_instance *self) {
    const ps_material *medium = ps_material_info(world, self->medium);
    const double pace = medium->pace * ps_material_info(world, self->underfoot)->pace;
    const double kept = 1 - medium->drag;
    ps_vec v = {self->vx * kept, self->vy * kept};
    if (self->move.gravity_direction) v = ps_to_local(&self->move, v);
    fall_and_walk(ps_vars(self), &v.x, &v.y, medium->gravity, pace);
    if (self->move.gravity_direction) v = ps_from_local(&self->move, v);
    self->vx = v.x;
    self->vy = v.y;
}

static void body_step(ps_world *world, ps_instance *self) {
    if (self->move.gravity_direction | self->underfoot | self->medium)
        step_in_surroundings(world, self);
    else
        fall_and_walk(ps_vars(self), &self->vx, &self->vy, 1, 1);
}

static void body_end_step(ps_world *world, ps_instance *self) {
    ps_body *me = ps_vars(self);
    if (ps_move(world, self).hit_wall && me->turn) me->walk = 0 - me->walk;
}

static const ps_field body_fields[] = {
    PS_DEFAULT("w", 16),
    PS_DEFAULT("h", 16),
    PS_NUMBER_IN(ps_body, gravity, 0, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_body, max_fall, PS_MAX_SPEED, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_body, walk, 0, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_BOOL(ps_body, turn, false),
    PS_END_FIELDS,
};

const ps_type ps_body_type = {
    .name = "body",
    .built_in = true,
    .vars_size = sizeof(ps_body),
    .fields = body_fields,
    .moves = true,
    .step = body_step,
    .end_step = body_end_step,
    .draw = ps_draw_self,
};
