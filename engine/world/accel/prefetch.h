/* What each pass over a list of instances will read soon. In a crowd the passes mostly wait for
 * memory, so they ask for it some slots ahead. Nothing here changes a result. */
#ifndef PSI_WORLD_ACCEL_PREFETCH_H
#define PSI_WORLD_ACCEL_PREFETCH_H

#include "assets/slot.h"

enum {
    PSI_LOOK_AHEAD = 16,
    PSI_FAR_AHEAD = 2 * PSI_LOOK_AHEAD, /* for passes that do little with each instance */
    PSI_FEW_INSTANCES = 256             /* so many stay in the processor's cache anyway */
};

static inline void psi_prefetch_pose(const psi_slot *slot) { __builtin_prefetch(&slot->self.x); }

/* Enough to know where it is and what shape it has. */
static inline void psi_prefetch_slot(const psi_slot *slot) {
    __builtin_prefetch(&slot->kind);
    __builtin_prefetch(&slot->cached_mask);
    psi_prefetch_pose(slot);
}

/* An item of a list that is being read forwards. */
static inline psi_slot *psi_list_at(const psi_list *list, size_t i) {
    if (i + PSI_LOOK_AHEAD < list->count) psi_prefetch_slot(list->items[i + PSI_LOOK_AHEAD]);
    return list->items[i];
}

/* The same for a pass that goes backwards and reads only positions. */
static inline psi_slot *psi_position_at(psi_slot *const *slots, size_t i) {
    if (i >= PSI_FEW_INSTANCES) __builtin_prefetch(&slots[i - PSI_FAR_AHEAD]->self.x);
    return slots[i];
}

/* How many of a phase's events may be preceded by psi_prefetch_for_event. */
static inline size_t psi_prefetched_events(size_t count) {
    return count > PSI_FEW_INSTANCES ? count - PSI_FAR_AHEAD : 0;
}

/* An event that `moves` reads the whole slot, and its place in a walk table to either side. */
static inline void psi_prefetch_for_event(psi_slot *const *slots, bool moves) {
    if (!moves) {
        __builtin_prefetch(&slots[PSI_FAR_AHEAD]->self.vx);
        return;
    }
    const psi_slot *later = slots[3 * PSI_LOOK_AHEAD / 2], *soon = slots[PSI_LOOK_AHEAD / 2];
    __builtin_prefetch(&later->cached_mask);
    __builtin_prefetch(&later->self.move.climb);
    __builtin_prefetch(&later->self.vx);
    psi_prefetch_pose(later);
    __builtin_prefetch(soon->cached_mask);
    if (!soon->walk_cursor.walk) return;
    __builtin_prefetch(soon->walk_cursor.walk - PSI_MARGIN / 2);
    __builtin_prefetch(soon->walk_cursor.walk + PSI_MARGIN / 2);
}

/* A collision handler mostly writes to the variables that its own type added last. */
static inline void psi_prefetch_last_variables(const psi_list *list, size_t i, size_t slot_size) {
    if (i + PSI_LOOK_AHEAD < list->count)
        __builtin_prefetch((char *)list->items[i + PSI_LOOK_AHEAD] + slot_size - PSI_SLOT_OFFSET -
                           1);
}

/* The start of any block of memory. */
static inline void psi_prefetch_bytes(const void *start, size_t size) {
    enum { MOST = 8 * PSI_CACHE_LINE };
    const size_t reach = size + (uintptr_t)start % PSI_CACHE_LINE;
    for (size_t at = 0; at < reach && at < MOST; at += PSI_CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

#endif
