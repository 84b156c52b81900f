/* Exercise 6 in TASKS.md: up a slope. */
#include "exercises.h"

void exercise_6(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 5 in place of this call, and go on from there. */
    exercise_5(world, self);
}
