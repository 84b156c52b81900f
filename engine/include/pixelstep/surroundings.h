/* Cheap ways to learn that nothing is round an instance, or that nothing there has changed, so that
 * it can sleep. What counts is all that could stop it within `reach` pixels of its bounding box:
 * terrain and solid instances on its layers, one-way ones included. */
#ifndef PIXELSTEP_SURROUNDINGS_H
#define PIXELSTEP_SURROUNDINGS_H

#include "world.h"

/* Whether nothing that could stop an instance is within `reach` of its bounding box. A solid
 * instance counts by its bounding box. */
PS_API bool ps_has_room(ps_world *world, const ps_instance *self, int32_t reach);

/* A hash of what could stop an instance within `reach`, and of its own mask, never 0. Instances
 * count by where they are from it, so riding a block does not change it. It is worked out again
 * only when something has happened nearby, so asking in every frame costs little. The value may
 * differ between releases: only compare it. */
PS_API uint64_t ps_surroundings(ps_world *world, const ps_instance *self, int32_t reach);

/* ps_get for reading, which costs less, as the engine need not look for changes afterwards. */
PS_API const ps_instance *ps_peek(const ps_world *world, ps_id id);

#endif
