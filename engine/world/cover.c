#include "world/cover.h"

#include <string.h>

enum { FEWEST_WORDS = 256, MOST_WORDS = 1 << 18, WORDS_FOR_A_BOX = 32 };

bool psi_cover_clear(psi_cover *cover, size_t boxes, ps_error *error) {
    size_t words = FEWEST_WORDS;
    while (words < boxes * WORDS_FOR_A_BOX && words < MOST_WORDS) words *= 2;
    if (!PSI_RESERVE(cover->words, words, error)) return false;
    memset(cover->words.items, 0, words * sizeof(uint64_t));
    cover->words.count = words;
    cover->boxes = 0;
    return true;
}

void psi_cover_draw(psi_cover *cover, ps_rect box) {
    const uint32_t x = (uint32_t)box.x, y = (uint32_t)box.y;
    const int32_t left = (int32_t)(x % PSI_COVER_W);
    cover->boxes++;
    /* `top` is how far below the start of a row of words the box begins. */
    for (int32_t top = (int32_t)(y % PSI_COVER_BAND) + PSI_COVER_BAND; top + box.h > 0;
         top -= PSI_COVER_BAND) {
        const uint64_t rows =
            psi_bits(top / PSI_COVER_BIT_H, (top + box.h - 1) / PSI_COVER_BIT_H + 1);
        for (int32_t u = 0; u < left + box.w; u += PSI_COVER_W)
            *psi_cover_word(cover, x + (uint32_t)u, y - (uint32_t)top) |= rows;
    }
}
