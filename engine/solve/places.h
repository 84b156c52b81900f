/* The places that a search has reached, and which to go on from next. No one order suits every
 * level, so several queues take turns. */
#ifndef PSI_SOLVE_PLACES_H
#define PSI_SOLVE_PLACES_H

#include "solve/keys.h"
#include "solve/search.h"

typedef struct {
    uint64_t key;
    int32_t node;
    int32_t cost; /* of the way here, in frames, with some more for each key pressed */
    int32_t subgoals;
    double distance;
    bool grounded;
} psi_place_reached;

typedef struct {
    double rank; /* least first */
    int32_t place, picks;
} psi_queued;

typedef PSI_ARRAY(psi_queued) psi_queue;

enum { PSI_QUEUES = 5 };

typedef struct {
    PSI_ARRAY(psi_place_reached) all;
    psi_keys keys; /* they number `all` */
    size_t turn, picks_since_nearer;
    double nearest;
    psi_queue queues[PSI_QUEUES];
} psi_places;

/* NULL when it has not been reached. */
psi_place_reached *psi_place_with(const psi_places *places, uint64_t key);

/* With PSI_NOVELTIES it is only noted as reached, and joins no queue. */
bool psi_add_place(psi_places *places, psi_place_reached place, psi_novelty novelty,
                   ps_error *error);

/* There must be one that was added as PSI_NEW_PLACE. */
psi_place_reached psi_next_place(psi_places *places);

void psi_places_free(psi_places *places);

#endif
