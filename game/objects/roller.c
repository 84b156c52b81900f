/* The hero curled into a ball: a built-in runner, which holds to walls and loops. It is unseen,
 * and takes him along until it slows down. */
#include "../game.h"

static void roller_create(ps_world *world, ps_instance *self) {
    self->move.layers = GROUND | LOOP_FAR_HALF;
    ps_move_outside_solid(world, self, 90, 8);
    ps_event_inherited(world);
}

static void roller_end_step(ps_world *world, ps_instance *self) {
    const ps_runner *me = ps_vars(self);
    ps_instance *hero = ps_first(world, &dillo_type);
    dillo *rider = hero ? ps_vars(hero) : NULL;
    if (!rider || rider->state != ROLLING) {
        ps_destroy(world, self);
        return;
    }
    ps_event_inherited(world);
    hero->x = self->x;
    hero->y = self->y + 8;
    hero->vx = self->vx;
    hero->vy = self->vy;
    if (me->attached && me->speed != 0) rider->player.facing = ps_sign(me->speed);
    if (me->attached && ps_frame(world) % 6 == 0)
        burst_at(world, DUST, self->x - ps_round(8 * me->nx), self->y - ps_round(8 * me->ny));
    if (me->attached && me->ny < -0.7 && me->speed > -1.5 && me->speed < 1.5)
        rider->state = WALKING;
}

static const ps_field roller_fields[] = {
    PS_DEFAULT("visible", false),
    PS_DEFAULT("max_fall", 8),
    PS_END_FIELDS,
};

const ps_type roller_type = {
    .name = "roller",
    .parent = &ps_runner_type,
    .fields = roller_fields,
    .create = roller_create,
    .end_step = roller_end_step,
};
