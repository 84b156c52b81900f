/* Exercise 4 in TASKS.md: keep the fraction. */
#include "exercises.h"

void exercise_4(ps_world *world, ps_instance *self) {
    (void)world;
    self->x = (int32_t)(self->x + self->vx);
    self->y = (int32_t)(self->y + self->vy);
}
