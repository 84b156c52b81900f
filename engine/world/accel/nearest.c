#include "world/accel/nearest.h"
#include "world/accel/accel.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 4 }; /* an origin that is further than this from its box is a stray's */
enum { FIRST_RADIUS = 24, FEWEST_CANDIDATES = 128 };

/* Keeping the grids current for a frame costs about as much as looking at everything so often. */
enum { LOOKS_A_FRAME = 16 };

static void mark(psi_nearest_cache *nearest, size_t index, bool strays) {
    while (strays && !nearest->lost && index / 64 >= nearest->strays.count)
        nearest->lost = !PSI_PUSH(nearest->strays, 0, NULL);
    if (index / 64 >= nearest->strays.count) return;
    uint64_t *word = &nearest->strays.items[index / 64];
    if ((*word >> index % 64 & 1) == strays) return;
    *word ^= UINT64_C(1) << index % 64;
    nearest->stray_count = strays ? nearest->stray_count + 1 : nearest->stray_count - 1;
}

void psi_nearest_see_shape(psi_nearest_cache *nearest, const psi_slot *slot, ps_rect box) {
    if (!slot->alive) return; /* its index may be another's by now */
    mark(nearest, psi_index_of(slot->self.id),
         !box.w || !psi_rect_has(psi_rect_grow(box, MARGIN, MARGIN), 0, 0));
}

static psi_slot *slot_at(const ps_world *world, size_t index) {
    return index < world->by_index.count ? world->by_index.items[index] : NULL;
}

/* A stray may have gone, or been given a mask that nothing has asked for since. */
static void review_strays(ps_world *world) {
    psi_nearest_cache *nearest = &world->accel.nearest;
    nearest->reviewed = nearest->frame;
    for (size_t word = 0; word < nearest->strays.count; word++) {
        for (uint64_t bits = nearest->strays.items[word]; bits; bits &= bits - 1) {
            const size_t index = 64 * word + (size_t)psi_lowest_bit(bits);
            psi_slot *slot = slot_at(world, index);
            if (!slot)
                mark(nearest, index, false);
            else if (slot->alive)
                psi_cached_mask_of(world, slot);
        }
    }
}

static bool is_worthwhile(ps_world *world, size_t candidates) {
    psi_nearest_cache *nearest = &world->accel.nearest;
    if (world->plain || !world->call || nearest->lost || candidates < FEWEST_CANDIDATES)
        return false;
    if (nearest->frame != world->state.frame) {
        nearest->demand[1] = nearest->frame == world->state.frame - 1 ? nearest->demand[0] : 0;
        nearest->demand[0] = 0;
        nearest->frame = world->state.frame;
    }
    const size_t enough = LOOKS_A_FRAME * world->living;
    if (nearest->demand[0] < enough) nearest->demand[0] += candidates;
    if (nearest->demand[0] < enough && nearest->demand[1] < enough) return false;
    if (nearest->reviewed != nearest->frame) review_strays(world);
    /* Each search of a grid looks again at all that the event has touched. */
    return 8 * world->accel.touched.count + 2 * nearest->stray_count < candidates;
}

static int64_t consider_strays(const ps_world *world, psi_consider_fn *consider, void *context) {
    const psi_nearest_cache *nearest = &world->accel.nearest;
    for (size_t word = 0, left = nearest->stray_count; left; word++) {
        for (uint64_t bits = nearest->strays.items[word]; bits; bits &= bits - 1, left--) {
            psi_slot *slot = slot_at(world, 64 * word + (size_t)psi_lowest_bit(bits));
            if (slot) consider(context, &slot, 1);
        }
    }
    return consider(context, NULL, 0);
}

bool psi_find_nearest(ps_world *world, psi_ivec place, size_t candidates, psi_consider_fn *consider,
                      void *context) {
    if (!is_worthwhile(world, candidates)) return false;
    const size_t first = world->found.count;
    /* The work is counted in cells and instances. */
    size_t work = 0;
    for (int32_t radius = FIRST_RADIUS;;) {
        const size_t side = (size_t)radius / 16 + 2;
        if (side > candidates / side || (work += side * side) > candidates) return false;
        const ps_rect area =
            psi_rect_grow((ps_rect){place.x, place.y, 1, 1}, radius + MARGIN, radius + MARGIN);
        psi_find_solids(world, area);
        psi_find_others(world, area);
        const size_t count = world->found.count - first;
        if (count) consider(context, world->found.items + first, count);
        world->found.count = first;
        if (world->error.status != PS_OK || world->accel.nearest.lost) return false;
        work += 4 * count;
        const int64_t least = consider_strays(world, consider, context);
        if (least <= (int64_t)radius * radius) return true;
        radius =
            least < (int64_t)9 * radius * radius ? (int32_t)sqrt((double)least) + 1 : 3 * radius;
    }
}

void psi_nearest_free(psi_nearest_cache *nearest) { free(nearest->strays.items); }
