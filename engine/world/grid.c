#include "world/grid.h"
#include "world/world.h"

#include <stdlib.h>

/* Cells are 32 pixels on the first level, and four times as large on each next one. */
static int32_t cell_of(int32_t coordinate, int32_t level) {
    return (int32_t)(((uint32_t)coordinate + 0x80000000U) >> (5 + 2 * level));
}

/* Neighbours in a row get neighbouring buckets, which keeps a query's reads together. */
static int32_t bucket_of(const psi_grid *grid, int32_t column, int32_t row, int32_t level) {
    const uint32_t line = ((uint32_t)row * 8 + (uint32_t)level) * 0x9e3779b1U;
    return (int32_t)(((line >> 10) + (uint32_t)column) & (grid->heads.count - 1));
}

static psi_list *members_of(ps_world *world, bool solid) {
    return &world->lists[solid ? PSI_SOLID_LIST : PSI_OTHER_LIST];
}

static void unlink_proxy(ps_world *world, psi_grid *grid, psi_proxy *proxy) {
    if (proxy->bucket < 0) return;
    psi_proxy *proxies = world->proxies.items;
    if (proxy->next >= 0) proxies[proxy->next].previous = proxy->previous;
    *(proxy->previous >= 0 ? &proxies[proxy->previous].next : &grid->heads.items[proxy->bucket]) =
        proxy->next;
    grid->members[proxy->level]--;
    proxy->bucket = -1;
}

static void refile(ps_world *world, psi_grid *grid, int32_t index, ps_rect box) {
    psi_proxy *proxy = &world->proxies.items[index];
    unlink_proxy(world, grid, proxy);
    proxy->box = box;
    if (!box.w) return;
    int32_t level = 0;
    while (psi_max(box.w, box.h) > 32 << 2 * level) level++;
    const int32_t bucket = bucket_of(grid, cell_of(box.x, level), cell_of(box.y, level), level);
    *proxy = (psi_proxy){box, grid->heads.items[bucket], -1, bucket, level};
    if (proxy->next >= 0) world->proxies.items[proxy->next].previous = index;
    grid->heads.items[bucket] = index;
    grid->members[level]++;
    grid->widest[level] = psi_max(grid->widest[level], box.w);
    grid->tallest[level] = psi_max(grid->tallest[level], box.h);
}

void psi_grid_update(ps_world *world, psi_slot *slot) {
    if (!slot->indexed) return;
    const int32_t index = (int32_t)psi_index_of(slot->self.id);
    psi_proxy *proxy = &world->proxies.items[index];
    const ps_rect box = psi_box_of(world, slot), old = proxy->box;
    const uint32_t moved = (uint32_t)(box.x ^ old.x) | (uint32_t)(box.y ^ old.y);
    if (moved >> (5 + 2 * proxy->level) || box.w != old.w || box.h != old.h)
        refile(world, &world->grids[slot->kind->solid], index, box);
    else
        proxy->box = box;
}

void psi_grid_add(ps_world *world, psi_slot *slot) {
    const bool solid = slot->kind->solid;
    if (members_of(world, solid)->count > world->grids[solid].heads.count)
        psi_grid_drop(world, solid);
    if (!world->grids[solid].built) return;
    world->proxies.items[psi_index_of(slot->self.id)] = (psi_proxy){.bucket = -1};
    slot->indexed = true;
    psi_grid_update(world, slot);
}

void psi_grid_remove(ps_world *world, psi_slot *slot) {
    if (!slot->indexed) return;
    unlink_proxy(world, &world->grids[slot->kind->solid],
                 &world->proxies.items[psi_index_of(slot->self.id)]);
    slot->indexed = false;
}

void psi_grid_drop(ps_world *world, bool solid) {
    if (!world->grids[solid].built) return;
    world->grids[solid].built = false;
    const psi_list *members = members_of(world, solid);
    for (size_t i = 0; i < members->count; i++) members->items[i]->indexed = false;
}

void psi_grid_refresh(ps_world *world, bool solid) {
    const psi_list *members = members_of(world, solid);
    for (size_t i = 0; world->grids[solid].built && i < members->count; i++)
        psi_grid_update(world, members->items[i]);
}

