/* For each cell of the room, the solid instances that a small area starting in that cell might
 * meet, and one bit for each 8 x 8 pixels that says whether a body there is near any. It answers
 * with one look where the grid takes several, but any change to a solid spoils it. So it is made
 * only once the grid has been asked often enough to have paid for it. */
#ifndef PSI_COVER_H
#define PSI_COVER_H

#include "world/slot.h"

enum { PSI_COVER_CELL = 32, PSI_COVER_BIT = 8, PSI_NEAR = 9 };

/* An instance in one of the chains of a cover or a grid. Entry 0 ends a chain and meets nothing. */
typedef struct {
    ps_rect box;
    psi_slot *slot;
    uint32_t cell;
    uint32_t next;
} psi_entry;

#define PSI_NOWHERE ((ps_rect){INT32_MAX, INT32_MAX, 0, 0})

typedef struct {
    int32_t w, h;
} psi_size;

typedef struct {
    bool fresh;          /* when it is not, it still shows where the solids were */
    uint64_t number;     /* of times that it has been made */
    psi_size area, body; /* the largest that it answers for */
    uint32_t last_cell, stride;
    PSI_ARRAY(uint16_t) near;
    PSI_ARRAY(uint32_t) heads;
    PSI_ARRAY(psi_entry) entries;
    size_t misses, price; /* the questions that it has not answered, and how many it is worth */
    psi_size wanted_area, wanted_body;
} psi_cover;

static inline void psi_cover_spoil(psi_cover *cover) {
    cover->fresh = false;
    cover->misses = cover->price = 0;
}

/* Notes that the grid had to answer a body about an area, and may make the cover from its entries.
 */
void psi_cover_miss(psi_cover *cover, ps_rect body, ps_rect area, const psi_entry *solids,
                    size_t count);

/* Whether every body that meets the area is one that psi_cover_may_be_near is true of. */
bool psi_cover_spans(const psi_cover *cover, ps_rect area);

void psi_cover_free(psi_cover *cover);

static inline bool psi_fits(ps_rect rect, psi_size size) {
    return rect.w <= size.w && rect.h <= size.h;
}

/* Coordinates wrap round, and the cells of a row are neighbours in memory. */
static inline uint32_t psi_cover_cell(const psi_cover *cover, int32_t x, int32_t y) {
    return ((uint32_t)y / PSI_COVER_CELL * cover->stride + (uint32_t)x / PSI_COVER_CELL) &
           cover->last_cell;
}

/* False when no solid was within PSI_NEAR of a box, which is not empty. */
static inline bool psi_cover_may_be_near(const psi_cover *cover, ps_rect box) {
    const uint32_t bit =
        (uint32_t)box.y / PSI_COVER_BIT % 4 * 4 + (uint32_t)box.x / PSI_COVER_BIT % 4;
    return !psi_fits(box, cover->body) ||
           cover->near.items[psi_cover_cell(cover, box.x, box.y)] >> bit & 1;
}

static inline const psi_entry *psi_cover_chain(const psi_cover *cover, ps_rect area) {
    return &cover->entries.items[cover->heads.items[psi_cover_cell(cover, area.x, area.y)]];
}

/* psi_rects_meet with no branch, for rectangles that are not empty. */
static inline bool psi_overlap(ps_rect a, ps_rect b) {
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h);
}

#endif
