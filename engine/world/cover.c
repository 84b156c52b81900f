#include "world/cover.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_AREA = 96, MOST_ENTRIES = 1 << 17, ENTRIES_FOR_A_MISS = 16, FEWEST_MISSES = 32 };
enum { CELLS_FOR_AN_ENTRY = 4 }; /* so that far places seldom share one */

/* Where a rectangle of this size can start and meet the box. */
static ps_rect starts_for(ps_rect box, psi_size size) {
    return (ps_rect){box.x - size.w + 1, box.y - size.h + 1, box.w + size.w - 1,
                     box.h + size.h - 1};
}

static size_t entries_for(const psi_cover *cover, const psi_entry *solids, size_t count) {
    size_t entries = 1;
    for (size_t i = 0; i < count && entries <= MOST_ENTRIES; i++) {
        if (!solids[i].box.w) continue;
        const ps_rect starts = starts_for(solids[i].box, cover->wanted_area);
        entries +=
            (size_t)(starts.w / PSI_COVER_CELL + 2) * (size_t)(starts.h / PSI_COVER_CELL + 2);
    }
    return entries;
}

static void add_to_chains(psi_cover *cover, psi_entry solid) {
    const ps_rect starts = starts_for(solid.box, cover->area);
    const uint32_t first = (uint32_t)cover->entries.count;
    uint32_t count = first;
    for (int32_t y = starts.y & -PSI_COVER_CELL; y < starts.y + starts.h; y += PSI_COVER_CELL) {
        for (int32_t x = starts.x & -PSI_COVER_CELL; x < starts.x + starts.w; x += PSI_COVER_CELL) {
            uint32_t *head = &cover->heads.items[psi_cover_cell(cover, x, y)];
            if (*head >= first) continue; /* two of its cells share a chain */
            solid.next = *head;
            *head = count;
            cover->entries.items[count++] = solid;
        }
    }
    cover->entries.count = count;
}

/* Of the four bits across or down a cell, those from pixel `from` up to pixel `to`. */
static uint32_t bits_between(int32_t from, int32_t to, int32_t apart) {
    const int32_t first = psi_max(from, 0) / PSI_COVER_BIT;
    const int32_t end = (psi_min(to, PSI_COVER_CELL) - 1) / PSI_COVER_BIT + 1;
    return (1U << end * apart) - (1U << first * apart);
}

static void mark_near(psi_cover *cover, ps_rect box) {
    const ps_rect near = starts_for(psi_rect_grow(box, PSI_NEAR, PSI_NEAR), cover->body);
    for (int32_t y = near.y & -PSI_COVER_CELL; y < near.y + near.h; y += PSI_COVER_CELL) {
        const uint32_t rows = bits_between(near.y - y, near.y + near.h - y, 4) & 0x1111;
        for (int32_t x = near.x & -PSI_COVER_CELL; x < near.x + near.w; x += PSI_COVER_CELL)
            cover->near.items[psi_cover_cell(cover, x, y)] |=
                (uint16_t)(rows * bits_between(near.x - x, near.x + near.w - x, 1));
    }
}

/* With too little memory it stays as it is, which changes nothing but speed. */
static void make(psi_cover *cover, const psi_entry *solids, size_t count, size_t entries) {
    size_t cells = 64;
    while (cells < CELLS_FOR_AN_ENTRY * entries) cells *= 2;
    psi_cover_spoil(cover);
    if (!PSI_RESERVE(cover->near, cells, NULL) || !PSI_RESERVE(cover->heads, cells, NULL) ||
        !PSI_RESERVE(cover->entries, cells / CELLS_FOR_AN_ENTRY, NULL))
        return;
    memset(cover->near.items, 0, cells * sizeof(uint16_t));
    memset(cover->heads.items, 0, cells * sizeof(uint32_t));
    cover->last_cell = (uint32_t)cells - 1;
    cover->stride = (uint32_t)(cells * 0x9e37 >> 16) | 1; /* the golden ratio keeps rows apart */
    cover->area = cover->wanted_area;
    cover->body = cover->wanted_body;
    cover->entries.items[0] = (psi_entry){.box = PSI_NOWHERE};
    cover->entries.count = 1;
    for (size_t i = 0; i < count; i++) {
        if (!solids[i].box.w) continue;
        add_to_chains(cover, solids[i]);
        mark_near(cover, solids[i].box);
    }
    cover->fresh = true;
    cover->number++;
}

static psi_size larger(psi_size size, ps_rect rect) {
    return (psi_size){psi_max(size.w, rect.w), psi_max(size.h, rect.h)};
}

void psi_cover_miss(psi_cover *cover, ps_rect body, ps_rect area, const psi_entry *solids,
                    size_t count) {
    if (area.w > LARGEST_AREA || area.h > LARGEST_AREA) return;
    cover->wanted_body = larger(cover->wanted_body, body);
    cover->wanted_area =
        larger(larger(cover->wanted_area, area), (ps_rect){0, 0, PSI_NEAR + 1, PSI_NEAR + 1});
    /* Even working the price out takes a pass over the solids. */
    if (++cover->misses < FEWEST_MISSES + count / 4 || cover->misses < cover->price) return;
    const size_t entries = entries_for(cover, solids, count);
    cover->price = entries > MOST_ENTRIES ? 2 * cover->misses : entries / ENTRIES_FOR_A_MISS;
    if (cover->misses >= cover->price) make(cover, solids, count, entries);
}

bool psi_cover_spans(const psi_cover *cover, ps_rect area) {
    if (!cover->number) return false;
    for (const psi_entry *entry = psi_cover_chain(cover, area); entry->slot;
         entry = &cover->entries.items[entry->next]) {
        const ps_rect shared = psi_rect_clip(psi_rect_grow(entry->box, PSI_NEAR, PSI_NEAR), area);
        if (shared.w == area.w && shared.h == area.h) return true;
    }
    return false;
}

void psi_cover_free(psi_cover *cover) {
    free(cover->near.items);
    free(cover->heads.items);
    free(cover->entries.items);
}
