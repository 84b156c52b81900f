/* Changes to text that leave it well formed, and so get past a parser to the code behind it. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "pixelstep/base.h"

/* Puts an extreme in place of a number, or repeats or drops a line. Gives the new size, which is at
 * most `room`. */
size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t room, uint64_t *random);

#endif
