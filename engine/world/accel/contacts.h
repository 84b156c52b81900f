/* Keeps the contacts and normals that have been found on terrain, until it is edited near them.
 * A normal follows the outline for 50 pixels, and what rolls asks for the same ones all the time.
 */
#ifndef PSI_WORLD_ACCEL_CONTACTS_H
#define PSI_WORLD_ACCEL_CONTACTS_H

#include "assets/slot.h"
#include "physics/local.h"

enum {
    PSI_CONTACT_REACH = 104, /* no answer depends on a pixel that is further from its place */
    PSI_CONTACT_CELLS = 64,  /* along each side; they are 64 pixels wide, and wrap round */
    PSI_CONTACT_PROBES = 4
};

typedef struct {
    psi_ivec place;
    uint64_t question; /* never 0; see psi_contact_question */
    uint32_t edits;    /* of its place's cell, when it was found */
    uint8_t x, y;      /* the point, in half pixels from the top left of the mask's box */
    bool hit;
    ps_material_id material;
    /* For solid terrain, from `place`: the mask's outermost pixels that touch, and a rectangle
     * round the pixels that the normal comes from. For any other contact that is empty. */
    struct {
        int8_t x, y;
    } ends[2];
    struct {
        int8_t x, y;
        uint8_t w, h;
    } seen;
    ps_vec normal;
} psi_known_contact;

typedef struct {
    psi_known_contact *entries;
    uint32_t *edits; /* how many have come near to each cell */
    uint32_t capacity, count, evictions;
} psi_contact_cache;

/* All that an answer depends on, besides its place and the terrain. `shape` is a cached mask's
 * number, or 0 for one pixel. `options` has 13 bits. */
static inline uint64_t psi_contact_question(uint64_t shape, uint32_t options, uint32_t layers,
                                            psi_ivec way) {
    return shape << 24 | options << 11 | layers << 3 | 4U | (uint32_t)(way.x != 0) << 1 |
           (uint32_t)(way.x + way.y > 0);
}

static inline uint32_t *psi_contact_edits(const psi_contact_cache *cache, int32_t x, int32_t y) {
    return &cache->edits[(uint32_t)y / 64 % PSI_CONTACT_CELLS * PSI_CONTACT_CELLS +
                         (uint32_t)x / 64 % PSI_CONTACT_CELLS];
}

/* Neighbours along a surface get neighbouring entries, eight at a time. */
static inline psi_known_contact *psi_contact_probe(const psi_contact_cache *cache, psi_ivec place,
                                                   uint64_t question, uint32_t probe) {
    const uint64_t cell = (uint64_t)((uint32_t)place.x / 8) << 32 | (uint32_t)place.y / 8;
    const uint64_t hash = (cell + question * 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U;
    const uint32_t along = (uint32_t)(question & 2 ? place.y : place.x) % 8;
    return &cache->entries[((uint32_t)(hash >> 40) + along + 8 * probe) & (cache->capacity - 1)];
}

static inline bool psi_contact_is_for(const psi_known_contact *entry, psi_ivec place,
                                      uint64_t question) {
    return entry->question == question && entry->place.x == place.x && entry->place.y == place.y;
}

/* NULL when it is not known. Edits must have been seen. */
static inline const psi_known_contact *psi_recall_contact(const psi_contact_cache *cache,
                                                          psi_ivec place, uint64_t question) {
    for (uint32_t probe = 0; cache->capacity && probe < PSI_CONTACT_PROBES; probe++) {
        const psi_known_contact *entry = psi_contact_probe(cache, place, question, probe);
        if (psi_contact_is_for(entry, place, question))
            return entry->edits == *psi_contact_edits(cache, place.x, place.y) ? entry : NULL;
    }
    return NULL;
}

/* Without memory it does nothing. */
void psi_keep_contact(psi_contact_cache *cache, psi_known_contact contact);

/* Tells this cache, the sleepers and the memo of the terrain's `edited`, and clears that. */
void psi_see_edits(ps_world *world);

/* psi_normal, for the terrain's layers. */
ps_vec psi_terrain_normal(ps_world *world, uint32_t layers, psi_ivec pixel, psi_ivec way);

void psi_contacts_free(psi_contact_cache *cache);

#endif
