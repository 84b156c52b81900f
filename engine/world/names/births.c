/* Noting where each instance comes from, and numbering those that would have the same label. */
#include "world/world.h"

#include <stdlib.h>

typedef struct psi_label_count {
    uint64_t key, epoch;
    uint32_t count;
} label_count;

static label_count *entry_for(const psi_births *births, uint64_t key) {
    for (size_t i = (size_t)key;; i++) {
        label_count *entry = &births->table[i & (births->size - 1)];
        if (entry->epoch != births->epoch || entry->key == key) return entry;
    }
}

static bool grow(psi_births *births, ps_error *error) {
    psi_births larger = *births;
    larger.size = births->size ? 2 * births->size : 64;
    larger.table = psi_alloc(larger.size, sizeof *larger.table, error);
    if (!larger.table) return false;
    for (size_t i = 0; i < births->size; i++)
        if (births->table[i].epoch == births->epoch)
            *entry_for(&larger, births->table[i].key) = births->table[i];
    free(births->table);
    *births = larger;
    return true;
}

/* Gives the number of those that had the label before, which is at least `least`, and adds one. */
static uint32_t claim(ps_world *world, uint64_t key, uint32_t least) {
    psi_births *births = &world->births;
    if (2 * births->used >= births->size && !grow(births, psi_error_slot(world))) return least;
    label_count *entry = entry_for(births, key);
    if (entry->epoch != births->epoch) {
        *entry = (label_count){key, births->epoch, 0};
        births->used++;
    }
    if (entry->count < least) entry->count = least;
    return entry->count++;
}

static uint64_t spawn_key(uint64_t source, const psi_kind *kind) {
    return psi_mix(source, kind->index);
}

/* Starts on this frame. After a restore, some may have been born in it already. */
static void catch_up(ps_world *world) {
    psi_births *births = &world->births;
    if (births->until == world->state.frame + 1) return;
    births->until = world->state.frame + 1;
    births->epoch++;
    births->used = 0;
    const psi_list *all = psi_all(world);
    size_t first = all->count;
    while (first && psi_cold_of(all->items[first - 1])->birth.frame == (uint32_t)world->state.frame)
        first--;
    for (size_t i = first; i < all->count; i++) {
        const psi_cold *cold = psi_cold_of(all->items[i]);
        if (cold->placement < 0)
            claim(world, spawn_key(cold->birth.source, all->items[i]->kind), cold->birth.twins);
    }
}

psi_birth psi_next_birth(ps_world *world, const psi_kind *kind) {
    const psi_call *call = world->call;
    while (call && !call->slot) call = call->outer;
    psi_birth birth = call ? psi_cold_of(call->slot)->birth : (psi_birth){.root = -1};
    catch_up(world);
    birth.frame = (uint32_t)world->state.frame;
    birth.twins = claim(world, spawn_key(birth.source, kind), 0);
    return birth;
}

/* One that has come from another room may have the label of one of this room's. */
void psi_begin_placing(ps_world *world) {
    catch_up(world);
    world->births.visit = ~world->state.serial;
    for (size_t i = 0; i < psi_all(world)->count; i++) {
        const psi_cold *cold = psi_cold_of(psi_all(world)->items[i]);
        if (cold->placement >= 0)
            claim(world, psi_mix(cold->birth.source, world->births.visit), cold->birth.twins);
    }
}

void psi_note_placed(ps_world *world, psi_slot *slot) {
    psi_cold *cold = psi_cold_of(slot);
    const psi_placement *placement = psi_placement_numbered(world->assets, cold->placement);
    cold->birth = (psi_birth){psi_placement_source(world->assets, cold->placement), cold->placement,
                              (uint32_t)world->state.frame, 0};
    if (psi_goes_by_name(world, &slot->self)) return;
    const bool name_is_taken = psi_is_called_by_name(placement);
    cold->birth.twins =
        claim(world, psi_mix(cold->birth.source, world->births.visit), name_is_taken);
}
