/* The fault: this ball reverses whichever axis was blocked, as if nothing were ever sloped. */
#include "lessons.h"

typedef struct {
    ps_ball ball;
    bool normals;
} flipper;

static void flipper_end_step(ps_world *world, ps_instance *self) {
    const flipper *me = ps_vars(self);
    if (me->normals) {
        ps_event_inherited(world);
        return;
    }
    /* Gravity's last pull is left out, or the ball would never come to rest. */
    const ps_vec before = {self->vx, ps_approach(self->vy, 0, me->ball.body.gravity)};
    const ps_moved moved = ps_move(world, self);
    if (moved.hit_wall) self->vx = 0 - before.x * me->ball.restitution;
    if (moved.hit_ceiling || (moved.grounded && self->vy == 0 && before.y > 0))
        self->vy = 0 - before.y * me->ball.restitution;
}

static const ps_field flipper_fields[] = {PS_BOOL(flipper, normals, false), PS_END_FIELDS};

const ps_type flipper_type = {
    .name = "flipper",
    .parent = &ps_ball_type,
    .vars_size = sizeof(flipper),
    .fields = flipper_fields,
    .end_step = flipper_end_step,
};
