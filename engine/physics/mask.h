/* The inside of a mask. Pixels are stored by column, top row in the lowest bit, like terrain. */
#ifndef PSI_PHYSICS_MASK_H
#define PSI_PHYSICS_MASK_H

#include "base/support.h"
#include "pixelstep/mask.h"

struct ps_mask {
    ps_rect box;    /* tight, measured from the origin */
    int32_t words;  /* in each column */
    bool mirrored;  /* breaks a tie between left and right so that mirrored scenes agree */
    bool flipped;   /* the same for up and down */
    uint64_t hash;  /* of the pixels, wherever the origin is */
    uint64_t *bits; /* NULL when every pixel of the box is set */
};

static inline ps_mask psi_box_mask(ps_rect box) { return (ps_mask){.box = box}; }

/* The 64 pixels of column x from row y down, both measured from the origin. */
static inline uint64_t psi_mask_column(const ps_mask *mask, int32_t x, int32_t y) {
    const int32_t u = x - mask->box.x, v = y - mask->box.y;
    if (u < 0 || u >= mask->box.w || v <= -64 || v >= mask->box.h) return 0;
    if (!mask->bits) return psi_bits(-v, mask->box.h - v);
    const uint64_t *column = mask->bits + (size_t)u * (size_t)mask->words;
    if (v < 0) return column[0] << -v;
    const int32_t word = v / 64;
    return psi_join(column[word], word + 1 < mask->words ? column[word + 1] : 0, v % 64);
}

/* Those of the 64 that have no neighbour in direction (dx, dy). */
static inline uint64_t psi_mask_edge(const ps_mask *mask, int32_t x, int32_t y, int32_t dx,
                                     int32_t dy) {
    return psi_mask_column(mask, x, y) & ~psi_mask_column(mask, x + dx, y + dy);
}

typedef struct {
    double xscale, yscale, sine, cosine;
} psi_transform;

/* Each new pixel takes the old one under its centre. */
static inline bool psi_transformed_has(const ps_mask *mask, psi_transform by, int32_t u,
                                       int32_t v) {
    const double x = u + 0.5, y = v + 0.5;
    return ps_mask_has(mask, psi_floor((x * by.cosine - y * by.sine) / by.xscale),
                       psi_floor((x * by.sine + y * by.cosine) / by.yscale));
}

/* The pixels of a checked shape that lie in `part`. */
ps_mask *psi_mask_from_part(ps_shape shape, ps_rect part, ps_error *error);

size_t psi_mask_bytes(const ps_mask *mask);
bool psi_masks_alike(const ps_mask *a, const ps_mask *b);
ps_mask *psi_mask_copy(const ps_mask *mask, ps_error *error);

#endif
