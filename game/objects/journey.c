/* What lasts from room to room: the score, and the curtain that hides each change. */
#include "../game.h"

#include <stdio.h>

enum { SHUT = 18, CELL = 24 };

journey *journey_of(ps_world *world) {
    ps_instance *self = ps_first(world, &journey_type);
    return ps_vars(self ? self : ps_spawn(world, &journey_type, 0, 0));
}

void journey_go(ps_world *world, const char *room) {
    journey *me = journey_of(world);
    snprintf(me->next, sizeof me->next, "%s", room);
    me->closing = true;
}

static void journey_room_start(ps_world *world, ps_instance *self) {
    journey *me = ps_vars(self);
    me->stars_here = (int32_t)ps_count(world, &stardrop_type);
    me->stars_in_all += me->stars_here;
    me->closing = false;
    me->next[0] = '\0';
}

static void journey_step(ps_world *world, ps_instance *self) {
    journey *me = ps_vars(self);
    if (ps_count(world, &dillo_type)) me->frames++;
    me->curtain = ps_round(ps_approach(me->curtain, me->closing ? SHUT : 0, 1));
    if (me->curtain == SHUT && *me->next) ps_room_goto(world, me->next);
}

/* Diamonds that grow until they meet, from left to right. */
static void draw_curtain(ps_canvas *canvas, int32_t curtain) {
    const ps_rect view = ps_canvas_view(canvas);
    for (int32_t x = 0; x < view.w + CELL; x += CELL) {
        const int32_t r = 2 * curtain * CELL / SHUT - x * CELL / (view.w + CELL);
        for (int32_t y = 0; r > 0 && y < view.h + CELL; y += CELL)
            ps_draw_shape(canvas, ps_shape_diamond(x - r, y - r, 2 * r, 2 * r), INK);
    }
}

static void journey_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const journey *me = ps_vars(self);
    const int32_t left = (int32_t)ps_count(world, &stardrop_type);
    if (me->stars_here) {
        char text[32];
        snprintf(text, sizeof text, "%d/%d", me->stars_here - left, me->stars_here);
        ps_draw_sprite(canvas, ps_sprite_named(world, "stardrop"), 0, 14, 14, NULL);
        paint_text(canvas, 25, 10, 1, left ? WHITE : GOLD, text);
    }
    if (me->curtain > 0 && me->curtain <= SHUT) draw_curtain(canvas, me->curtain);
}

static const ps_field journey_fields[] = {
    PS_DEFAULT("persistent", true),
    PS_DEFAULT("depth", -100),
    PS_INT(journey, stars, 0),
    PS_INT(journey, stars_in_all, 0),
    PS_INT(journey, stars_here, 0),
    PS_INT(journey, falls, 0),
    PS_INT(journey, frames, 0),
    PS_INT(journey, curtain, 0),
    PS_BOOL(journey, closing, false),
    PS_TEXT(journey, next),
    PS_END_FIELDS,
};

const ps_type journey_type = {
    .name = "journey",
    .vars_size = sizeof(journey),
    .fields = journey_fields,
    .room_start = journey_room_start,
    .step = journey_step,
    .draw_gui = journey_draw_gui,
};
