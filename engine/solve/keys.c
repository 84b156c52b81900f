#include "solve/keys.h"

#include <stdlib.h>

static int32_t *entry_for(const psi_keys *keys, uint64_t key) {
    for (uint64_t at = key;; at++) {
        int32_t *entry = &keys->table[at & (keys->table_size - 1)];
        if (!*entry || keys->list.items[*entry - 1] == key) return entry;
    }
}

int32_t psi_find_key(const psi_keys *keys, uint64_t key) {
    return keys->table ? *entry_for(keys, key) - 1 : -1;
}

static bool make_room(psi_keys *keys, ps_error *error) {
    if (keys->table && 2 * keys->list.count < keys->table_size) return true;
    free(keys->table);
    keys->table_size = keys->table_size ? 2 * keys->table_size : 1024;
    keys->table = psi_alloc(keys->table_size, sizeof *keys->table, error);
    for (size_t i = 0; keys->table && i < keys->list.count; i++)
        *entry_for(keys, keys->list.items[i]) = (int32_t)i + 1;
    return keys->table != NULL;
}

bool psi_add_key(psi_keys *keys, uint64_t key, ps_error *error) {
    if (!make_room(keys, error) || !PSI_PUSH(keys->list, key, error)) return false;
    *entry_for(keys, key) = (int32_t)keys->list.count;
    return true;
}

void psi_keys_free(psi_keys *keys) {
    free(keys->list.items);
    free(keys->table);
    *keys = (psi_keys){0};
}
