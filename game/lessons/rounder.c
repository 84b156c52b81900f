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

static int32_t whole_pixels(rounding_rule rule, int32_t position, double remainder,
                            double velocity) {
    return ps_round(rule == TRUNCATE ? trunc(position + velocity) - position
                                     : round(remainder + velocity));
}

static void rounder_end_step(ps_world *world, ps_instance *self) {
    const rounder *me = ps_vars(self);
    if (me->rounding == TO_EVEN) {
        ps_event_inherited(world);
        return;
    }
    const pixels whole = {whole_pixels(me->rounding, self->x, self->cx, self->vx),
                          whole_pixels(me->rounding, self->y, self->cy, self->vy)};
    ps_report_probe(world, self, PS_PROBE_GATHER, whole.x, whole.y, false);
    self->cx = me->rounding == TRUNCATE ? 0 : self->cx + self->vx - whole.x;
    self->cy = me->rounding == TRUNCATE ? 0 : self->cy + self->vy - whole.y;
    walk_pixels(world, self, whole, solid_at);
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
