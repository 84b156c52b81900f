/* The fault: it looks only at where the whole move would end. */
#include "walk.h"

typedef struct {
    ps_body body;
    bool pixel_steps;
} leaper;

static void leaper_end_step(ps_world *world, ps_instance *self) {
    const leaper *me = ps_vars(self);
    if (me->pixel_steps) {
        ps_event_inherited(world);
        return;
    }
    const int32_t dx = take_pixels(&self->cx, self->vx), dy = take_pixels(&self->cy, self->vy);
    if (dy && !try_place(world, self, self->x, self->y + dy, solid_at)) self->vy = self->cy = 0;
    if (dx && !try_place(world, self, self->x + dx, self->y, solid_at)) self->vx = self->cx = 0;
}

static const ps_field leaper_fields[] = {PS_BOOL(leaper, pixel_steps, false), PS_END_FIELDS};

const ps_type leaper_type = {
    .name = "leaper",
    .parent = &ps_body_type,
    .vars_size = sizeof(leaper),
    .fields = leaper_fields,
    .end_step = leaper_end_step,
};
