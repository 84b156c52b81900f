/* The faults: a block that takes no notice of bodies, or shoves them on without looking. */
#include "walk.h"

typedef enum { CAREFUL, IGNORE, SHOVE } manner;

static const char *const manner_names[] = {"careful", "ignore", "shove", NULL};

typedef struct {
    ps_block block;
    manner bodies;
} slab;

static void slab_motion(ps_world *world, ps_instance *self) {
    const slab *me = ps_vars(self);
    if (me->bodies == CAREFUL) {
        ps_event_inherited(world);
        return;
    }
    const pixels whole = gather_pixels(world, self);
    self->x += whole.x;
    self->y += whole.y;
    if (me->bodies == IGNORE) return;
    PS_WITH (world, &ps_body_type, body) {
        if (!ps_place_meeting(world, self, self->x, self->y, ps_target_id(body->id))) continue;
        body->x += whole.x;
        body->y += whole.y;
    }
}

static const ps_field slab_fields[] = {
    PS_CHOICE(slab, bodies, IGNORE, manner_names),
    PS_END_FIELDS,
};

const ps_type slab_type = {
    .name = "slab",
    .parent = &ps_block_type,
    .vars_size = sizeof(slab),
    .fields = slab_fields,
    .motion = slab_motion,
};
