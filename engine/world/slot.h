/* The memory of one instance: the engine's own part, then the public part, then its variables.
 * Only `kind`, `shape` and the marked flags are caches; the rest is state. */
#ifndef PSI_SLOT_H
#define PSI_SLOT_H

#include "physics/field.h"
#include "pixelstep/world.h"

typedef struct psi_kind psi_kind;
typedef struct psi_shape psi_shape;

typedef struct psi_slot {
    int32_t alarms[PS_ALARMS];
    uint32_t carried_frame, carrier; /* scratch: when a block last carried it, and its index */
    int32_t name;                    /* in the assets' names, or -1 */
    int32_t placement;               /* what made it, counted over all rooms, or -1 */

    /* A frame reads from here on. */
    const psi_kind *kind;
    psi_shape *shape;
    psi_footing footing; /* cache: while it holds, a walk needs no look-up */
    uint32_t edition;    /* cache: of the fields, when it was found */
    uint32_t entry;      /* cache: where it is in its grid, or 0 */
    int8_t facing;       /* the sign of xscale at its last move */
    bool alive;
    bool moves;      /* blocks carry and push it */
    bool pinned;     /* crushed and still inside: it stays put */
    uint8_t layers;  /* cache: those of the footing */
    bool lent;       /* cache: the running event may hold a pointer to it */
    uint8_t contact; /* scratch: how it lies against a solid that is moving */
    bool looped;     /* scratch: its animation has just ended */
    ps_instance self;
} psi_slot;

static inline psi_slot *psi_slot_of(const ps_instance *instance) {
    return (psi_slot *)((const char *)instance - offsetof(psi_slot, self));
}

/* Slots start on cache lines, and so an instance's velocity, its position and the first of its own
 * variables are on one line. With many instances, that is all that two passes of a frame fetch. */
enum { PSI_CACHE_LINE = 64, PSI_LOOK_AHEAD = 16 };

/* Enough to know where it is and what shape it has. */
static inline void psi_prefetch_slot(const psi_slot *slot) {
    __builtin_prefetch(&slot->kind);
    __builtin_prefetch(&slot->self.angle);
    __builtin_prefetch(&slot->self.x);
}

/* An id is a serial number above an index, so ids sort by age. It is exact in a double. */
enum { PSI_INDEX_BITS = 20 };
#define PSI_MAX_SERIAL (UINT64_C(1) << 33)

static inline uint32_t psi_index_of(ps_id id) { return id & ((1U << PSI_INDEX_BITS) - 1); }
static inline uint64_t psi_serial_of(ps_id id) { return id >> PSI_INDEX_BITS; }

#endif
