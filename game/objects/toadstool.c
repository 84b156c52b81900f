/* A spring. Its animation plays once for each bounce. */
#include "../game.h"

typedef struct {
    double power;
} toadstool;

static void toadstool_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    if (!dillo_lands_on(world, hero, self)) return;
    dillo_bounce(hero, ((const toadstool *)ps_vars(self))->power);
    self->image_index = self->image_speed = 1;
    ps_play_sound(world, "spring");
}

static void toadstool_animation_end(ps_world *world, ps_instance *self) {
    (void)world;
    self->image_index = self->image_speed = 0;
}

static const ps_field toadstool_fields[] = {
    PS_DEFAULT("image_speed", 0),
    PS_NUMBER(toadstool, power, 8.5),
    PS_END_FIELDS,
};

const ps_type toadstool_type = {
    .name = "toadstool",
    .vars_size = sizeof(toadstool),
    .fields = toadstool_fields,
    .sprite = "toadstool",
    .mask = "toadstool",
    .animation_end = toadstool_animation_end,
    .collisions = ON_MEETING(&dillo_type, toadstool_meets_dillo),
};
