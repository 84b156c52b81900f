/* A fallen star, to pick up. */
#include "../game.h"

static void stardrop_create(ps_world *world, ps_instance *self) {
    (void)world;
    self->image_index = 7 - (self->x / 16 & 7); /* so that a row turns one after another */
}

static void stardrop_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)hero;
    journey_of(world)->stars++;
    burst_at(world, SPARKLE, self->x, self->y);
    ps_play_sound(world, "star");
    ps_destroy(world, self);
}

static void stardrop_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_draw_sprite(canvas, self->sprite, (int32_t)self->image_index, self->x,
                   self->y + sway(world, 1.5, 4, 3.0 * self->x), NULL);
}

const ps_type stardrop_type = {
    .name = "stardrop",
    .sprite = "stardrop",
    .create = stardrop_create,
    .collisions = ON_MEETING(&dillo_type, stardrop_meets_dillo),
    .draw = stardrop_draw,
};
