/* Exercise 2 in TASKS.md: stop at a wall. */
#include "exercises.h"

void exercise_2(ps_world *world, ps_instance *self) {
    const int32_t end = self->x + (int32_t)self->vx;
    if (ps_place_meeting(world, self, end, self->y, ps_target_solids())) {
        self->vx = 0;
    } else {
        self->x = end;
    }
}
