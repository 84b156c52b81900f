/* Numbers well-mixed keys from 0, in the order that they are added, to index an array. */
#ifndef PSI_SOLVE_KEYS_H
#define PSI_SOLVE_KEYS_H

#include "base/support.h"

typedef struct {
    PSI_ARRAY(uint64_t) list;
    int32_t *table; /* of numbers, plus one */
    size_t table_size;
} psi_keys;

/* -1 when it has not been added. */
int32_t psi_find_key(const psi_keys *keys, uint64_t key);
/* The key must be new. */
bool psi_add_key(psi_keys *keys, uint64_t key, ps_error *error);
void psi_keys_free(psi_keys *keys);

#endif
