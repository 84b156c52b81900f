#include "world/snapshot.h"
#include "world/accel/accel.h"
#include "world/particles.h"
#include "world/rooms/rooms.h"
#include "world/rooms/tiles.h"

#include <stdlib.h>

struct ps_snapshot {
    const ps_assets *assets;
    psi_state state;
    ps_terrain *terrain;
    bool any_alarm;
    size_t size;
    psi_saved *saved;
    psi_soundtrack *soundtrack;
    psi_notes memory;
    psi_tile_changes tiles;
    uint64_t slots[]; /* one after another, oldest first */
};

static bool between_steps(const ps_world *world, const char *call, ps_error *error) {
    return !world->call || PSI_FAIL(error, PS_ERROR_USAGE, "%s was called in an event", call);
}

ps_snapshot *ps_world_save(ps_world *world, ps_error *error) {
    if (!between_steps(world, "ps_world_save", error) || !psi_world_ok(world, error)) return NULL;
    size_t size = 0;
    const psi_list *all = psi_all(world);
    for (size_t i = 0; i < all->count; i++)
        size += all->items[i]->alive ? psi_lone_size(all->items[i]->kind) : 0;
    ps_snapshot *snapshot = malloc(sizeof *snapshot + size);
    ps_terrain *terrain = snapshot ? ps_terrain_copy(world->terrain, error) : NULL;
    if (!terrain) {
        free(snapshot);
        psi_no_memory(error);
        return NULL;
    }
    *snapshot = (ps_snapshot){world->assets, world->state, terrain, world->any_alarm, .size = size};
    psi_saved_assign(&snapshot->saved, world->saved);
    psi_soundtrack_assign(&snapshot->soundtrack, world->soundtrack);
    if (!psi_copy_notes(&snapshot->memory, &world->memory, error) ||
        !psi_copy_tile_changes(&snapshot->tiles, &world->tiles, error))
        return ps_snapshot_destroy(snapshot), NULL;
    char *next = (char *)snapshot->slots;
    for (size_t i = 0; i < all->count; i++) {
        const psi_slot *slot = all->items[i];
        if (!slot->alive) continue;
        psi_slot *copy = (psi_slot *)next;
        psi_copy_slot(copy, 0, slot);
        psi_accel_detach(copy);
        next += psi_lone_size(slot->kind);
    }
    return snapshot;
}

bool ps_world_restore(ps_world *world, const ps_snapshot *snapshot, ps_error *error) {
    if (!between_steps(world, "ps_world_restore", error)) return false;
    if (snapshot->assets != world->assets)
        return PSI_FAIL(error, PS_ERROR_USAGE, "the snapshot is of a world with other assets");
    world->error.status = PS_OK;
    world->state = snapshot->state;
    psi_rewind_particles(world);
    world->any_alarm = snapshot->any_alarm;
    psi_terrain_assign(world->terrain, snapshot->terrain);
    psi_saved_assign(&world->saved, snapshot->saved);
    psi_soundtrack_assign(&world->soundtrack, snapshot->soundtrack);
    psi_copy_notes(&world->memory, &snapshot->memory, psi_error_slot(world));
    psi_copy_tile_changes(&world->tiles, &snapshot->tiles, psi_error_slot(world));
    psi_clear_store(world);
    for (size_t at = 0; at < snapshot->size;) {
        const psi_slot *slot = (const psi_slot *)((const char *)snapshot->slots + at);
        if (!psi_store(world, slot)) break;
        at += psi_lone_size(slot->kind);
    }
    return psi_world_ok(world, error);
}

void ps_snapshot_destroy(ps_snapshot *snapshot) {
    if (!snapshot) return;
    ps_terrain_destroy(snapshot->terrain);
    psi_saved_assign(&snapshot->saved, NULL);
    psi_soundtrack_assign(&snapshot->soundtrack, NULL);
    free(snapshot->memory.items);
    psi_free_tile_changes(&snapshot->tiles);
    free(snapshot);
}

static void tally_terrain(psi_tally *tally, const ps_terrain *terrain) {
    if (!psi_tally_block(tally, terrain, sizeof *terrain)) return;
    const size_t count = psi_chunk_count(terrain);
    for (size_t i = 0; i < PSI_PLANES; i++) {
        const psi_plane *plane = terrain->planes[i];
        if (!psi_tally_block(tally, plane, sizeof *plane + count * sizeof(void *))) continue;
        for (size_t k = 0; k < count; k++)
            if (psi_chunk_is_mixed(plane->chunks[k]))
                psi_tally_block(tally, plane->chunks[k], sizeof(psi_chunk));
    }
}

void psi_tally_begin(psi_tally *tally, const ps_assets *assets) {
    *tally = (psi_tally){0};
    for (size_t i = 0; i < assets->rooms.count; i++)
        tally_terrain(tally, assets->rooms.items[i]->terrain);
    tally->bytes = 0;
}

void psi_snapshot_tally(psi_tally *tally, const ps_snapshot *snapshot) {
    if (!snapshot || !psi_tally_block(tally, snapshot, sizeof *snapshot + snapshot->size)) return;
    tally_terrain(tally, snapshot->terrain);
    if (snapshot->tiles.shown) tally_terrain(tally, snapshot->tiles.shown);
    psi_tally_block(tally, snapshot->tiles.list.items,
                    snapshot->tiles.list.capacity * sizeof(psi_tile_change));
    psi_saved_tally(tally, snapshot->saved);
    psi_tally_block(tally, snapshot->memory.items, snapshot->memory.capacity * sizeof(psi_note));
    psi_tally_block(tally, snapshot->soundtrack, sizeof *snapshot->soundtrack);
}

void psi_snapshot_drop(psi_tally *tally, ps_snapshot *snapshot) {
    tally->removing = true;
    psi_snapshot_tally(tally, snapshot);
    tally->removing = false;
    ps_snapshot_destroy(snapshot);
}
