/* Seeded choices. Each call is a statement of its own wherever order would matter, since C leaves
 * the order of arguments and initialisers open. */
#ifndef TEST_PHYSICS_CHANCE_H
#define TEST_PHYSICS_CHANCE_H

#include "support.h"

typedef struct {
    uint64_t state;
} chance;

/* From `low` to `high`, both included. */
int32_t between(chance *dice, int32_t low, int32_t high);
bool one_in(chance *dice, int32_t count);

/* Within `most` of zero: often whole or a half, where rounding ties, and often neither. */
double any_speed(chance *dice, int32_t most);

/* Up to `most` pixels a side, with its top left in `area`. */
ps_rect any_rect(chance *dice, ps_rect area, int32_t most);

/* A box, a round shape or ragged pixels, up to `most` a side, with its origin anywhere near. */
ps_mask *any_mask(chance *dice, int32_t most);

/* Mostly the defaults of either mover, and now and then each other option. */
ps_move_options any_options(chance *dice);

#endif
