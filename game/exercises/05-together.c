/* Exercise 5 in TASKS.md: fractions among walls. */
#include "exercises.h"

void exercise_5(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 3 in place of this call, and go on from there. */
    exercise_3(world, self);
}
