/* A hash table of addresses, with linear probing. */
#include "base/tally.h"

#include <stdlib.h>

static size_t home_of(const psi_tally *tally, const void *block) {
    return (size_t)psi_mix(0, (uintptr_t)block) & (tally->capacity - 1);
}

static psi_tally_entry *place_of(const psi_tally *tally, const void *block) {
    size_t at = home_of(tally, block);
    while (tally->entries[at].block && tally->entries[at].block != block)
        at = (at + 1) & (tally->capacity - 1);
    return &tally->entries[at];
}

static bool grow(psi_tally *tally) {
    const psi_tally old = *tally;
    const size_t capacity = old.capacity ? 2 * old.capacity : 64;
    psi_tally_entry *entries = psi_alloc(capacity, sizeof *entries, NULL);
    if (!entries) return false;
    tally->entries = entries;
    tally->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].block) *place_of(tally, old.entries[i].block) = old.entries[i];
    free(old.entries);
    return true;
}

/* Later entries move up where the gap would hide them. */
static void vacate(psi_tally *tally, size_t gap) {
    const size_t mask = tally->capacity - 1;
    for (size_t at = (gap + 1) & mask; tally->entries[at].block; at = (at + 1) & mask) {
        if (((at - home_of(tally, tally->entries[at].block)) & mask) < ((at - gap) & mask))
            continue;
        tally->entries[gap] = tally->entries[at];
        gap = at;
    }
    tally->entries[gap] = (psi_tally_entry){0};
    tally->count--;
}

bool psi_tally_block(psi_tally *tally, const void *block, size_t size) {
    if (!block) return false;
    if (!tally->removing && 2 * tally->count >= tally->capacity) tally->failed |= !grow(tally);
    if (tally->failed) return false;
    psi_tally_entry *entry = place_of(tally, block);
    if (tally->removing) {
        if (--entry->holders) return false;
        vacate(tally, (size_t)(entry - tally->entries));
        tally->bytes -= size;
    } else {
        if (entry->holders++) return false;
        entry->block = block;
        tally->count++;
        tally->bytes += size;
    }
    return true;
}

void psi_tally_free(psi_tally *tally) { free(tally->entries); }
