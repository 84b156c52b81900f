/* An enemy that walks to and fro, as far as `range` from where it began. */
#include "../game.h"

typedef struct {
    ps_body body;
    int32_t range, home_x;
} beetle;

void knock_out(ps_world *world, ps_instance *enemy) {
    burst_at(world, POP, enemy->x, enemy->y - 6);
    ps_play_sound(world, "stomp");
    ps_destroy(world, enemy);
}

void enemy_meets_dillo(ps_world *world, ps_instance *enemy, ps_instance *hero) {
    const dillo_state state = ((const dillo *)ps_vars(hero))->state;
    const bool stamped = state == WALKING && dillo_lands_on(world, hero, enemy);
    if (stamped) dillo_bounce(hero, ps_held(world, "jump") ? 6 : 4);
    if (stamped || state == ROLLING)
        knock_out(world, enemy);
    else
        dillo_hurt(world, hero);
}

static void beetle_create(ps_world *world, ps_instance *self) {
    ((beetle *)ps_vars(self))->home_x = self->x;
    ps_move_outside_solid(world, self, 90, 16);
}

static void beetle_step(ps_world *world, ps_instance *self) {
    beetle *me = ps_vars(self);
    if ((self->x - me->home_x) * ps_sign(me->body.walk) >= me->range) me->body.walk *= -1;
    self->xscale = me->body.walk < 0 ? -1 : 1;
    ps_event_inherited(world);
}

static const ps_field beetle_fields[] = {
    PS_DEFAULT("layers", GROUND),
    PS_DEFAULT("gravity", 0.3),
    PS_DEFAULT("walk", -0.5),
    PS_DEFAULT("turn", true),
    PS_INT(beetle, range, 40),
    PS_INT(beetle, home_x, 0),
    PS_END_FIELDS,
};

const ps_type beetle_type = {
    .name = "beetle",
    .parent = &ps_body_type,
    .vars_size = sizeof(beetle),
    .fields = beetle_fields,
    .sprite = "beetle",
    .mask = "critter",
    .create = beetle_create,
    .step = beetle_step,
    .collisions = ON_MEETING(&dillo_type, enemy_meets_dillo),
    .crush = knock_out,
    .draw = paint_on_slope,
};
