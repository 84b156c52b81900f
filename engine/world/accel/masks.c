#include "world/accel/masks.h"
#include "world/world.h"

#include <stdlib.h>

_Static_assert(offsetof(ps_instance, angle) - offsetof(ps_instance, sprite) ==
                   offsetof(psi_mask_key, angle),
               "the key mirrors the instance");

enum { SPARE_BYTES = 8 << 20, MAX_BYTES = 256 << 20 };

static psi_cached_mask **bucket_for(const psi_mask_cache *cache, const psi_cached_mask *shape) {
    uint64_t words[sizeof shape->key / 8], hash = (uint64_t)shape->frame;
    memcpy(words, &shape->key, sizeof words);
    for (size_t i = 0; i < PSI_COUNT(words); i++) hash = psi_mix(hash, words[i] ^ words[i] >> 32);
    return &cache->buckets[hash & (cache->bucket_count - 1)];
}

static void link_shape(psi_mask_cache *cache, psi_cached_mask *shape) {
    psi_cached_mask **bucket = bucket_for(cache, shape);
    shape->next = *bucket;
    *bucket = shape;
}

static bool make_room(psi_mask_cache *cache, ps_error *error) {
    if (cache->count < cache->bucket_count) return true;
    psi_cached_mask **old = cache->buckets;
    const size_t old_count = cache->bucket_count, count = old_count ? old_count * 4 : 64;
    psi_cached_mask **buckets = psi_alloc(count, sizeof(void *), error);
    if (!buckets) return false;
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (size_t i = 0; old && i < old_count; i++) {
        for (psi_cached_mask *shape = old[i], *next; shape; shape = next) {
            next = shape->next;
            link_shape(cache, shape);
        }
    }
    free(old);
    return true;
}

static size_t bytes_of(const psi_cached_mask *shape) {
    return sizeof *shape + psi_mask_bytes(shape->mask);
}

static psi_cached_mask *add_shape(ps_world *world, const psi_slot *slot, psi_cached_mask wanted) {
    psi_mask_cache *cache = &world->accel.masks;
    ps_error *error = psi_error_slot(world);
    if (!error) return NULL;
    if (cache->bytes > MAX_BYTES) {
        psi_set_error(error, PS_ERROR_LIMIT, "instances' masks are limited to %d MiB together",
                      MAX_BYTES >> 20);
        return NULL;
    }
    psi_cached_mask *shape = make_room(cache, error) ? psi_alloc(1, sizeof *shape, error) : NULL;
    wanted.mask = shape ? psi_make_mask(world->assets, &slot->self, error) : NULL;
    if (!wanted.mask) {
        free(shape);
        return NULL;
    }
    wanted.box = wanted.mask->box;
    *shape = wanted;
    link_shape(cache, shape);
    cache->count++;
    cache->bytes += bytes_of(shape);
    return shape;
}

psi_cached_mask *psi_cache_mask(ps_world *world, psi_slot *slot) {
    psi_mask_cache *cache = &world->accel.masks;
    psi_cached_mask wanted = {.frame = psi_mask_frame(world->assets, &slot->self)};
    memcpy(&wanted.key, (const char *)&slot->self + offsetof(ps_instance, sprite),
           sizeof wanted.key);
    psi_cached_mask *shape = cache->buckets ? *bucket_for(cache, &wanted) : NULL;
    while (shape && (shape->frame != wanted.frame ||
                     memcmp((const unsigned char *)&shape->key, (const unsigned char *)&wanted.key,
                            sizeof wanted.key) != 0))
        shape = shape->next;
    if (!shape) shape = add_shape(world, slot, wanted);
    slot->cached_mask = shape;
    slot->walk_cursor.walk = NULL;
    slot->remasked = true;
    cache->nothing.mask = &cache->no_mask;
    return shape ? shape : &cache->nothing;
}

static void drop_unused(psi_mask_cache *cache) {
    for (size_t i = 0; i < cache->bucket_count; i++) {
        for (psi_cached_mask **link = &cache->buckets[i], *shape; (shape = *link) != NULL;) {
            if (shape->in_use) {
                shape->in_use = false;
                link = &shape->next;
                continue;
            }
            *link = shape->next;
            cache->count--;
            cache->bytes -= bytes_of(shape);
            ps_mask_destroy(shape->mask);
            free(shape);
        }
    }
    cache->bytes_kept = cache->bytes;
}

void psi_sweep_masks(ps_world *world) {
    if (world->accel.masks.bytes <= world->accel.masks.bytes_kept + SPARE_BYTES) return;
    const psi_list *all = psi_all(world);
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->cached_mask) all->items[i]->cached_mask->in_use = true;
    drop_unused(&world->accel.masks);
    psi_sleepers_forget(&world->accel.sleepers);
}

void psi_free_masks(psi_mask_cache *cache) {
    drop_unused(cache);
    free(cache->buckets);
}
