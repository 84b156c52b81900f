/* A doorway takes the travellers to its destination when one of them presses up in it. */
#include "pixelstep/objects.h"
#include "pixelstep/rooms.h"

static void doorway_meet(ps_world *world, ps_instance *self, ps_instance *other) {
    ps_doorway *me = ps_vars(self);
    me->entered |= other->travels && ps_player_pressed(world, other, "up");
}

/* Not in the collision event, where the doorway at the other end might send them straight back. */
static void doorway_end_step(ps_world *world, ps_instance *self) {
    ps_doorway *me = ps_vars(self);
    if (me->entered) ps_travel(world, me->destination);
    me->entered = false;
}

static const ps_field doorway_fields[] = {
    PS_DEFAULT("w", 16),
    PS_DEFAULT("h", 16),
    PS_ID(ps_doorway, destination),
    PS_END_FIELDS,
};

static const ps_collision_event doorway_collisions[] = {{&ps_body_type, doorway_meet},
                                                        {NULL, NULL}};

const ps_type ps_doorway_type = {
    .name = "doorway",
    .built_in = true,
    .vars_size = sizeof(ps_doorway),
    .fields = doorway_fields,
    .collisions = doorway_collisions,
    .end_step = doorway_end_step,
};
