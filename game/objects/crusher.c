/* A solid that waits, trembles, drops to the floor and climbs back. Whoever is under it gets the
 * crush event. A map staggers a row of them with `clock`. */
#include "../game.h"

enum { TREMBLE = 45, DROP = 70, CLIMB = 110, CYCLE = 180 };

typedef struct {
    int32_t clock, top, bottom;
} crusher;

static void crusher_create(ps_world *world, ps_instance *self) {
    crusher *me = ps_vars(self);
    me->top = self->y;
    ps_move_contact_solid(world, self, 270, 256);
    me->bottom = self->y;
    self->y = me->top;
}

static void crusher_motion(ps_world *world, ps_instance *self) {
    crusher *me = ps_vars(self);
    me->clock = me->clock % CYCLE + 1;
    const bool dropping = me->clock >= DROP && me->clock < CLIMB;
    self->vy = ps_approach(self->y, dropping ? me->bottom : me->top, dropping ? 6 : 1) - self->y;
    self->image_index = me->clock >= TREMBLE && me->clock < CLIMB;
    if (self->vy == 0) return;
    ps_move_block(world, self);
    if (self->y != me->bottom || !dillo_is_near(world, self)) return;
    ps_play_sound(world, "slam");
    for (int32_t side = -16; side <= 16; side += 32) burst_at(world, DUST, self->x + side, self->y);
}

static void crusher_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const crusher *me = ps_vars(self);
    const ps_rect rod = {self->x - 4, me->top - 32, 8, self->y - me->top};
    ps_draw_rect(canvas, rod, INK);
    ps_draw_rect(canvas, (ps_rect){rod.x + 1, rod.y, 6, rod.h}, SLATE);
    ps_draw_rect(canvas, (ps_rect){rod.x + 2, rod.y, 2, rod.h}, MIST);
    const int32_t shake = me->clock >= TREMBLE && me->clock < DROP ? sway(world, 1, 90, 0) : 0;
    ps_draw_sprite(canvas, self->sprite, (int32_t)self->image_index, self->x + shake, self->y,
                   NULL);
}

static const ps_field crusher_fields[] = {
    PS_INT(crusher, clock, 0),
    PS_INT(crusher, top, 0),
    PS_INT(crusher, bottom, 0),
    PS_END_FIELDS,
};

const ps_type crusher_type = {
    .name = "crusher",
    .vars_size = sizeof(crusher),
    .fields = crusher_fields,
    .sprite = "crusher",
    .solid = true,
    .create = crusher_create,
    .motion = crusher_motion,
    .draw = crusher_draw,
};
