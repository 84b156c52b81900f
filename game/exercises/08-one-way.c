/* Exercise 8 in TASKS.md: one-way platforms. */
#include "exercises.h"

void exercise_8(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 7 in place of this call, and go on from there. */
    exercise_7(world, self);
}
