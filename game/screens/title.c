/* The title. It stands where the hero is drawn, and jump starts a new journey. Down starts one
 * on the glacier, a level of its own. */
#include "../game.h"

static void title_step(ps_world *world, ps_instance *self) {
    (void)self;
    journey *trip = journey_of(world);
    const bool to_glacier = ps_pressed(world, "down");
    if (!(ps_pressed(world, "jump") || to_glacier) || trip->closing) return;
    *trip = (journey){.curtain = trip->curtain};
    ps_play_sound(world, "lantern");
    journey_go(world, to_glacier ? "glacier" : "meadow");
}

static void draw_falling_stars(ps_world *world, ps_canvas *canvas) {
    for (int32_t i = 0; i < 5; i++) {
        const int32_t time = (int32_t)(ps_frame(world) % 100000) + 61 * i, age = time % 300;
        const int32_t x = 120 + scatter(time / 300 * 5 + i, VIEW_W) - 3 * age, y = 2 * age - 10;
        for (int32_t n = 0; age < 60 && n < 8; n++)
            ps_draw_line(canvas, x + 3 * n, y - 2 * n, x + 3 * n + 2, y - 2 * n - 1,
                         FAINT(n ? GOLD : WHITE, (8 - n) * (age < 30 ? 30 : 60 - age)));
    }
}

static void title_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const int32_t middle = VIEW_W / 2;
    draw_falling_stars(world, canvas);
    ps_draw_self(world, self, canvas);
    ps_draw_sprite(canvas, ps_sprite_named(world, "logo"), 0, middle, 46 + sway(world, 2, 2, 0),
                   NULL);
    paint_centred(canvas, middle, 81, 1, CREAM, "and the fallen stars");
    paint_centred(canvas, middle, 104, 1, ps_frame(world) % 60 < 40 ? WHITE : GOLD,
                  "Press Space to start");
    paint_centred(canvas, middle, 118, 1, PALE, "or Down for the glacier");
    paint_footer(canvas, "Arrows move   Space jumps   X digs   Esc menu");
}

const ps_type title_screen_type = {
    .name = "title_screen",
    .sprite = "dillo_idle",
    .step = title_step,
    .draw = title_draw,
};
