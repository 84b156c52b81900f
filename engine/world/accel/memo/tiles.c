/* Making the memo's tiles, and voiding them when something changes. */
#include "world/accel/memo/reader.h"

#include <stdlib.h>

enum {
    CELL = 64,
    SIDE = 64,           /* cells, after which they wrap round */
    CELLS = SIDE * SIDE, /* in each of the two sets of stamps; the second is for terrain alone */
    MOST_TILES = 4096,   /* these two come to 11 MiB; when more are wanted it starts again */
    MOST_PAGES = 8192,
    MOST_AREA_SIDE = 512, /* each change voids as far around it as the largest tile looks */
    SETTLING_FRAMES = 3
};

static uint16_t cell_at(int32_t x, int32_t y) {
    return (uint16_t)((uint32_t)y / CELL % SIDE * SIDE + (uint32_t)x / CELL % SIDE);
}

static void stamp(const psi_memo *memo, int64_t *stamps, ps_rect area) {
    if (!area.w) return;
    area = psi_rect_grow(area, memo->reach.x, memo->reach.y);
    const int32_t right = area.x + psi_min(area.w, SIDE * CELL);
    const int32_t bottom = area.y + psi_min(area.h, SIDE * CELL);
    const int64_t frame = memo->frame;
    for (int32_t y = area.y & -CELL; y < bottom; y += CELL)
        for (int32_t x = area.x & -CELL; x < right; x += CELL) stamps[cell_at(x, y)] = frame;
}

void psi_memo_see_edit(psi_memo *memo, ps_rect area) {
    if (!memo->stamps) return;
    stamp(memo, memo->stamps, area);
    stamp(memo, memo->stamps + CELLS, area);
}

static void stop(psi_memo *memo) {
    psi_memo_free(memo);
    *memo = (psi_memo){0};
}

static void note_solid(psi_memo *memo, uint32_t index, const psi_memo_solid *now) {
    if (!PSI_RESERVE(memo->solids, (size_t)index + 1, NULL)) {
        stop(memo);
        return;
    }
    while (memo->solids.count <= index)
        memo->solids.items[memo->solids.count++] = (psi_memo_solid){0};
    const ps_rect was = memo->solids.items[index].box;
    const bool near = psi_rects_meet(was, now->box);
    if (!near) stamp(memo, memo->stamps, was);
    stamp(memo, memo->stamps, near ? psi_rect_around(was, now->box) : now->box);
    memo->solids.items[index] = *now;
}

void psi_memo_see_solid(psi_memo *memo, const psi_slot *slot, ps_rect box) {
    if (psi_memo_knows_solid(memo, slot)) return;
    const psi_memo_solid now = {slot->cached_mask ? slot->cached_mask->number : 0,
                                psi_solid_traits(slot),
                                {slot->self.x, slot->self.y},
                                box};
    note_solid(memo, psi_index_of(slot->self.id), &now);
}

void psi_memo_lose_solid(psi_memo *memo, uint32_t index) {
    if (index < memo->solids.count) note_solid(memo, index, &(psi_memo_solid){0});
}

/* A restore mostly brings the same ones back, so their answers are kept until that is known. */
void psi_memo_lose_all_solids(psi_memo *memo) { memo->unsure = memo->solids.count > 0; }

void psi_memo_find_missing_solids(ps_world *world) {
    psi_memo *memo = &world->accel.memo;
    for (uint32_t i = 0; memo->unsure && i < memo->solids.count; i++) {
        const psi_slot *slot = i < world->by_index.count ? world->by_index.items[i] : NULL;
        if (memo->solids.items[i].shape && !(slot && slot->solid)) psi_memo_lose_solid(memo, i);
    }
    memo->unsure = false;
}

static void start(ps_world *world) {
    psi_memo *memo = &world->accel.memo;
    memo->frame = SETTLING_FRAMES;
    memo->stamps = psi_alloc(2 * CELLS, sizeof *memo->stamps, NULL);
    memo->buckets = psi_alloc(PSI_MEMO_BUCKETS, sizeof *memo->buckets, NULL);
    if (!memo->stamps || !memo->buckets) stop(memo);
    psi_grid_go_stale(&world->accel.solids); /* so that it shows every solid again */
}

