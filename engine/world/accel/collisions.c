/* The phase of a frame that runs collision events: each instance's, against those whose boxes it
 * overlaps, oldest first. They come from the pairs while those hold, and else from the grids. */
#include "world/accel/accel.h"
#include "world/order.h"

enum {
    FEWEST_TO_PAIR = 16,
    FRAMES_OF_REST = 16 /* without pairing, after the events have spoilt most of the pairs */
};

/* One instance's turn. It may have many events, so it does the work of psi_run itself. */
typedef struct {
    psi_call call;
    psi_pose pose;
    const psi_kind *met; /* the kind that `handler` is for */
    ps_collision_fn *handler;
} turn;

static bool instances_meet(ps_world *world, psi_slot *a, psi_slot *b) {
    return ps_masks_meet(psi_cached_mask_of(world, a)->mask, a->self.x, a->self.y,
                         psi_cached_mask_of(world, b)->mask, b->self.x, b->self.y);
}

/* With `surely` they are known to meet, and only the pose of `other` is read. */
static PSI_INLINE void offer(ps_world *world, turn *it, psi_slot *other, const psi_kind *kind,
                             bool surely) {
    psi_slot *slot = it->call.slot;
    if (PSI_UNLIKELY(world->any_dead) && !(slot->alive && other->alive)) return;
    if (PSI_UNLIKELY(kind != it->met)) {
        it->call.owner = psi_collision_owner(slot->kind, kind, &it->handler);
        it->met = kind;
    }
    if (!it->call.owner || !(surely || instances_meet(world, slot, other))) return;

    const psi_pose pose = psi_pose_of(other);
    world->accel.grid_changed = false;
    it->call.other = other;
    it->handler(world, &slot->self, &other->self);
    if (PSI_UNLIKELY(world->accel.touched.count)) psi_refile_touched(world);
    /* A query may have filed them elsewhere, even if they are back. And a move that goes nowhere
     * still makes a mover, which a grid of movers must learn of. */
    if (PSI_UNLIKELY(world->accel.grid_changed || psi_grid_has_only_movers(&world->accel.others) ||
                     !psi_keeps_pose(other, &pose) || !psi_keeps_pose(slot, &it->pose))) {
        psi_accel_update(world, other);
        psi_accel_update(world, slot);
        it->pose = psi_pose_of(slot);
    }
}

static void meet_pairs(ps_world *world, turn *it, size_t rank) {
    const psi_pairs *pairs = &world->accel.pairs;
    const psi_neighbour *next, *end;
    psi_pairs_of(pairs, rank, &next, &end);
    for (const psi_neighbour own = pairs->tags.items[rank]; next < end; next++) {
        psi_slot *const *slots = psi_all(world)->items;
        psi_prefetch_neighbours(slots, next);
        offer(world, it, slots[psi_rank_of(*next)],
              world->assets->kinds.items[psi_kind_index(*next)],
              pairs->hold && psi_are_boxes(own, *next));
    }
}

static void meet_in_grids(ps_world *world, turn *it, ps_id newest) {
    const size_t first = world->found.count;
    const ps_rect box = psi_box_of(world, it->call.slot);
    psi_find_others(world, box);
    psi_find_solids(world, box);
    const size_t end = world->found.count;
    for (size_t i = first; i < end; i++) psi_prefetch_slot(world->found.items[i]);
    psi_sort_found(world, first);
    for (size_t i = first; i < end; i++) {
        psi_slot *other = world->found.items[i];
        if (other != it->call.slot && other->self.id <= newest)
            offer(world, it, other, other->kind, false);
    }
    world->found.count = first;
}

void psi_collide(ps_world *world) {
    const psi_list *list = &world->lists[PSI_COLLISION];
    const ps_id newest = ((world->state.serial + 1) << PSI_INDEX_BITS) - 1;
    const size_t count = list->count;
    psi_pairs *pairs = &world->accel.pairs;
    /* A fresh grid is quicker to read, which pays when most instances ask it. */
    if (2 * count > world->lists[PSI_OTHER_LIST].count)
        world->accel.others.state = PSI_GRID_UNBUILT;
    const bool pairing = !world->plain && !pairs->rest && count >= FEWEST_TO_PAIR &&
                         4 * count > psi_all(world)->count;
    pairs->rest -= pairs->rest > 0;
    if (pairing) psi_pairs_find(world);

    turn it = {.call = {.event = PSI_COLLISION, .outer = world->call, .depth = 1}};
    world->call = &it.call;
    for (size_t i = 0, rank = 0; i < count; i++) {
        psi_slot *slot = psi_list_at(list, i);
        if (pairing && i == count / 4 && !pairs->hold) pairs->rest = FRAMES_OF_REST;
        if (!psi_runs(world, slot)) continue;
        psi_prefetch_last_variables(list, i, slot->kind->slot_size);
        if (!it.call.slot || it.call.slot->kind != slot->kind) it.met = NULL;
        it.call.slot = slot;
        it.call.other = NULL;
        it.pose = psi_pose_of(slot);
        if (pairs->hold) {
            while (psi_all(world)->items[rank] != slot) rank++;
            meet_pairs(world, &it, rank);
        } else {
            meet_in_grids(world, &it, newest);
        }
    }
    world->call = it.call.outer;
    pairs->hold = false;
}
