/* The one way in to a world's caches. Each function says what has happened or what is wanted,
 * and works out for itself which cache that concerns. Also here, by way of the includes:
 * psi_cached_mask_of and psi_box_of, psi_terrain_normal, psi_find_nearest, and the prefetching
 * readers of lists. */
#ifndef PSI_WORLD_ACCEL_ACCEL_H
#define PSI_WORLD_ACCEL_ACCEL_H

#include "world/accel/prefetch.h"
#include "world/world.h"

/* ---- Instances */

static inline psi_grid *psi_grid_for(ps_world *world, bool solid) {
    return solid ? &world->accel.solids : &world->accel.others;
}

/* An instance is new, or has had an event. */
static inline void psi_accel_update(ps_world *world, psi_slot *slot) {
    psi_grid *grid = psi_grid_for(world, slot->solid);
    if (slot != world->accel.neighbours.of) world->accel.neighbours.of = NULL;
    if (grid->state == PSI_GRID_CURRENT) psi_grid_refile(world, grid, slot);
    if (world->accel.pairs.hold) psi_pairs_check(world, slot);
}

/* The engine has moved an instance by some means other than a walk. */
static inline void psi_note_place(psi_slot *slot) {
    slot->walk_cursor = (psi_walk_cursor){NULL, slot->self.x, slot->self.y};
}

/* Where the engine last left it. */
static inline psi_ivec psi_last_place(const psi_slot *slot) {
    return (psi_ivec){slot->walk_cursor.x, slot->walk_cursor.y};
}

/* Whether its bounding box is not the one that it had at its last move. */
static inline bool psi_has_new_box(ps_world *world, psi_slot *slot) {
    const psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    if (slot->remasked) slot->remasked = !psi_same_rect(shape->box, psi_cold_of(slot)->last_box);
    return slot->remasked;
}

/* How the engine moves an instance whose own event is not running. */
static inline void psi_set_position(ps_world *world, psi_slot *slot, int32_t x, int32_t y) {
    slot->self.x = x;
    slot->self.y = y;
    psi_note_place(slot);
    psi_accel_update(world, slot);
}

/* The pointer that game code is given, through which it may move the instance. Takes NULL. */
ps_instance *psi_touch(ps_world *world, psi_slot *slot);
/* Its next move must not rely on what its last one found. */
static inline void psi_accel_forget_ground(psi_slot *slot) { slot->walk_cursor.walk = NULL; }
/* Clears the caches in a copy of a slot that is to outlive its world. */
void psi_accel_detach(psi_slot *copy);
/* Before an instance is added. False, with the world's error set, when memory runs out. */
bool psi_accel_reserve(ps_world *world);
void psi_accel_remove(ps_world *world, psi_slot *slot);
/* An instance is about to change from solid to not, or back. */
void psi_accel_change_grid(ps_world *world, psi_slot *slot);
void psi_accel_remove_all(ps_world *world);
void psi_accel_free(ps_world *world);

/* ---- The frame */

void psi_accel_begin_frame(ps_world *world);
/* Code outside any event has run, and may have moved anything. */
void psi_accel_distrust(ps_world *world);
/* No event is running any more, so the pointers that were given out have expired. */
void psi_refile_touched(ps_world *world);

/* A phase runs `count` events. Most leave the caches clean, and need nothing done between them:
 * call begin_events, run events until the caches are dirty, and call end_events with the last. */
static inline void psi_accel_begin_phase(ps_world *world, size_t count) {
    /* When most instances run, looking at all of them later is no dearer, and may not be needed. */
    if (2 * count > world->lists[PSI_OTHER_LIST].count) psi_grid_go_stale(&world->accel.others);
}
static inline void psi_accel_begin_events(ps_world *world, bool any_solid) {
    world->accel.dirty =
        world->any_dead || any_solid || world->accel.others.state == PSI_GRID_CURRENT;
}
static inline bool psi_accel_is_dirty(const ps_world *world) { return world->accel.dirty; }
static inline void psi_accel_end_events(ps_world *world, psi_slot *last) {
    psi_accel_update(world, last);
    if (world->accel.touched.count) psi_refile_touched(world);
    world->accel.dirty = true;
}

/* Takes a blocking body and all that rides it so many pixels down, if nothing is in their way. */
bool psi_accel_fall(ps_world *world, psi_slot *bottom, int32_t pixels);

/* Takes a body one pixel with the solid that carries or pushes it, if it stays within an area where
 * that is the only solid instance, and nothing is in its way. */
bool psi_accel_step(ps_world *world, const psi_errand *errand, ps_rect clear);

/* The phase that runs collision events. */
void psi_collide(ps_world *world);

/* ---- Searching. Each pushes instances whose boxes meet an area onto world->found, in no order. */

void psi_find_solids(ps_world *world, ps_rect area);
void psi_find_others(ps_world *world, ps_rect area);
/* Like psi_find_others, but it may leave out those that blocks do not move. */
void psi_find_movers(ps_world *world, ps_rect area);
/* A block is about to move so many pixels, which psi_find_movers can prepare for. */
void psi_accel_expect_block(ps_world *world, int32_t pixels);

#endif
