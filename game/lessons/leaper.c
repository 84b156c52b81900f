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
    const pixels whole = gather_pixels(world, self);
    if (whole.y) try_move(world, self, (pixels){0, whole.y}, solid_at);
    if (whole.x) try_move(world, self, (pixels){whole.x, 0}, solid_at);
}

static const ps_field leaper_fields[] = {PS_BOOL(leaper, pixel_steps, false), PS_END_FIELDS};

const ps_type leaper_type = {
    .name = "leaper",
    .parent = &ps_body_type,
    .vars_size = sizeof(leaper),
    .fields = leaper_fields,
    .end_step = leaper_end_step,
};
