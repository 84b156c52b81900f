/* The end of a level. The hero lights it, and goes on to the room that `next` names. */
#include "../game.h"

typedef struct {
    char next[NAME_SIZE];
    bool lit;
} beacon;

static void beacon_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    beacon *me = ps_vars(self);
    dillo *visitor = ps_vars(hero);
    if (me->lit || visitor->state == HURT) return;
    me->lit = true;
    visitor->state = CHEERING;
    burst_at(world, SPARKLE, self->x, self->y - 47);
    ps_play_music(world, NULL);
    ps_play_sound(world, "beacon");
    ps_set_alarm(world, self, 0, 110);
}

static void beacon_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    (void)alarm;
    const beacon *me = ps_vars(self);
    journey_go(world, *me->next ? me->next : ps_room_name(world));
}

static void beacon_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const beacon *me = ps_vars(self);
    const ps_vec lamp = {self->x, self->y - 47};
    const int32_t reach = sway(world, 150, 2.5, 0);
    /* Beams of four lengths to each side, so that together they fade with distance. */
    for (int32_t part = -4; me->lit && part <= 4; part++) {
        const double end = lamp.x + part * reach / 4.0, spread = 5.0 * part;
        const ps_vec beam[] = {lamp, {end, lamp.y - spread}, {end, lamp.y + spread}};
        ps_draw_shape(canvas, ps_shape_polygon(beam, 3), FAINT(CREAM, 36));
    }
    if (me->lit) paint_glow(world, canvas, self->x, self->y - 47, 36);
    ps_draw_sprite(canvas, self->sprite, me->lit, self->x, self->y, NULL);
}

static const ps_field beacon_fields[] = {
    PS_DEFAULT("depth", 10),
    PS_TEXT(beacon, next),
    PS_BOOL(beacon, lit, false),
    PS_END_FIELDS,
};

const ps_type beacon_type = {
    .name = "beacon",
    .vars_size = sizeof(beacon),
    .fields = beacon_fields,
    .sprite = "beacon",
    .mask = "post",
    .alarm = beacon_alarm,
    .collisions = ON_MEETING(&dillo_type, beacon_meets_dillo),
    .draw = beacon_draw,
};