bool psi_memo_catch_up(ps_world *world) {
    if (world->terrain->edited.w) psi_see_edits(world);
    if (!world->accel.memo.stamps) start(world);
    psi_memo_find_missing_solids(world);
    return (!world->lists[PSI_SOLID_LIST].count || psi_grid_catch_up(world, true)) &&
           world->accel.memo.stamps;
}

static void forget_all(psi_memo *memo) {
    memset(memo->buckets, 0, PSI_MEMO_BUCKETS * sizeof *memo->buckets);
    memo->tiles.count = memo->pages.count = 0;
    memo->reach = (psi_ivec){0, 0};
}

static psi_memo_tile *add_tile(psi_memo *memo, const psi_memo_key *key, psi_ivec corner) {
    if (!PSI_RESERVE(memo->tiles, memo->tiles.count + 1, NULL)) return NULL;
    uint16_t *bucket = psi_memo_bucket(memo, key, corner);
    psi_memo_tile *tile = &memo->tiles.items[memo->tiles.count++];
    memset(tile, 0, offsetof(psi_memo_tile, ground));
    tile->key = *key;
    tile->corner = corner;
    tile->next = *bucket;
    *bucket = (uint16_t)memo->tiles.count;
    return tile;
}

static void clear_page(psi_memo *memo, uint16_t number) {
    if (number) memset(&memo->pages.items[number - 1], 0, sizeof(psi_memo_page));
}

/* Makes or empties the tile of a place. */
static psi_memo_tile *renew_tile(psi_memo_reader *reader, psi_ivec at) {
    psi_memo *memo = &reader->world->accel.memo;
    const psi_ivec corner = psi_memo_corner(at);
    psi_memo_tile *tile = psi_memo_find_tile(memo, &reader->key, corner);
    if (tile && tile->made > memo->stamps[tile->cell]) return NULL; /* it is barred */
    const ps_rect places =
        psi_rect_grow((ps_rect){corner.x, corner.y, PSI_MEMO_SIDE, PSI_MEMO_SIDE}, PSI_MEMO_MARGIN,
                      PSI_MEMO_MARGIN);
    const ps_rect area = psi_memo_area(reader->slot, places);
    const uint16_t cell = cell_at(area.x + area.w / 2, area.y + area.h / 2) +
                          (reader->key.options & PSI_TERRAIN_ALONE ? CELLS : 0);
    if (area.w > MOST_AREA_SIDE || area.h > MOST_AREA_SIDE ||
        memo->stamps[cell] > memo->frame - SETTLING_FRAMES)
        return NULL;
    const bool lasting = psi_memo_prepare(reader, places);
    reader->prepared = (ps_rect){0}; /* one move has need of far fewer obstacles */
    if (!memo->stamps || (!tile && !(tile = add_tile(memo, &reader->key, corner)))) return NULL;
    tile->made = memo->frame;
    tile->cell = cell;
    tile->barred = !lasting;
    tile->links[0] = tile->links[1] = 0;
    memset(tile->rows, 0, sizeof tile->rows);
    for (size_t i = 0; i < PSI_COUNT(tile->pages); i++) clear_page(memo, tile->pages[i]);
    memo->reach =
        (psi_ivec){psi_max(memo->reach.x, area.w / 2 + 1), psi_max(memo->reach.y, area.h / 2 + 1)};
    return lasting ? tile : NULL;
}

psi_memo_cursor psi_memo_make_room(psi_memo_reader *reader, psi_ivec at) {
    psi_memo *memo = &reader->world->accel.memo;
    if (memo->tiles.count == MOST_TILES || memo->pages.count == MOST_PAGES) forget_all(memo);
    psi_memo_tile *tile = psi_memo_good_tile(memo, &reader->key, at);
    if (!tile) tile = renew_tile(reader, at);
    uint16_t *page = tile ? psi_memo_page_number(tile, at) : NULL;
    if (page && !*page && PSI_RESERVE(memo->pages, memo->pages.count + 1, NULL))
        clear_page(memo, *page = (uint16_t)++memo->pages.count);
    return psi_memo_look(memo, tile, at);
}

void psi_memo_free(psi_memo *memo) {
    free(memo->stamps);
    free(memo->buckets);
    free(memo->tiles.items);
    free(memo->pages.items);
    free(memo->solids.items);
    free(memo->obstacles.items);
}