static bool build(ps_world *world, bool solid) {
    psi_grid *grid = &world->grids[solid];
    const psi_list *members = members_of(world, solid);
    size_t buckets = 64;
    while (buckets < members->count * 4) buckets *= 2;
    if (!PSI_RESERVE(grid->heads, buckets, psi_error_slot(world))) return false;
    *grid = (psi_grid){.built = true, .heads = grid->heads};
    grid->heads.count = buckets;
    memset(grid->heads.items, 0xff, buckets * sizeof(int32_t));
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i]->alive) psi_grid_add(world, members->items[i]);
    return true;
}

static bool bring_up_to_date(ps_world *world, bool solid) {
    if (!world->grids[solid].built) return build(world, solid);
    if (!world->call) psi_grid_refresh(world, solid);
    for (const psi_call *call = world->call; call; call = call->outer)
        if (call->slot) psi_grid_update(world, call->slot);
    for (size_t i = 0; i < world->lent.count; i++) psi_grid_update(world, world->lent.items[i]);
    return true;
}

static bool overlap(ps_rect a, ps_rect b) {
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h);
}

/* The cells of one level in which something that meets the area may be filed. */
static ps_rect cells_for(const psi_grid *grid, ps_rect area, int32_t level) {
    const int32_t left = cell_of(area.x - grid->widest[level] + 1, level);
    const int32_t top = cell_of(area.y - grid->tallest[level] + 1, level);
    return (ps_rect){left, top, cell_of(area.x + area.w - 1, level) - left + 1,
                     cell_of(area.y + area.h - 1, level) - top + 1};
}

static void gather_level(ps_world *world, const psi_grid *grid, ps_rect area, int32_t level) {
    const psi_proxy *proxies = world->proxies.items;
    const ps_rect cells = cells_for(grid, area, level);
    for (int32_t row = cells.y; row < cells.y + cells.h; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.w; column++) {
            int32_t index = grid->heads.items[bucket_of(grid, column, row, level)];
            for (; index >= 0; index = proxies[index].next) {
                const psi_proxy *proxy = &proxies[index];
                if (overlap(proxy->box, area) && proxy->level == level &&
                    cell_of(proxy->box.x, level) == column && cell_of(proxy->box.y, level) == row)
                    world->found.items[world->found.count++] = world->by_index.items[index];
            }
        }
    }
}

void psi_grid_gather(ps_world *world, bool solid, ps_rect area) {
    psi_grid *grid = &world->grids[solid];
    const psi_list *members = members_of(world, solid);
    if (!members->count || area.w < 1 || area.h < 1 || !bring_up_to_date(world, solid) ||
        !PSI_RESERVE(world->found, world->found.count + members->count, psi_error_slot(world)))
        return;
    grid->asked = true;
    const size_t first = world->found.count;
    for (int32_t level = 0; level < PSI_GRID_LEVELS; level++) {
        if (!grid->members[level]) continue;
        const ps_rect cells = cells_for(grid, area, level);
        if ((size_t)cells.w * (size_t)cells.h <= members->count) {
            gather_level(world, grid, area, level);
            continue;
        }
        /* There are more cells than instances to look at. */
        world->found.count = first;
        for (size_t i = 0; i < members->count; i++) {
            psi_slot *slot = members->items[i];
            const ps_rect box = world->proxies.items[psi_index_of(slot->self.id)].box;
            if (slot->alive && box.w && overlap(box, area))
                world->found.items[world->found.count++] = slot;
        }
        return;
    }
}

static int by_age(const void *a, const void *b) {
    const ps_id left = (*(psi_slot *const *)a)->self.id, right = (*(psi_slot *const *)b)->self.id;
    return (left > right) - (left < right);
}

void psi_sort_found(ps_world *world, size_t first) {
    const size_t count = world->found.count - first;
    if (count < 2) return;
    psi_slot **items = world->found.items + first;
    if (count > 48) {
        qsort(items, count, sizeof(void *), by_age);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        psi_slot *slot = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1]->self.id > slot->self.id; at--) items[at] = items[at - 1];
        items[at] = slot;
    }
}
