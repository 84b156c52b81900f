/* Keeps each answer of ps_surroundings until something happens near it. A terrain edit, or a solid
 * that moves, changes, appears or goes, stamps the cells that it covers with the time. An answer is
 * good while no cell under it has a later stamp. None of this exists until the first question. */
#ifndef PSI_WORLD_ACCEL_SLEEPERS_H
#define PSI_WORLD_ACCEL_SLEEPERS_H

#include "assets/slot.h"

/* How an instance lay, and what it met or stopped. */
typedef struct {
    const psi_cached_mask *shape; /* NULL for none */
    int32_t x, y;
    uint32_t layers;
    int32_t extra; /* the reach of a question, or whether a solid is one-way */
} psi_placing;

typedef struct {
    uint32_t left, top, columns, rows;
} psi_cells;

typedef struct {
    psi_placing asked;
    psi_cells cells;
    uint64_t answer, time;
    psi_placing solid; /* for a solid instance, as it was last seen */
    ps_rect solid_box;
} psi_sleeper;

typedef struct {
    PSI_ARRAY(psi_sleeper) by_index;
    uint64_t time;    /* the number of things that have happened */
    uint64_t *stamps; /* NULL while nothing is kept */
} psi_sleepers;

static inline psi_placing psi_placing_of(const psi_slot *slot, int32_t extra) {
    const ps_instance *self = &slot->self;
    return (psi_placing){slot->cached_mask, self->x, self->y, self->move.layers, extra};
}

static inline bool psi_same_placing(psi_placing a, psi_placing b) {
    return a.shape == b.shape && a.x == b.x && a.y == b.y && a.layers == b.layers &&
           a.extra == b.extra;
}

/* The answer for an instance and a reach: one that was kept, or else from `ask`. */
typedef uint64_t psi_ask_fn(ps_world *world, psi_slot *slot, ps_rect area);
uint64_t psi_sleepers_ask(ps_world *world, psi_slot *slot, int32_t reach, psi_ask_fn *ask);

void psi_sleepers_see_edit(psi_sleepers *sleepers, ps_rect area);
/* The solid grid is looking at one of its members. */
void psi_sleepers_see_solid(ps_world *world, psi_slot *slot);
void psi_sleepers_remove(psi_sleepers *sleepers, const psi_slot *slot);
/* Every answer is void, as when instances are replaced or shapes freed. */
void psi_sleepers_forget(psi_sleepers *sleepers);
void psi_sleepers_free(psi_sleepers *sleepers);

#endif
