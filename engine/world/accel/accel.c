#include "world/accel/accel.h"

#include <stdlib.h>

enum { TILES_A_FRAME = 256 }; /* about two milliseconds of dilating terrain */

ps_instance *psi_touch(ps_world *world, psi_slot *slot) {
    if (!slot) return NULL;
    if (world->call && !slot->touched) {
        slot->touched = world->accel.dirty = true;
        psi_slot **touched = world->accel.touched.items;
        const size_t last = world->accel.touched.count++;
        const size_t place = slot->solid ? world->accel.touched_solids++ : last;
        if (place != last) touched[last] = touched[place];
        touched[place] = slot;
    }
    return &slot->self;
}

void psi_refile_touched(ps_world *world) {
    psi_list *touched = &world->accel.touched;
    for (size_t i = 0; i < touched->count; i++) {
        touched->items[i]->touched = false;
        psi_accel_update(world, touched->items[i]);
    }
    touched->count = world->accel.touched_solids = 0;
}

void psi_accel_detach(psi_slot *copy) {
    copy->cached_mask = NULL;
    psi_accel_forget_ground(copy);
}

bool psi_accel_reserve(ps_world *world) {
    world->accel.neighbours.of = NULL;
    world->accel.dirty = true;
    return PSI_RESERVE(world->accel.touched, psi_all(world)->count + 1, psi_error_slot(world));
}

void psi_accel_remove(ps_world *world, psi_slot *slot) {
    world->accel.neighbours.of = NULL;
    psi_grid_remove(world, slot);
    psi_sleepers_remove(&world->accel.sleepers, slot);
    world->accel.dirty = true;
}

void psi_accel_change_grid(ps_world *world, psi_slot *slot) {
    psi_accel_remove(world, slot);
    psi_accel_forget_ground(slot);
    world->accel.touched_solids = world->accel.touched.count;
    /* Whichever grid it joins must look at all of its members again. */
    psi_accel_distrust(world);
}

void psi_accel_remove_all(ps_world *world) {
    world->accel.others.state = world->accel.solids.state = PSI_GRID_UNBUILT;
    psi_sleepers_forget(&world->accel.sleepers);
    psi_memo_lose_all_solids(&world->accel.memo);
}

void psi_accel_free(ps_world *world) {
    free(world->accel.touched.items);
    psi_grid_free(&world->accel.others);
    psi_grid_free(&world->accel.solids);
    psi_pairs_free(&world->accel.pairs);
    psi_sleepers_free(&world->accel.sleepers);
    psi_free_masks(&world->accel.masks);
    psi_memo_free(&world->accel.memo);
    psi_contacts_free(&world->accel.contacts);
    psi_nearest_free(&world->accel.nearest);
}

void psi_accel_begin_frame(ps_world *world) {
    world->accel.neighbours.of = NULL;
    psi_sweep_masks(world);
    world->accel.memo.frame++;
    psi_dilations_limit(world->terrain, TILES_A_FRAME + world->living / 64);
}

void psi_accel_distrust(ps_world *world) {
    world->accel.neighbours.of = NULL;
    psi_grid_go_stale(&world->accel.others);
    psi_grid_go_stale(&world->accel.solids);
}

void psi_accel_expect_block(ps_world *world, int32_t pixels) {
    psi_solid_map_want_slack(&world->accel.solids.solid_map, 2 * (pixels + 1));
}
