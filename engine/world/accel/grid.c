#include "world/accel/grid.h"
#include "world/accel/accel.h"

#include <stdlib.h>

enum { SPARE_ENTRIES = 16, MOST_CELLS_A_SIDE = 4096, NAMED_COLUMNS = 1 << 16 };

/* Cells are 32 pixels on the first level, and four times as large on each next one. */
static uint32_t cell_along(int32_t coordinate, int32_t level) {
    return ((uint32_t)coordinate + 0x80000000U) >> (5 + 2 * level);
}

/* Cells far apart may share a name, but no query spans them. */
static uint32_t cell_named(uint32_t column, uint32_t row, int32_t level) {
    return (row * 8 + (uint32_t)level) << 16 | column % NAMED_COLUMNS;
}

static int32_t level_for(ps_rect box) {
    int32_t level = 0;
    while (psi_max(box.w, box.h) > 32 << 2 * level) level++;
    return level;
}

static uint32_t cell_for(ps_rect box, int32_t level) {
    return cell_named(cell_along(box.x, level), cell_along(box.y, level), level);
}

/* Neighbours in a row get neighbouring buckets, except where their names wrap round. */
static size_t bucket_of(const psi_grid *grid, uint32_t cell) {
    return (((cell >> 16) * 0x9e3779b1U >> 10) + cell) & (grid->heads.count - 1);
}

static psi_list *members_of(ps_world *world, bool solid) {
    return &world->lists[solid ? PSI_SOLID_LIST : PSI_OTHER_LIST];
}

static psi_entry new_entry(psi_grid *grid, psi_slot *slot, ps_rect box) {
    const int32_t level = level_for(box);
    grid->levels |= 1U << level;
    grid->widest[level] = psi_max(grid->widest[level], box.w);
    grid->tallest[level] = psi_max(grid->tallest[level], box.h);
    return (psi_entry){box, slot, cell_for(box, level), 0};
}

/* 0 when it has none. Building does not visit the slots that it leaves out. */
static uint32_t entry_of(const psi_grid *grid, const psi_slot *slot) {
    const uint32_t place = slot->entry;
    return place < grid->entries.count && grid->entries.items[place].slot == slot ? place : 0;
}

static void file_afresh(psi_grid *grid, psi_slot *slot, ps_rect box) {
    grid->entries.items[entry_of(grid, slot)].box = PSI_NOWHERE;
    slot->entry = 0;
    if (!box.w) return;
    if (grid->entries.count == grid->most_entries) {
        grid->state = PSI_GRID_UNBUILT;
        return;
    }
    psi_entry entry = new_entry(grid, slot, box);
    uint32_t *head = &grid->heads.items[bucket_of(grid, entry.cell)];
    entry.next = *head;
    slot->entry = *head = (uint32_t)grid->entries.count++;
    grid->entries.items[*head] = entry;
}

/* To the caches that keep answers about solids. */
static inline void show_solid(ps_world *world, psi_slot *slot, ps_rect box) {
    if (world->accel.sleepers.by_index.count) psi_sleepers_see_solid(world, slot);
    if (world->accel.memo.stamps) psi_memo_see_solid(&world->accel.memo, slot, box);
}

static inline void refile(ps_world *world, psi_grid *grid, psi_slot *slot, bool solid) {
    if (!slot->alive) return;
    const ps_rect box = psi_box_of(world, slot);
    ps_rect *old = &grid->entries.items[entry_of(grid, slot)].box;
    const uint32_t moved = (uint32_t)(box.x ^ old->x) | (uint32_t)(box.y ^ old->y);
    const bool resized = (box.w ^ old->w) | (box.h ^ old->h);
    const bool changed = resized || (moved && box.w);
    world->accel.grid_changed |= changed;
    if (solid && changed) psi_solid_map_invalidate(&grid->solid_map);
    if (solid) show_solid(world, slot, box);
    if (resized || (moved >= 32 && (!box.w || moved >> 2 * level_for(box) >= 32)))
        file_afresh(grid, slot, box);
    else
        *old = box;
}

void psi_grid_refile(ps_world *world, psi_grid *grid, psi_slot *slot) {
    refile(world, grid, slot, slot->solid);
}

void psi_grid_remove(ps_world *world, psi_slot *slot) {
    psi_grid *grid = psi_grid_for(world, slot->solid);
    if (grid->state != PSI_GRID_UNBUILT)
        grid->entries.items[entry_of(grid, slot)].box = PSI_NOWHERE;
    psi_solid_map_invalidate(&grid->solid_map);
    psi_memo_lose_solid(&world->accel.memo, psi_index_of(slot->self.id));
}

