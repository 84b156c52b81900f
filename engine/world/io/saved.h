/* A table of saved values, of which NULL is the empty one. Tables and their strings are counted and
 * copied on write, so a snapshot shares them with its world. */
#ifndef PSI_WORLD_IO_SAVED_H
#define PSI_WORLD_IO_SAVED_H

#include "base/tally.h"
#include "pixelstep/save.h"

typedef struct psi_saved psi_saved;

/* Makes `*table` share `from`, letting go of what it had. */
void psi_saved_assign(psi_saved **table, psi_saved *from);

/* After a failure the values are as they were. */
bool psi_saved_set(psi_saved **table, ps_saved_value value, ps_error *error);
/* Each of a list that ends with a NULL name. The list may be NULL. */
bool psi_saved_set_all(psi_saved **table, const ps_saved_value *values, ps_error *error);

/* NULL when there is none. */
const ps_saved_value *psi_saved_find(const psi_saved *table, const char *name);
const ps_saved_value *psi_saved_list(const psi_saved *table);
size_t psi_saved_count(const psi_saved *table);

/* Of a table, it is 0 when that is empty. Neither reads the text, so both are quick. */
uint64_t psi_saved_hash(const psi_saved *table);
uint64_t psi_saved_value_hash(const ps_saved_value *listed);

/* The same, but blind to all about a number except whether it is 0, since it may be a clock. */
uint64_t psi_saved_coarse_hash(const psi_saved *table);

/* The name of a value in which they differ, or NULL. */
const char *psi_saved_difference(const psi_saved *a, const psi_saved *b);

void psi_saved_tally(psi_tally *tally, const psi_saved *table);

#endif
