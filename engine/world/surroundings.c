/* What is solid round an instance. accel/sleepers.c keeps the hashes. */
#include "pixelstep/surroundings.h"
#include "physics/terrain.h"
#include "world/accel/accel.h"

static uint64_t pair(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

/* `area` is measured from the terrain's corner, and lies inside it. */
static uint64_t mix_plane(uint64_t hash, const ps_terrain *terrain, int32_t plane, ps_rect area) {
    const int32_t right = area.x + area.w, bottom = area.y + area.h;
    for (int32_t top = area.y & -PSI_CHUNK; top < bottom; top += PSI_CHUNK) {
        const psi_chunk *const *chunks =
            &terrain->planes[plane]->chunks[(size_t)(top / PSI_CHUNK * terrain->columns)];
        const uint64_t rows = psi_bits(area.y - top, bottom - top);
        for (int32_t left = area.x & -PSI_CHUNK; left < right; left += PSI_CHUNK) {
            const psi_chunk *chunk = chunks[left / PSI_CHUNK];
            if (!chunk) continue;
            const int32_t first = psi_max(area.x - left, 0), end = psi_min(right - left, PSI_CHUNK);
            uint64_t any = 0; /* mostly there is nothing, and this loop is the quicker */
            for (int32_t u = first; u < end; u++) any |= chunk->columns[u];
            for (int32_t u = first; any & rows && u < end; u++) {
                const uint64_t pixels = chunk->columns[u] & rows;
                if (pixels) hash = psi_mix(psi_mix(hash, pair(left + u, top + plane)), pixels);
            }
        }
    }
    return hash;
}

static uint32_t planes_that_stop(const ps_instance *self) {
    const uint32_t layers = self->move.layers & PS_ALL_LAYERS;
    return layers ? layers | PSI_ONEWAY_PLANES : 0;
}

static bool could_stop(const psi_slot *other, const psi_slot *slot) {
    return other != slot && other->alive && other->self.move.layers & slot->self.move.layers;
}

static uint64_t hash_terrain(const ps_terrain *terrain, uint32_t planes, ps_rect area) {
    area = psi_rect_clip(area, terrain->bounds);
    if (!area.w) return 0;
    area.x -= terrain->bounds.x;
    area.y -= terrain->bounds.y;
    uint64_t hash = 0;
    for (uint32_t left = planes & terrain->present; left; left &= left - 1)
        hash = mix_plane(hash, terrain, psi_lowest_bit(left), area);
    return hash;
}

/* The pixels of an instance, as seen from a point. */
static uint64_t hash_shape(ps_world *world, psi_slot *slot, ps_rect from) {
    const ps_rect box = psi_box_of(world, slot);
    const uint64_t pixels = psi_cached_mask_of(world, slot)->mask->hash;
    return psi_mix(psi_mix(pixels, pair(box.w, box.h)), pair(box.x - from.x, box.y - from.y));
}

/* A sum, since the grid gives them in no order. */
static uint64_t hash_solids(ps_world *world, const psi_slot *slot, ps_rect area) {
    const size_t first = world->found.count;
    psi_find_solids(world, area);
    uint64_t hash = 0;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        if (could_stop(other, slot))
            hash += psi_mix(hash_shape(world, other, area), other->self.oneway);
    }
    world->found.count = first;
    return hash;
}

static uint64_t hash_surroundings(ps_world *world, psi_slot *slot, ps_rect area) {
    const uint64_t terrain = hash_terrain(world->terrain, planes_that_stop(&slot->self), area);
    const uint64_t solids = hash_solids(world, slot, area);
    return psi_mix(psi_mix(hash_shape(world, slot, area), terrain), solids) | 1;
}

static int32_t limit_reach(int32_t reach) { return psi_clamp(reach, 0, 2 * PS_MAX_SPEED); }

uint64_t ps_surroundings(ps_world *world, const ps_instance *self, int32_t reach) {
    return psi_sleepers_ask(world, psi_slot_of(self), limit_reach(reach), hash_surroundings);
}

bool ps_has_room(ps_world *world, const ps_instance *self, int32_t reach) {
    psi_slot *slot = psi_slot_of(self);
    reach = limit_reach(reach);
    const ps_rect area = psi_rect_grow(psi_box_of(world, slot), reach, reach);
    if (psi_terrain_in_rect(world->terrain, planes_that_stop(self), area)) return false;
    const size_t first = world->found.count;
    psi_find_solids(world, area);
    bool room = true;
    for (size_t i = first; i < world->found.count; i++)
        room &= !could_stop(world->found.items[i], slot);
    world->found.count = first;
    return room;
}

const ps_instance *ps_peek(const ps_world *world, ps_id id) {
    const psi_slot *slot = psi_lookup(world, id);
    return slot ? &slot->self : NULL;
}
