#include "world/cover.h"

#include <string.h>

enum { LARGEST_AREA = 96, MOST_ENTRIES = 1 << 17, ENTRIES_FOR_A_MISS = 8, FEWEST_MISSES = 32 };

/* Where an area that meets the box can start, out to the left and top edges of the cells. */
static ps_rect starts_for(const psi_cover *cover, ps_rect box) {
    const int32_t left = (box.x - cover->wanted_w + 1) & -PSI_COVER_CELL;
    const int32_t top = (box.y - cover->wanted_h + 1) & -PSI_COVER_CELL;
    return (ps_rect){left, top, box.x + box.w - left, box.y + box.h - top};
}

static size_t entries_for(const psi_cover *cover, const psi_entry *solids, size_t count) {
    size_t entries = 1;
    for (size_t i = 0; i < count && entries <= MOST_ENTRIES; i++) {
        if (!solids[i].box.w) continue;
        const ps_rect starts = starts_for(cover, solids[i].box);
        entries +=
            (size_t)(starts.w / PSI_COVER_CELL + 1) * (size_t)(starts.h / PSI_COVER_CELL + 1);
    }
    return entries;
}

static void add(psi_cover *cover, psi_entry solid) {
    const ps_rect starts = starts_for(cover, solid.box);
    const uint32_t first = (uint32_t)cover->entries.count;
    uint32_t count = first;
    for (int32_t y = starts.y; y < starts.y + starts.h; y += PSI_COVER_CELL) {
        for (int32_t x = starts.x; x < starts.x + starts.w; x += PSI_COVER_CELL) {
            uint32_t *head = psi_cover_head(cover, (uint32_t)x, (uint32_t)y);
            if (*head >= first) continue; /* two of its cells share a chain */
            solid.next = *head;
            cover->entries.items[ *head = count++] = solid;
        }
    }
    cover->entries.count = count;
}

/* With too little memory it stays spoilt, which changes nothing but speed. */
static void make(psi_cover *cover, const psi_entry *solids, size_t count, size_t entries) {
    size_t heads = 64;
    while (heads < 2 * entries) heads *= 2;
    psi_cover_spoil(cover);
    if (!PSI_RESERVE(cover->heads, heads, NULL) || !PSI_RESERVE(cover->entries, heads / 2, NULL))
        return;
    memset(cover->heads.items, 0, heads * sizeof(uint32_t));
    cover->last_head = (uint32_t)heads - 1;
    cover->entries.items[0] = (psi_entry){.box = PSI_NOWHERE};
    cover->entries.count = 1;
    for (size_t i = 0; i < count; i++)
        if (solids[i].box.w) add(cover, solids[i]);
    cover->w = cover->wanted_w;
    cover->h = cover->wanted_h;
}

void psi_cover_miss(psi_cover *cover, ps_rect area, const psi_entry *solids, size_t count) {
    if (area.w > LARGEST_AREA || area.h > LARGEST_AREA) return;
    cover->wanted_w = psi_max(cover->wanted_w, area.w);
    cover->wanted_h = psi_max(cover->wanted_h, area.h);
    /* Even working the price out takes a pass over the solids. */
    if (++cover->misses < FEWEST_MISSES + count / 4 || cover->misses < cover->price) return;
    const size_t entries = entries_for(cover, solids, count);
    cover->price = entries > MOST_ENTRIES ? 2 * cover->misses : entries / ENTRIES_FOR_A_MISS;
    if (cover->misses >= cover->price) make(cover, solids, count, entries);
}
