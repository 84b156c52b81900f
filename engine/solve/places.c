#include "solve/places.h"

#include <stdlib.h>

/* Grounded places have a queue of their own because the nearest places are often in a fall to
 * nowhere. */
enum { NEAREST, GROUNDED_PLACES, LEAST_TRIED, SUBGOALS, TIMINGS };
enum { PATIENCE = 200 };

static const psi_novelty takes[PSI_QUEUES] = {PSI_NEW_PLACE, PSI_NEW_PLACE, PSI_NEW_PLACE,
                                              PSI_NEW_SUBGOAL, PSI_NEW_TIMING};

/* Each pick sends a place further back, so that a dead end holds a queue up only for a while. */
static double rank_in(size_t queue, const psi_place_reached *place, int32_t picks) {
    switch (queue) {
    case NEAREST: return place->distance + place->cost / 2.0 + 16.0 * picks;
    case GROUNDED_PLACES: return place->distance + place->cost / 2.0 + 6.0 * picks;
    case SUBGOALS: return picks - 2.0 * place->subgoals + place->cost / 400.0;
    case TIMINGS: return place->distance + place->cost / 2.0 + 100.0 * picks;
    default: return picks;
    }
}

static bool comes_before(psi_queued a, psi_queued b) {
    return a.rank != b.rank ? a.rank < b.rank : a.place > b.place;
}

static void sift_up(psi_queued *heap, size_t at) {
    const psi_queued item = heap[at];
    for (; at > 0 && comes_before(item, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static void sift_down(psi_queued *heap, size_t count) {
    const psi_queued item = heap[0];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], item)) break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

psi_place_reached *psi_place_with(const psi_places *places, uint64_t key) {
    const int32_t number = psi_find_key(&places->keys, key);
    return number < 0 ? NULL : &places->all.items[number];
}

bool psi_add_place(psi_places *places, psi_place_reached place, psi_novelty novelty,
                   ps_error *error) {
    if (!PSI_PUSH(places->all, place, error) || !psi_add_key(&places->keys, place.key, error))
        return false;
    if (places->all.count == 1 ||
        (novelty == PSI_NEW_PLACE && place.distance < places->nearest - 8)) {
        places->nearest = place.distance;
        places->picks_since_nearer = 0;
    }
    for (size_t i = 0; i < PSI_QUEUES; i++) {
        psi_queue *queue = &places->queues[i];
        const psi_queued item = {rank_in(i, &place, 0), (int32_t)places->all.count - 1, 0};
        if (takes[i] != novelty || (i == GROUNDED_PLACES && !place.grounded)) continue;
        if (!PSI_PUSH(*queue, item, error)) return false;
        sift_up(queue->items, queue->count - 1);
    }
    return true;
}

psi_place_reached psi_next_place(psi_places *places) {
    static const size_t turns[] = {NEAREST,  GROUNDED_PLACES, LEAST_TRIED,
                                   SUBGOALS, GROUNDED_PLACES, TIMINGS};
    /* The others wander, which makes long routes, so they wait until the straight way is stuck. */
    const bool stuck = ++places->picks_since_nearer > PATIENCE;
    size_t which = turns[places->turn++ % (stuck ? PSI_COUNT(turns) : 2)];
    if (!places->queues[which].count) which = LEAST_TRIED;
    psi_queued *first = places->queues[which].items;
    const psi_place_reached place = places->all.items[first->place];
    first->rank = rank_in(which, &place, ++first->picks);
    sift_down(first, places->queues[which].count);
    return place;
}

void psi_places_free(psi_places *places) {
    for (size_t i = 0; i < PSI_QUEUES; i++) free(places->queues[i].items);
    free(places->all.items);
    psi_keys_free(&places->keys);
}
