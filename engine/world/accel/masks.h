/* The cache of masks as instances have them: scaled, turned, and with a way into the fast path. */
#ifndef PSI_WORLD_ACCEL_MASKS_H
#define PSI_WORLD_ACCEL_MASKS_H

#include "assets/slot.h"
#include "physics/fast/dilation.h"
#include "world/accel/memo/style.h"
#include "world/accel/pose.h"

#include <string.h>

/* Laid out as in ps_instance, so that one comparison shows whether a shape still fits. */
typedef struct {
    ps_sprite_id sprite;
    ps_mask_id mask;
    int32_t w, h;
    double xscale, yscale, angle;
} psi_mask_key;

struct psi_cached_mask {
    psi_mask_key key;
    int32_t frame; /* -1 unless the mask changes with the sprite's frame */
    bool in_use;
    psi_dilation_view view;
    ps_rect box;
    ps_mask *mask; /* it follows in the same block of memory */
    psi_cached_mask *next;
    uint64_t number; /* from 1, and never given out twice */
    uint32_t feels;  /* while it is fleeting: since an instance last took it */
    psi_memo_style style;
};

enum { PSI_BLOCK_SIZES = 7 };

typedef struct {
    psi_cached_mask **buckets;
    size_t bucket_count, count;
    size_t bytes, bytes_kept; /* now, and after the last sweep */
    uint64_t made;
    psi_cached_mask *spare[PSI_BLOCK_SIZES]; /* chains of blocks, each twice the size of the last */
    size_t spare_bytes;
    ps_mask no_mask;
    psi_cached_mask nothing; /* stands in for a shape that cannot be made */
} psi_mask_cache;

psi_cached_mask *psi_cache_mask(ps_world *world, psi_slot *slot);

static inline bool psi_mask_has_key_of(const psi_cached_mask *shape, const ps_instance *self) {
    const psi_two_words *mine = (const void *)&shape->key;
    const psi_two_words *its = (const void *)((const char *)self + offsetof(ps_instance, sprite));
    uint64_t my_angle, its_angle;
    memcpy(&my_angle, &shape->key.angle, sizeof my_angle);
    memcpy(&its_angle, &self->angle, sizeof its_angle);
    const psi_two_words difference = (mine[0] ^ its[0]) | (mine[1] ^ its[1]);
    return !(difference[0] | difference[1] | (my_angle ^ its_angle));
}

static inline bool psi_cached_mask_fits(const psi_slot *slot) {
    return slot->cached_mask && slot->cached_mask->frame < 0 &&
           psi_mask_has_key_of(slot->cached_mask, &slot->self);
}

/* Never NULL: a failure is the world's error, and gives an empty shape. */
static inline psi_cached_mask *psi_cached_mask_of(ps_world *world, psi_slot *slot) {
    return PSI_UNLIKELY(!psi_cached_mask_fits(slot)) ? psi_cache_mask(world, slot)
                                                     : slot->cached_mask;
}

static inline ps_rect psi_box_of(ps_world *world, psi_slot *slot) {
    return psi_rect_at(psi_cached_mask_of(world, slot)->box, psi_coord(slot->self.x),
                       psi_coord(slot->self.y));
}

/* Drops unused shapes when they have come to take too much. Only between frames. */
void psi_sweep_masks(ps_world *world);
void psi_free_masks(psi_mask_cache *cache);

#endif
