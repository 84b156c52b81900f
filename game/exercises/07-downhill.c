/* Exercise 7 in TASKS.md: down a slope. */
#include "exercises.h"

void exercise_7(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 6 in place of this call, and go on from there. */
    exercise_6(world, self);
}
