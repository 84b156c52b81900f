/* The phase of a frame that runs collision events. */
#include "world/world.h"

enum { MANY = 8192 }; /* instances, below which the grid stays in the nearer caches */

static bool instances_meet(ps_world *world, psi_slot *a, psi_slot *b) {
    return ps_masks_meet(psi_shape_of(world, a)->mask, a->self.x, a->self.y,
                         psi_shape_of(world, b)->mask, b->self.x, b->self.y);
}

/* Pushes what an instance's box meets onto world->found, and starts each on its way from memory. */
static void find_neighbours(ps_world *world, psi_slot *slot) {
    const size_t first = world->found.count;
    const ps_rect box = psi_box_of(world, slot);
    psi_grid_gather(world, false, box);
    psi_grid_gather(world, true, box);
    for (size_t i = first; i < world->found.count; i++) psi_prefetch_slot(world->found.items[i]);
}

/* There may be many events for one instance, so it does the work of psi_run itself. */
static void run_events(ps_world *world, psi_slot *slot, size_t first, size_t end, ps_id newest) {
    psi_call call = {.slot = slot, .event = PSI_COLLISION, .outer = world->call, .depth = 1};
    const psi_kind *met = NULL;
    ps_collision_fn *handler = NULL;
    world->call = &call;
    for (size_t i = first; i < end && slot->alive; i++) {
        psi_slot *other = call.other = world->found.items[i];
        if (other == slot || !other->alive || other->self.id > newest) continue;
        if (other->kind != met) call.owner = psi_collision_owner(slot->kind, other->kind, &handler);
        met = other->kind;
        /* An earlier handler may have moved either of them. */
        if (!call.owner || !instances_meet(world, slot, other)) continue;
        handler(world, &slot->self, psi_lend(world, other));
        psi_take_back_lent(world);
    }
    psi_grid_update(world, slot);
    world->call = call.outer;
}

static uint64_t changes(const ps_world *world) {
    return world->grids[0].changes + world->grids[1].changes;
}

/* Each instance's neighbours are found one turn early, so that they have come from memory by the
 * time that they are wanted. If an event has moved anything since, they are found again. */
void psi_collide(ps_world *world) {
    const psi_list *list = &world->lists[PSI_COLLISION];
    const ps_id newest = ((world->state.serial + 1) << PSI_INDEX_BITS) - 1;
    /* A fresh grid is quicker to read, which pays when most instances ask it. */
    if (2 * list->count > world->lists[PSI_OTHER_LIST].count)
        world->grids[0].state = PSI_GRID_UNBUILT;
    const size_t first = world->found.count, count = list->count;
    bool found_early = false;
    for (size_t i = 0; i < count; i++) {
        psi_slot *slot = psi_list_at(list, i);
        if (!found_early) {
            world->found.count = first;
            if (slot->alive) find_neighbours(world, slot);
        }
        psi_sort_found(world, first);
        const size_t end = world->found.count;
        if (count > MANY && i + 3 < count) {
            psi_grid_prefetch(&world->grids[0], psi_box_of(world, list->items[i + 3]), false);
            psi_grid_prefetch(&world->grids[0], psi_box_of(world, list->items[i + 2]), true);
        }
        if (i + 1 < count && list->items[i + 1]->alive) find_neighbours(world, list->items[i + 1]);
        const uint64_t before = changes(world);
        run_events(world, slot, first, end, newest);
        found_early = changes(world) == before;
        const size_t early = world->found.count - end;
        for (size_t j = 0; j < early; j++)
            world->found.items[first + j] = world->found.items[end + j];
        world->found.count = first + early;
    }
    world->found.count = first;
}
