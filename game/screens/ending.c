/* The ending: each star that was found flies back to the sky. Jump returns to the title. */
#include "../game.h"

#include <stdio.h>

typedef struct {
    int32_t age;
} ending;

enum { PAUSE = 90, FLIGHT = 80 };

static void ending_create(ps_world *world, ps_instance *self) {
    (void)self;
    journey_of(world);
}

static void ending_step(ps_world *world, ps_instance *self) {
    ending *me = ps_vars(self);
    if (me->age < INT32_MAX) me->age++;
    if (me->age > PAUSE && ps_pressed(world, "jump")) journey_go(world, "title");
}

static void draw_star(ps_world *world, const ps_instance *from, ps_canvas *canvas, int32_t number) {
    const double flown = (((const ending *)ps_vars(from))->age - 4.0 * number) / FLIGHT;
    if (flown < 0) return;
    const double left = flown < 1 ? 1 - flown : 0;
    const int32_t home_x = 6 + scatter(2 * number, VIEW_W - 12);
    const int32_t home_y = 6 + scatter(2 * number + 1, 110);
    const int32_t x = home_x + ps_round((from->x - home_x) * left);
    const int32_t y = home_y + ps_round((from->y - 20 - home_y) * left * left);
    const int32_t r = 2 + sway(world, 1, 3, 71 * number);
    if (left > 0.15) ps_draw_sprite(canvas, ps_sprite_named(world, "stardrop"), 0, x, y, NULL);
    ps_draw_line(canvas, x - r, y, x + r, y, GOLD);
    ps_draw_line(canvas, x, y - r, x, y + r, GOLD);
}

static void ending_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const journey *trip = journey_of(world);
    const int32_t middle = VIEW_W / 2, seconds = trip->frames / 60;
    for (int32_t i = 0; i < trip->stars && i < 500; i++) draw_star(world, self, canvas, i);
    ps_draw_self(world, self, canvas);
    char text[96];
    snprintf(text, sizeof text, "Stars %d/%d    Falls %d    Time %d:%02d", trip->stars,
             trip->stars_in_all, trip->falls, seconds / 60, seconds % 60);
    paint_centred(canvas, middle, 36, 2, GOLD,
                  trip->stars == trip->stars_in_all ? "Every star is home"
                                                    : "The sky is lit again");
    paint_centred(canvas, middle, 64, 1, WHITE, text);
    if (((const ending *)ps_vars(self))->age > PAUSE)
        paint_footer(canvas, "Thank you for playing. Press Space.");
}

const ps_type ending_screen_type = {
    .name = "ending_screen",
    .vars_size = sizeof(ending),
    .fields = (const ps_field[]){PS_INT(ending, age, 0), PS_END_FIELDS},
    .sprite = "dillo_cheer",
    .create = ending_create,
    .step = ending_step,
    .draw = ending_draw,
};