/* Lists the entries to be. With a solid map, only for movers near it. */
static psi_entry *draft(ps_world *world, psi_grid *grid, psi_list members,
                        const psi_solid_map *near, psi_entry *end) {
    if (near) {
        psi_slot **sifted = world->found.items + world->found.count;
        members = (psi_list){
            .items = sifted,
            .count = psi_solid_map_filter(world, near, members.items, members.count, sifted)};
    }
    for (size_t i = 0; i < members.count; i++) {
        psi_slot *slot = psi_list_at(&members, i);
        if (!slot->alive || (near && !slot->moves)) continue;
        const ps_rect box = psi_box_of(world, slot);
        if (box.w) *end++ = new_entry(grid, slot, box);
    }
    return end;
}

/* A counting sort by bucket, from the spare half of the entries. */
static bool build(ps_world *world, psi_grid *grid, const psi_list *members,
                  const psi_solid_map *near) {
    const size_t most = 2 * members->count + SPARE_ENTRIES;
    if (!PSI_RESERVE(grid->heads, 4 * most + 1, psi_error_slot(world)) ||
        !PSI_RESERVE(grid->entries, most, psi_error_slot(world)) ||
        !PSI_RESERVE(world->found, world->found.count + members->count, psi_error_slot(world)))
        return false;
    world->accel.grid_changed = true;
    *grid = (psi_grid){.partial = near ? near->number : 0,
                       .entries = grid->entries,
                       .heads = grid->heads,
                       .solid_map = grid->solid_map};
    psi_solid_map_invalidate(&grid->solid_map);
    psi_entry *entries = grid->entries.items, *drafts = entries + members->count + 1;
    const size_t count = (size_t)(draft(world, grid, *members, near, drafts) - drafts);

    size_t buckets = SPARE_ENTRIES;
    while (buckets < 2 * count + SPARE_ENTRIES) buckets *= 2;
    grid->heads.count = buckets;
    memset(grid->heads.items, 0, (2 * buckets + 1) * sizeof(uint32_t));
    uint32_t *starts = grid->heads.items + buckets;
    for (size_t i = 0; i < count; i++)
        starts[drafts[i].next = (uint32_t)bucket_of(grid, drafts[i].cell)]++;
    for (uint32_t i = 0, end = 1; i <= buckets; i++) starts[i] = end += starts[i];
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = drafts[i].slot->entry = --starts[drafts[i].next];
        entries[place] = drafts[i];
    }
    entries[0] = (psi_entry){.box = PSI_NOWHERE};
    grid->entries.count = grid->sorted = count + 1;
    grid->most_entries = 2 * count + SPARE_ENTRIES;
    return true;
}

/* A level built of instances has thousands that never change, and the memo can tell which. */
static void refresh_solids(ps_world *world, psi_grid *grid) {
    const psi_list members = *members_of(world, true);
    for (size_t i = 0; i < members.count; i++) {
        psi_slot *slot = psi_list_at(&members, i);
        if (!psi_cached_mask_fits(slot) || !psi_memo_knows_solid(&world->accel.memo, slot)) {
            psi_grid_refile(world, grid, slot);
            if (grid->state != PSI_GRID_STALE) return;
        } else if (world->accel.sleepers.by_index.count && slot->alive) {
            psi_sleepers_see_solid(world, slot);
        }
    }
}

static void refresh(ps_world *world, psi_grid *grid, bool solid) {
    const psi_list members = *members_of(world, solid);
    for (size_t i = 0; i < members.count && grid->state == PSI_GRID_STALE; i++) {
        if (i + PSI_LOOK_AHEAD < members.count)
            __builtin_prefetch(&grid->entries.items[members.items[i + PSI_LOOK_AHEAD / 2]->entry]);
        refile(world, grid, psi_list_at(&members, i), solid);
    }
}

static void show_all_solids(ps_world *world) {
    const psi_list *solids = members_of(world, true);
    psi_memo_find_missing_solids(world);
    for (size_t i = 0; i < solids->count; i++)
        if (solids->items[i]->alive)
            show_solid(world, solids->items[i], psi_box_of(world, solids->items[i]));
}

