/* An enemy that flies a figure of eight, through anything. */
#include "../game.h"

typedef struct {
    double across, down, phase;
    int32_t home_x, home_y;
} moth;

static void moth_create(ps_world *world, ps_instance *self) {
    (void)world;
    moth *me = ps_vars(self);
    me->home_x = self->x;
    me->home_y = self->y;
}

static void moth_step(ps_world *world, ps_instance *self) {
    (void)world;
    moth *me = ps_vars(self);
    me->phase += 1.5;
    self->x = me->home_x + ps_round(me->across * ps_dsin(me->phase));
    self->y = me->home_y + ps_round(me->down * ps_dsin(2 * me->phase));
}

static const ps_field moth_fields[] = {
    PS_NUMBER(moth, across, 32), PS_NUMBER(moth, down, 10), PS_NUMBER(moth, phase, 0),
    PS_INT(moth, home_x, 0),     PS_INT(moth, home_y, 0),   PS_END_FIELDS,
};

const ps_type moth_type = {
    .name = "moth",
    .vars_size = sizeof(moth),
    .fields = moth_fields,
    .sprite = "moth",
    .mask = "critter",
    .create = moth_create,
    .step = moth_step,
    .collisions = ON_MEETING(&dillo_type, enemy_meets_dillo),
};
