/* The faults: two wrong ways to turn a fractional speed into whole pixels. */
#include "walk.h"

#include <math.h>

typedef enum {
    TO_EVEN,  /* the engine's way */
    TRUNCATE, /* x = (int)(x + vx), with no remainder */
    AWAY      /* C's round(): a tie goes away from zero */
} rounding_rule;

static const char *const rule_names[] = {"even", "truncate", "away", NULL};

typedef struct {
    ps_body body;
    rounding_rule rounding;
} rounder;

static int32_t pixels_by(rounding_rule rule, int32_t position, double *remainder, double velocity) {
    const double sum = *remainder + velocity;
    const int32_t pixels =
        ps_round(rule == TRUNCATE ? trunc(position + velocity) - position : round(sum));
    *remainder = rule == TRUNCATE ? 0 : sum - pixels;
    return pixels;
}

static void rounder_end_step(ps_world *world, ps_instance *self) {
    const rounder *me = ps_vars(self);
    if (me->rounding == TO_EVEN) {
        ps_event_inherited(world);
        return;
    }
    const int32_t dx = pixels_by(me->rounding, self->x, &self->cx, self->vx);
    const int32_t dy = pixels_by(me->rounding, self->y, &self->cy, self->vy);
    walk_pixels(world, self, dx, dy, solid_at);
}

static const ps_field rounder_fields[] = {
    PS_CHOICE(rounder, rounding, TRUNCATE, rule_names),
    PS_END_FIELDS,
};

const ps_type rounder_type = {
    .name = "rounder",
    .parent = &ps_body_type,
    .vars_size = sizeof(rounder),
    .fields = rounder_fields,
    .end_step = rounder_end_step,
};
