/* Exercise 10 in TASKS.md: push and crush. */
#include "exercises.h"

void exercise_10(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 9 in place of this call, and go on from there. */
    exercise_9(world, self);
}
