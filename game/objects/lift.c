/* A one-way platform on a track. The built-in block moves it: a map gives vx, vy and travel. */
#include "../game.h"

typedef struct {
    ps_block block;
    int32_t from_x, from_y, to_x, to_y;
} lift;

static void lift_create(ps_world *world, ps_instance *self) {
    (void)world;
    lift *me = ps_vars(self);
    me->from_x = self->x;
    me->from_y = self->y;
    me->to_x = ps_round(self->x + self->vx * me->block.travel);
    me->to_y = ps_round(self->y + self->vy * me->block.travel);
}

static void lift_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const lift *me = ps_vars(self);
    for (int32_t step = 0; step <= 16; step++) {
        const int32_t x = ps_round(me->from_x + (me->to_x - me->from_x) * (step / 16.0));
        const int32_t y = ps_round(me->from_y + (me->to_y - me->from_y) * (step / 16.0)) - 3;
        const int32_t r = step % 16 ? 1 : 2;
        ps_draw_rect(canvas, (ps_rect){x - r, y - r + 1, 2 * r, 2 * r}, INK);
        ps_draw_rect(canvas, (ps_rect){x - r, y - r, 2 * r, 2 * r}, MIST);
    }
    ps_draw_self(world, self, canvas);
}

static const ps_field lift_fields[] = {
    PS_DEFAULT("oneway", true), PS_DEFAULT("rest", 40),  PS_DEFAULT("depth", 5),
    PS_INT(lift, from_x, 0),    PS_INT(lift, from_y, 0), PS_INT(lift, to_x, 0),
    PS_INT(lift, to_y, 0),      PS_END_FIELDS,
};

const ps_type lift_type = {
    .name = "lift",
    .parent = &ps_block_type,
    .vars_size = sizeof(lift),
    .fields = lift_fields,
    .sprite = "lift",
    .mask = "lift",
    .create = lift_create,
    .draw = lift_draw,
};
