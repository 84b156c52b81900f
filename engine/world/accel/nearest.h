/* Finds the nearest origin by searching the grids in ever larger squares. They hold boxes, so the
 * few instances whose origin is not by their box, the strays, are listed here. */
#ifndef PSI_WORLD_ACCEL_NEAREST_H
#define PSI_WORLD_ACCEL_NEAREST_H

#include "assets/slot.h"
#include "physics/local.h"

typedef struct {
    PSI_ARRAY(uint64_t) strays; /* a bit for each index; it may outlast its instance */
    size_t stray_count;
    bool lost;        /* memory ran out, so `strays` is not whole */
    int64_t frame;    /* of the last search */
    int64_t reviewed; /* the frame in which the strays were last looked over */
    size_t demand[2]; /* the candidates of all searches in that frame, and in the one before */
} psi_nearest_cache;

/* Takes some instances into account, and gives the least squared distance so far. */
typedef int64_t psi_consider_fn(void *context, psi_slot *const *slots, size_t count);

/* Shows `consider` all the instances that could be as near to a place as the nearest that it wants,
 * of which there are `candidates` at most. False when it is cheaper to look at each of those. */
bool psi_find_nearest(ps_world *world, psi_ivec place, size_t candidates, psi_consider_fn *consider,
                      void *context);

/* An instance has this box now, measured from its origin. */
void psi_nearest_see_shape(psi_nearest_cache *nearest, const psi_slot *slot, ps_rect box);

void psi_nearest_free(psi_nearest_cache *nearest);

#endif
