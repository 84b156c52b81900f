/* A checkpoint. Its mask is tall, so that a jump over it lights it too. */
#include "../game.h"

typedef struct {
    bool lit;
} lantern;

static void lantern_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    lantern *me = ps_vars(self);
    dillo *visitor = ps_vars(hero);
    visitor->home_x = self->x;
    visitor->home_y = self->y;
    if (me->lit) return;
    me->lit = true;
    burst_at(world, SPARKLE, self->x + 2, self->y - 21);
    ps_play_sound(world, "lantern");
}

static void lantern_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const lantern *me = ps_vars(self);
    if (me->lit) paint_glow(world, canvas, self->x + 2, self->y - 21, 24);
    ps_draw_sprite(canvas, self->sprite, me->lit ? 1 + (int32_t)(ps_frame(world) / 12 % 2) : 0,
                   self->x, self->y, NULL);
}

static const ps_field lantern_fields[] = {
    PS_DEFAULT("depth", 10),
    PS_BOOL(lantern, lit, false),
    PS_END_FIELDS,
};

const ps_type lantern_type = {
    .name = "lantern",
    .vars_size = sizeof(lantern),
    .fields = lantern_fields,
    .sprite = "lantern",
    .mask = "post",
    .collisions = ON_MEETING(&dillo_type, lantern_meets_dillo),
    .draw = lantern_draw,
};
