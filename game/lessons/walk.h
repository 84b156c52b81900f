/* The least that a mover needs, for the wrong ones to build on. All of it shows in the inspector.
 */
#ifndef LESSONS_WALK_H
#define LESSONS_WALK_H

#include "lessons.h"

typedef struct {
    int32_t x, y;
} pixels;

/* Whether something keeps the instance from going straight to (x, y). */
typedef bool obstacle_fn(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* An obstacle_fn for all that is solid. */
bool solid_at(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* Adds the velocity to the remainders, and takes out the nearest whole pixels. */
pixels gather_pixels(ps_world *world, ps_instance *self);

/* Goes that far along one axis at a stroke. If it is blocked there, the axis loses its speed. */
bool try_move(ps_world *world, ps_instance *self, pixels by, obstacle_fn *blocked);

/* Goes a pixel at a time, vertically first. */
void walk_pixels(ps_world *world, ps_instance *self, pixels by, obstacle_fn *blocked);

#endif
