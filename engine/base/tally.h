/* Adds up memory that several holders may share, counting each block once. */
#ifndef PSI_BASE_TALLY_H
#define PSI_BASE_TALLY_H

#include "base/support.h"

typedef struct {
    const void *block;
    size_t holders;
} psi_tally_entry;

typedef struct {
    size_t bytes;
    bool removing; /* the blocks that come next are being let go of */
    bool failed;   /* memory ran out, so `bytes` may be too low */
    psi_tally_entry *entries;
    size_t count, capacity;
} psi_tally;

/* Notes one more holder of a block, or one fewer. True for its first and its last, when the blocks
 * that it holds in turn must be noted too. NULL counts for nothing. */
bool psi_tally_block(psi_tally *tally, const void *block, size_t size);
void psi_tally_free(psi_tally *tally);

#endif
