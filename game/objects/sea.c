/* A rectangle of water. The hero cannot swim. */
#include "../game.h"

static void sea_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    if (hero->y < self->y + 10 || ((const dillo *)ps_vars(hero))->state == HURT) return;
    burst_at(world, SPLASH, hero->x, self->y);
    ps_play_sound(world, "splash");
    dillo_hurt(world, hero);
}

static void sea_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const ps_rect view = ps_canvas_view(canvas);
    for (int32_t x = view.x; x < view.x + view.w; x++)
        if (x >= self->x && x < self->x + self->w)
            paint_water(world, canvas, x, self->y + sway(world, 1.5, 3, -8.0 * x));
}

const ps_type sea_type = {
    .name = "sea",
    .fields = (const ps_field[]){PS_DEFAULT("depth", -10), PS_END_FIELDS},
    .collisions = ON_MEETING(&dillo_type, sea_meets_dillo),
    .draw = sea_draw,
};
