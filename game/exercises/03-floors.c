/* Exercise 3 in TASKS.md: floors and ceilings. */
#include "exercises.h"

void exercise_3(ps_world *world, ps_instance *self) {
    /* Put a copy of your answer to exercise 2 in place of this call, and go on from there. */
    exercise_2(world, self);
}
