/* For each cell of the room, the solid instances that a small area starting in that cell might
 * meet. It answers with one look where the grid takes several, but any change to a solid spoils it.
 * So it is made only once the grid has been asked often enough to have paid for it. */
#ifndef PSI_COVER_H
#define PSI_COVER_H

#include "world/slot.h"

enum { PSI_COVER_CELL = 32 };

/* An instance in one of the chains of a cover or a grid. Entry 0 ends a chain and meets nothing. */
typedef struct {
    ps_rect box;
    psi_slot *slot;
    uint32_t cell;
    uint32_t next;
} psi_entry;

#define PSI_NOWHERE ((ps_rect){INT32_MAX, INT32_MAX, 0, 0})

typedef struct {
    int32_t w, h; /* the largest area that it answers for; 0 when it is spoilt */
    uint32_t last_head;
    PSI_ARRAY(uint32_t) heads;
    PSI_ARRAY(psi_entry) entries;
    size_t misses, price; /* the questions that it has not answered, and how many it is worth */
    int32_t wanted_w, wanted_h;
} psi_cover;

static inline void psi_cover_spoil(psi_cover *cover) {
    cover->w = 0;
    cover->misses = cover->price = 0;
}

/* Notes a question that the grid had to answer, and may make the cover from that grid's entries. */
void psi_cover_miss(psi_cover *cover, ps_rect area, const psi_entry *solids, size_t count);

static inline bool psi_cover_answers(const psi_cover *cover, ps_rect area) {
    return area.w <= cover->w && area.h <= cover->h;
}

/* Coordinates wrap round, and the cells of a row are neighbours in memory. */
static inline uint32_t *psi_cover_head(const psi_cover *cover, uint32_t x, uint32_t y) {
    const uint32_t row = y / PSI_COVER_CELL * 0x9e3779b1U >> 11;
    return &cover->heads.items[(row + x / PSI_COVER_CELL) & cover->last_head];
}

static inline const psi_entry *psi_cover_chain(const psi_cover *cover, ps_rect area) {
    return &cover->entries.items[*psi_cover_head(cover, (uint32_t)area.x, (uint32_t)area.y)];
}

/* psi_rects_meet with no branch, for rectangles that are not empty. */
static inline bool psi_overlap(ps_rect a, ps_rect b) {
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h);
}

#endif
