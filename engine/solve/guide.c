#include "solve/guide.h"

#include <math.h>
#include <stdlib.h>

enum { CELL = 20, REACH = 2 };

typedef struct {
    uint64_t stage;
    psi_ivec at;
} footprint;

static footprint footprint_of(const psi_guide *guide, const psi_observation *seen) {
    return (footprint){guide->by_subgoals ? seen->subgoal_stage : seen->stage, seen->at};
}

static uint64_t key_near(footprint print, int32_t dx, int32_t dy) {
    return psi_mix_cell(print.stage, (psi_ivec){print.at.x + dx * CELL, print.at.y + dy * CELL},
                        CELL);
}

/* From the end backwards. Where the route crosses itself, the later visit is the nearer. */
static bool measure(psi_guide *guide, const footprint *prints, size_t count, ps_error *error) {
    double left = 0;
    for (size_t i = count; i-- > 0;) {
        const footprint here = prints[i], next = prints[i + 1 < count ? i + 1 : i];
        const double stride =
            fabs((double)here.at.x - next.at.x) + fabs((double)here.at.y - next.at.y) / 2;
        left += here.stage != next.stage || stride > CELL ? 4 * CELL : stride;
        const psi_place_reached cell = {key_near(here, 0, 0), .distance = left};
        const psi_place_reached *known = psi_place_with(&guide->cells, cell.key);
        if (known && known->distance + CELL < left) left = known->distance + CELL;
        if (!known && !psi_add_place(&guide->cells, cell, PSI_NOVELTIES, error)) return false;
    }
    return true;
}

bool psi_make_guide(psi_guide *guide, psi_search *search, ps_world *world, const psi_hero *hero) {
    const size_t count = search->route.count + 1;
    footprint *prints = psi_alloc(count, sizeof *prints, &search->error);
    bool ok = prints != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !i || psi_search_step(search, world, search->route.items[i - 1]);
        const psi_observation seen = psi_observe(search, world, hero);
        prints[i] = footprint_of(guide, &seen);
    }
    ok = ok && measure(guide, prints, count, &search->error);
    free(prints);
    return ok;
}

void psi_apply_guide(const psi_guide *guide, psi_observation *seen) {
    const footprint print = footprint_of(guide, seen);
    double least = HUGE_VAL;
    seen->distance = HUGE_VAL;
    for (int32_t dy = -REACH; dy <= REACH; dy++) {
        for (int32_t dx = -REACH; dx <= REACH; dx++) {
            const psi_place_reached *cell = psi_place_with(&guide->cells, key_near(print, dx, dy));
            if (!cell) continue;
            const double distance = cell->distance + CELL * (1.5 * psi_abs(dx) + psi_abs(dy));
            if (distance < seen->distance) seen->distance = distance;
            if (!dx || cell->distance >= least) continue;
            least = cell->distance;
            seen->towards = psi_sign(dx);
        }
    }
    seen->in_bounds = seen->distance < HUGE_VAL;
    if (guide->by_subgoals) seen->keys[PSI_NEW_PLACE] ^= seen->subgoal_stage;
    if (!seen->in_bounds) seen->distance = 0;
}
