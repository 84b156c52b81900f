/* A coarse, hashed picture of where solid instances are, so that a body far from them all need not
 * ask the grid. It may show something where there is nothing, but never the reverse. */
#ifndef PSI_COVER_H
#define PSI_COVER_H

#include "physics/support.h"

/* A word is a column 16 pixels wide and 256 tall. One starts every 128 pixels, so that any area up
 * to that tall lies within one row of words. */
enum { PSI_COVER_W = 16, PSI_COVER_BAND = 128, PSI_COVER_BIT_H = 4 };

typedef struct {
    PSI_ARRAY(uint64_t) words; /* a power of two of them */
    size_t boxes;              /* drawn since it was cleared */
} psi_cover;

/* Makes it blank, and large enough for so many boxes. */
bool psi_cover_clear(psi_cover *cover, size_t boxes, ps_error *error);
void psi_cover_draw(psi_cover *cover, ps_rect box);

/* Coordinates wrap round, which a power of two of words does not notice. */
static inline uint64_t *psi_cover_word(const psi_cover *cover, uint32_t x, uint32_t y) {
    const uint32_t row = y / PSI_COVER_BAND * 0x9e3779b1U >> 11;
    return &cover->words.items[(row + x / PSI_COVER_W) & (cover->words.count - 1)];
}

static inline bool psi_cover_may_meet(const psi_cover *cover, ps_rect area) {
    if (area.h > PSI_COVER_BAND) return true;
    const uint32_t x = (uint32_t)area.x, y = (uint32_t)area.y, top = y % PSI_COVER_BAND;
    uint64_t bits = *psi_cover_word(cover, x + (uint32_t)area.w - 1, y);
    for (int32_t u = 0; u < area.w; u += PSI_COVER_W)
        bits |= *psi_cover_word(cover, x + (uint32_t)u, y);
    const uint32_t last = (top + (uint32_t)area.h - 1) / PSI_COVER_BIT_H;
    return (bits & UINT64_MAX >> (63 - last)) >> top / PSI_COVER_BIT_H;
}

#endif
