/* Seeded choices, apart from any world's generator. */
#ifndef TEST_SEEDS_H
#define TEST_SEEDS_H

#include "base/support.h"

#include <stdlib.h>

/* From `low` to `high`, both included. */
static inline int32_t between(uint64_t *seed, int32_t low, int32_t high) {
    return low + (int32_t)(psi_next_random(seed) % (uint64_t)(high - low + 1));
}

/* `usual` times $PIXELSTEP_EFFORT, if that is set. */
static inline uint64_t seed_count(uint64_t usual) {
    const char *text = getenv("PIXELSTEP_EFFORT");
    const uint64_t effort = text ? strtoull(text, NULL, 10) : 1;
    return effort > 1 ? usual * effort : usual;
}

#endif
