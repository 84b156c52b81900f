#include "world/accel/masks.h"
#include "physics/fast/transform.h"
#include "world/world.h"

#include <stdlib.h>

_Static_assert(offsetof(ps_instance, angle) - offsetof(ps_instance, sprite) ==
                   offsetof(psi_mask_key, angle),
               "the key mirrors the instance");

enum { SPARE_BYTES = 8 << 20, MAX_BYTES = 256 << 20, SMALLEST_BLOCK = 256 };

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

/* An instance that turns or grows smoothly has a new shape in each frame. */
static bool is_one_of_few(const psi_mask_key *key) {
    return key->angle == 90 * psi_nearest(key->angle / 90) &&
           key->xscale == psi_nearest(key->xscale) && key->yscale == psi_nearest(key->yscale);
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

/* PSI_BLOCK_SIZES for a mask that is too large for any of those. */
static int32_t size_class_of(const ps_mask *mask, size_t *bytes) {
    *bytes = sizeof(psi_cached_mask) + psi_mask_bytes(mask);
    int32_t size = 0;
    while (size < PSI_BLOCK_SIZES && (size_t)SMALLEST_BLOCK << size < *bytes) size++;
    if (size < PSI_BLOCK_SIZES) *bytes = (size_t)SMALLEST_BLOCK << size;
    return size;
}

/* Blocks are used again, so that an instance which turns for ever allocates only at first. */
static psi_cached_mask *take_block(psi_mask_cache *cache, const ps_mask *mask, ps_error *error) {
    size_t bytes;
    const int32_t size = size_class_of(mask, &bytes);
    psi_cached_mask *block = size < PSI_BLOCK_SIZES ? cache->spare[size] : NULL;
    if (block) {
        cache->spare[size] = block->next;
        cache->spare_bytes -= bytes;
        __builtin_prefetch(block->next);
    } else if (!(block = psi_alloc(1, bytes, error))) {
        return NULL;
    }
    cache->count++;
    cache->bytes += bytes;
    return block;
}

static void give_block_back(psi_mask_cache *cache, psi_cached_mask *block) {
    size_t bytes;
    const int32_t size = size_class_of(block->mask, &bytes);
    cache->count--;
    cache->bytes -= bytes;
    if (size == PSI_BLOCK_SIZES || cache->spare_bytes > (size_t)2 * SPARE_BYTES) {
        free(block);
        return;
    }
    block->next = cache->spare[size];
    cache->spare[size] = block;
    cache->spare_bytes += bytes;
}

static psi_cached_mask *store_shape(psi_mask_cache *cache, const psi_cached_mask *wanted,
                                    const ps_mask *mask, ps_error *error) {
    psi_cached_mask *shape = make_room(cache, error) ? take_block(cache, mask, error) : NULL;
    if (!shape) return NULL;
    *shape = *wanted;
    shape->number = ++cache->made;
    shape->view.fleeting = mask->bits && !is_one_of_few(&shape->key);
    shape->box = mask->box;
    shape->mask = (ps_mask *)(shape + 1);
    *shape->mask = *mask;
    if (mask->bits)
        shape->mask->bits =
            memcpy(shape->mask + 1, mask->bits, psi_mask_bytes(mask) - sizeof *mask);
    link_shape(cache, shape);
    return shape;
}

static psi_cached_mask *add_shape(ps_world *world, const ps_instance *self,
                                  const psi_cached_mask *wanted) {
    psi_mask_cache *cache = &world->accel.masks;
    ps_error *error = psi_error_slot(world);
    ps_mask base;
    if (!error || !psi_base_mask(world->assets, self, &base, error)) return NULL;
    if (cache->bytes > MAX_BYTES) {
        psi_set_error(error, PS_ERROR_LIMIT, "instances' masks are limited to %d MiB together",
                      MAX_BYTES >> 20);
        return NULL;
    }
    psi_small_mask small;
    if (!world->plain && psi_fast_transform(&base, self->xscale, self->yscale, self->angle, &small))
        return store_shape(cache, wanted, &small.mask, error);
    ps_mask *mask = ps_mask_transform(&base, self->xscale, self->yscale, self->angle, error);
    psi_cached_mask *shape = mask ? store_shape(cache, wanted, mask, error) : NULL;
    ps_mask_destroy(mask);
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
    if (!shape) shape = add_shape(world, &slot->self, &wanted);
    slot->cached_mask = shape;
    slot->walk_cursor.walk = NULL;
    slot->remasked = true;
    cache->nothing.mask = &cache->no_mask;
    if (!shape) shape = &cache->nothing;
    shape->feels = 0;
    psi_nearest_see_shape(&world->accel.nearest, slot, shape->box);
    return shape;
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
            give_block_back(cache, shape);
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
    for (size_t size = 0; size < PSI_BLOCK_SIZES; size++) {
        for (psi_cached_mask *block = cache->spare[size], *next; block; block = next) {
            next = block->next;
            free(block);
        }
    }
}
