/* Saving and restoring the whole simulation, in memory: instances with their variables and alarms,
 * terrain, the room, saved values, the random generator and input. Do both between steps, never in
 * an event. */
#ifndef PIXELSTEP_SNAPSHOT_H
#define PIXELSTEP_SNAPSHOT_H

#include "world.h"

typedef struct ps_snapshot ps_snapshot;

/* A copy of the world's state, or NULL on failure. It shares unchanged terrain with the world. */
PS_API ps_snapshot *ps_world_save(ps_world *world, ps_error *error);

/* Puts any world with the same assets into a saved state, without running events. Ids from before
 * the save work again. An id from after it may come to name an instance made after the restore,
 * because the same future must repeat the same ids: drop those. */
PS_API bool ps_world_restore(ps_world *world, const ps_snapshot *snapshot, ps_error *error);

/* Frees a snapshot. NULL is fine. */
PS_API void ps_snapshot_destroy(ps_snapshot *snapshot);

/* A hash of all that a snapshot holds of the simulation, taken field by field, so it is the same on
 * every platform. It sees variables that no field declares only through their type's `hash`. It may
 * differ between releases. */
PS_API uint64_t ps_world_hash(ps_world *world);

#endif
