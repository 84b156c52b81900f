/* The `hash` of the ball's type and of the runner's. */
#ifndef PSI_OBJECTS_MEMORY_H
#define PSI_OBJECTS_MEMORY_H

#include "pixelstep/rolling.h"

uint64_t psi_hash_ball(const ps_instance *self);
uint64_t psi_hash_runner(const ps_instance *self);

#endif
