/* Exercise 9 in TASKS.md: ride a lift. */
#include "exercises.h"

void exercise_9(ps_world *world, ps_instance *self) {
    (void)self;
    ps_instance *lift = ps_first(world, &lift_type);
    lift->x += (int32_t)lift->vx;
    lift->y += (int32_t)lift->vy;
}
