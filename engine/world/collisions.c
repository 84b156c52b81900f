/* The phase of a frame that runs collision events. */
#include "world/world.h"

static bool instances_meet(ps_world *world, psi_slot *a, psi_slot *b) {
    return ps_masks_meet(psi_shape_of(world, a)->mask, a->self.x, a->self.y,
                         psi_shape_of(world, b)->mask, b->self.x, b->self.y);
}

/* There may be many events for one instance, so it does the work of psi_run itself. */
static void collide_one(ps_world *world, psi_slot *slot, ps_id newest) {
    const size_t first = world->found.count;
    const ps_rect box = psi_box_of(world, slot);
    psi_grid_gather(world, false, box);
    psi_grid_gather(world, true, box);
    const size_t end = world->found.count;
    for (size_t i = first; i < end; i++) psi_prefetch_slot(world->found.items[i]);
    psi_sort_found(world, first);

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
    world->found.count = first;
}

void psi_collide(ps_world *world) {
    const psi_list *list = &world->lists[PSI_COLLISION];
    const ps_id newest = ((world->state.serial + 1) << PSI_INDEX_BITS) - 1;
    /* A fresh grid is quicker to read, which pays when most instances ask it. */
    if (2 * list->count > world->lists[PSI_OTHER_LIST].count)
        world->grids[0].state = PSI_GRID_UNBUILT;
    for (size_t i = 0, count = list->count; i < count; i++) {
        psi_slot *slot = psi_list_at(list, i);
        if (slot->alive) collide_one(world, slot, newest);
    }
}
