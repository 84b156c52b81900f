#include "world/accel/contacts.h"
#include "physics/fast/normals.h"
#include "world/world.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1 << 9, MOST_CAPACITY = 1 << 17 }; /* the most takes 6 MiB */

static void file(psi_contact_cache *cache, const psi_known_contact *contact) {
    for (uint32_t probe = 0; probe < PSI_CONTACT_PROBES; probe++) {
        psi_known_contact *entry =
            psi_contact_probe(cache, contact->place, contact->question, probe);
        if (entry->question && !psi_contact_is_for(entry, contact->place, contact->question))
            continue;
        cache->count += !entry->question;
        *entry = *contact;
        return;
    }
    *psi_contact_probe(cache, contact->place, contact->question,
                       cache->evictions++ % PSI_CONTACT_PROBES) = *contact;
}

static void grow(psi_contact_cache *cache) {
    const psi_contact_cache old = *cache;
    const uint32_t capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY;
    if (!cache->edits)
        cache->edits = psi_alloc(PSI_CONTACT_CELLS * PSI_CONTACT_CELLS, sizeof(uint32_t), NULL);
    psi_known_contact *entries = cache->edits ? psi_alloc(capacity, sizeof *entries, NULL) : NULL;
    if (!entries) return;
    *cache = (psi_contact_cache){entries, cache->edits, .capacity = capacity};
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].question) file(cache, &old.entries[i]);
    free(old.entries);
}

void psi_keep_contact(psi_contact_cache *cache, psi_known_contact contact) {
    if (4 * cache->count >= cache->capacity && cache->capacity < MOST_CAPACITY) grow(cache);
    if (!cache->capacity) return;
    contact.edits = *psi_contact_edits(cache, contact.place.x, contact.place.y);
    file(cache, &contact);
}

static int32_t cells_across(int32_t start, int32_t size) {
    return psi_min(((start & 63) + size + 63) / 64, PSI_CONTACT_CELLS);
}

void psi_see_edits(ps_world *world) {
    const psi_contact_cache *cache = &world->accel.contacts;
    const ps_rect area =
        psi_rect_grow(world->terrain->edited, PSI_CONTACT_REACH, PSI_CONTACT_REACH);
    psi_sleepers_see_edit(&world->accel.sleepers, world->terrain->edited);
    psi_memo_see_edit(&world->accel.memo, world->terrain->edited);
    world->terrain->edited = (ps_rect){0};
    for (int32_t row = 0; cache->edits && row < cells_across(area.y, area.h); row++)
        for (int32_t column = 0; column < cells_across(area.x, area.w); column++)
            ++*psi_contact_edits(cache, area.x + 64 * column, area.y + 64 * row);
}

ps_vec psi_terrain_normal(ps_world *world, uint32_t layers, psi_ivec pixel, psi_ivec way) {
    if (world->terrain->edited.w) psi_see_edits(world);
    const uint64_t question = psi_contact_question(0, 0, layers, way);
    const psi_known_contact *known = psi_recall_contact(&world->accel.contacts, pixel, question);
    if (known) return known->normal;
    psi_pixel_patch patch;
    psi_patch_read(&patch, world->terrain, layers, pixel);
    const ps_vec normal = psi_patch_normal(&patch, pixel, way, NULL);
    psi_keep_contact(&world->accel.contacts,
                     (psi_known_contact){pixel, question, .normal = normal});
    return normal;
}

void psi_contacts_free(psi_contact_cache *cache) {
    free(cache->entries);
    free(cache->edits);
}