static bool catch_up(ps_world *world, bool solid, const psi_solid_map *near) {
    psi_grid *grid = psi_grid_for(world, solid);
    if (!world->call) psi_grid_go_stale(grid);
    for (const psi_call *call = world->call; call; call = call->outer) {
        if (call->slot && call->slot->solid == solid) psi_accel_update(world, call->slot);
        if (call->other && call->other->solid == solid) psi_accel_update(world, call->other);
    }
    const size_t touched = solid ? world->accel.touched_solids : world->accel.touched.count;
    for (size_t i = 0; i < touched; i++) psi_accel_update(world, world->accel.touched.items[i]);
    if (grid->state == PSI_GRID_CURRENT) {
        if (!grid->partial || (near && near->number == grid->partial)) return true;
        near = NULL; /* or it might be built over and over */
    }
    if (near || grid->partial) grid->state = PSI_GRID_UNBUILT;
    if (solid && world->accel.memo.stamps && grid->state == PSI_GRID_STALE)
        refresh_solids(world, grid);
    else
        refresh(world, grid, solid);
    if (grid->state == PSI_GRID_UNBUILT) {
        if (!build(world, grid, members_of(world, solid), near)) return false;
        if (solid) show_all_solids(world);
    }
    grid->state = PSI_GRID_CURRENT;
    return world->accel.dirty = true;
}

bool psi_grid_catch_up(ps_world *world, bool solid) { return catch_up(world, solid, NULL); }

/* Writes each candidate and keeps the right ones, which takes no branch. */
static psi_slot **gather_row(const psi_grid *grid, ps_rect area, uint32_t cell, uint32_t columns,
                             psi_slot **end) {
    const psi_entry *entries = grid->entries.items;
    const size_t buckets = grid->heads.count, first = bucket_of(grid, cell);
    const uint32_t *heads = grid->heads.items, *starts = heads + buckets;
    for (size_t from = first, to = first + columns;; from = 0, to -= buckets) {
        for (size_t i = starts[from], last = starts[to < buckets ? to : buckets]; i < last; i++) {
            *end = entries[i].slot;
            end += psi_overlap(entries[i].box, area) & ((entries[i].cell ^ cell) >> 16 == 0);
        }
        if (to <= buckets) break;
    }
    for (size_t column = 0; grid->entries.count > grid->sorted && column < columns; column++) {
        for (uint32_t i = heads[(first + column) & (buckets - 1)]; i; i = entries[i].next) {
            *end = entries[i].slot;
            end += psi_overlap(entries[i].box, area) & ((entries[i].cell ^ cell) >> 16 == 0);
        }
    }
    return end;
}

/* False when there are more cells than entries to look at. */
static bool gather_level(const psi_grid *grid, ps_rect area, int32_t level, psi_slot ***found) {
    const uint32_t left = cell_along(area.x - grid->widest[level] + 1, level);
    const uint32_t top = cell_along(area.y - grid->tallest[level] + 1, level);
    const uint32_t columns = cell_along(area.x + area.w - 1, level) - left + 1;
    const uint32_t rows = cell_along(area.y + area.h - 1, level) - top + 1;
    if ((columns | rows) >= MOST_CELLS_A_SIDE || 2 * columns * rows > grid->entries.count)
        return false;
    for (uint32_t column = left, end = left + columns, run; column < end; column += run) {
        run = (uint32_t)psi_min((int32_t)(end - column),
                                NAMED_COLUMNS - (int32_t)(column % NAMED_COLUMNS));
        for (uint32_t row = top; row < top + rows; row++)
            *found = gather_row(grid, area, cell_named(column, row, level), run, *found);
    }
    return true;
}

static psi_slot **gather_all(const psi_grid *grid, ps_rect area, psi_slot **end) {
    for (size_t i = 1, count = grid->entries.count; i < count; i++) {
        *end = grid->entries.items[i].slot;
        end += psi_overlap(grid->entries.items[i].box, area);
    }
    return end;
}

static void gather(ps_world *world, bool solid, ps_rect area, const psi_solid_map *near) {
    const psi_grid *grid = psi_grid_for(world, solid);
    const size_t members = members_of(world, solid)->count;
    if (!members || area.w < 1 || area.h < 1 || !catch_up(world, solid, near) ||
        !PSI_RESERVE(world->found, world->found.count + members + 1, psi_error_slot(world)))
        return;
    psi_slot **const start = world->found.items + world->found.count, **end = start;
    for (uint32_t levels = grid->levels; levels; levels &= levels - 1) {
        if (gather_level(grid, area, psi_lowest_bit(levels), &end)) continue;
        end = gather_all(grid, area, start);
        break;
    }
    world->found.count += (size_t)(end - start);
}

void psi_find_solids(ps_world *world, ps_rect area) { gather(world, true, area, NULL); }

void psi_find_others(ps_world *world, ps_rect area) { gather(world, false, area, NULL); }

void psi_find_movers(ps_world *world, ps_rect area) {
    const psi_solid_map *solid_map = &world->accel.solids.solid_map;
    gather(world, false, area, psi_solid_map_spans(solid_map, area) ? solid_map : NULL);
}

void psi_grid_free(psi_grid *grid) {
    free(grid->entries.items);
    free(grid->heads.items);
    psi_solid_map_free(&grid->solid_map);
}
