/* The least that a pixel-stepping mover needs, for the wrong movers to build on. */
#ifndef LESSONS_WALK_H
#define LESSONS_WALK_H

#include "lessons.h"

/* Whether something keeps the instance from going straight to (x, y). */
typedef bool obstacle_fn(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* An obstacle_fn for all that is solid. */
bool solid_at(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* Goes to (x, y) unless it is blocked there. */
bool try_place(ps_world *world, ps_instance *self, int32_t x, int32_t y, obstacle_fn *blocked);

/* Goes a pixel at a time, vertically first. A blocked axis loses its velocity. */
void walk_pixels(ps_world *world, ps_instance *self, int32_t dx, int32_t dy, obstacle_fn *blocked);

/* Adds the velocity to the remainder, and takes out the nearest whole number of pixels. */
int32_t take_pixels(double *remainder, double velocity);

#endif
