/* Exercise 1 in TASKS.md: move by your speed. */
#include "exercises.h"

void exercise_1(ps_world *world, ps_instance *self) {
    (void)world;
    self->x += (int32_t)self->vx;
}
