#include "physics/fast/dilation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_KERNEL_SIDE = 256,
    MAX_KERNEL_RUNS = 1024, /* past this a tile costs more to build than it saves */
    MAX_DILATIONS = PSI_DILATION_BUCKETS / 2,
    SLAB_PIECES = 32,
    DROPS_BEFORE_REUSE = 128,
    /* A full cache may hold what nobody wants any more. Starting over at once would thrash when
     * it is all wanted, so the plain loop takes this many moves first. */
    REFUSALS_BEFORE_RESET = 1 << 18
};

static const uint64_t no_columns[PSI_TILE_COLUMNS];
const psi_tile psi_empty_tile = {.columns = (uint64_t *)no_columns};

void psi_dilations_reset(psi_dilation_cache *cache) {
    if (!cache) return;
    for (size_t i = 0; i < cache->dilations.count; i++) {
        ps_mask_destroy(cache->dilations.items[i]->kernel);
        free(cache->dilations.items[i]->tiles);
        free(cache->dilations.items[i]);
    }
    for (size_t i = 0; i < cache->slabs.count; i++) free(cache->slabs.items[i]);
    free(cache->dilations.items);
    free(cache->slabs.items);
    *cache = (psi_dilation_cache){.epoch = cache->epoch + 1,
                                  .generation = cache->generation + 1,
                                  .built = cache->built,
                                  .most_built = cache->most_built};
}

void psi_dilations_destroy(psi_dilation_cache *cache) {
    psi_dilations_reset(cache);
    free(cache);
}

static bool can_afford(psi_dilation_cache *cache, size_t bytes) {
    if (cache->bytes + bytes <= PSI_DILATION_BYTES) return true;
    cache->refusals++;
    return false;
}

static bool worth_caching(const ps_mask *kernel) {
    const ps_rect box = kernel->box;
    if (!box.w || box.w > MAX_KERNEL_SIDE || box.h > MAX_KERNEL_SIDE) return false;
    int32_t runs = 0;
    for (int32_t x = box.x; kernel->bits && x < box.x + box.w; x++)
        for (int32_t y = box.y; y < box.y + box.h; y += 64)
            runs += __builtin_popcountll(psi_mask_edge(kernel, x, y, 0, -1));
    return runs <= MAX_KERNEL_RUNS;
}

static psi_dilation *add_dilation(ps_terrain *terrain, const ps_mask *kernel, uint32_t layers) {
    psi_dilation_cache *cache = terrain->cache;
    /* A tile's breadth of margin on each side, so that beyond the table there is only sky. */
    const ps_rect area =
        psi_rect_grow(terrain->bounds, kernel->box.w + PSI_TILE_W, kernel->box.h + 2 * PSI_TILE_H);
    psi_dilation plan = {.left = area.x,
                         .top = area.y,
                         .layers = layers,
                         .terrain = terrain,
                         .columns = (uint32_t)area.w / PSI_TILE_W + 1,
                         .rows = (uint32_t)area.h / PSI_TILE_H + 1};
    const size_t tiles = (size_t)plan.columns * plan.rows;
    const size_t bytes = sizeof plan + tiles * sizeof(void *) + psi_mask_bytes(kernel);
    if (!can_afford(cache, cache->dilations.count < MAX_DILATIONS ? bytes : PSI_DILATION_BYTES))
        return NULL;
    psi_dilation *dilation = malloc(sizeof *dilation);
    plan.tiles = calloc(tiles, sizeof(void *));
    plan.kernel = psi_mask_copy(kernel, NULL);
    if (!dilation || !plan.tiles || !plan.kernel || !PSI_PUSH(cache->dilations, dilation, NULL)) {
        ps_mask_destroy(plan.kernel);
        free(plan.tiles);
        free(dilation);
        return NULL;
    }
    *dilation = plan;
    cache->bytes += bytes;
    return dilation;
}

static psi_dilation *dilation_for(ps_terrain *terrain, const ps_mask *kernel, uint32_t layers) {
    psi_dilation_cache *cache = terrain->cache;
    const uint64_t size = (uint64_t)kernel->box.w << 32 | (uint64_t)kernel->box.h << 8 | layers;
    uint64_t bucket = psi_mix(psi_mix(kernel->hash, size), 0) % PSI_DILATION_BUCKETS;
    for (; cache->buckets[bucket]; bucket = (bucket + 1) % PSI_DILATION_BUCKETS) {
        psi_dilation *dilation = cache->dilations.items[cache->buckets[bucket] - 1];
        if (dilation->layers == layers && psi_masks_alike(dilation->kernel, kernel))
            return dilation;
    }
    psi_dilation *dilation = worth_caching(kernel) ? add_dilation(terrain, kernel, layers) : NULL;
    if (dilation) cache->buckets[bucket] = (uint16_t)cache->dilations.count;
    return dilation;
}

static bool has_cache(ps_terrain *terrain) {
    if (!terrain->cache) terrain->cache = calloc(1, sizeof *terrain->cache);
    return terrain->cache != NULL;
}

void psi_dilation_find(ps_terrain *terrain, const ps_mask *mask, uint32_t layers,
                       psi_dilation_view *view) {
    view->dilation = NULL;
    if (view->fleeting || !has_cache(terrain)) return;
    if (terrain->cache->refusals > REFUSALS_BEFORE_RESET) psi_dilations_reset(terrain->cache);
    ps_mask kernel = *mask;
    const int32_t run = mask->bits || !mask->box.h ? 1 : (mask->box.h - 1) % PSI_MAX_RUN + 1;
    kernel.box.h -= run - 1;
    psi_dilation *dilation = dilation_for(terrain, &kernel, layers);
    if (!dilation) return;
    *view = (psi_dilation_view){.dilation = dilation,
                                .epoch = terrain->cache->epoch,
                                .layers = layers,
                                .run = run,
                                .dx = mask->box.x - dilation->left,
                                .dy = mask->box.y - dilation->top};
    for (int32_t i = 0, left = run; left > 1; left -= left / 2)
        view->smear[i++] = (uint8_t)(left / 2);
}

void psi_dilations_limit(ps_terrain *terrain, size_t tiles) {
    if (has_cache(terrain)) terrain->cache->most_built = terrain->cache->built + tiles;
}

/* Takes NULL. */
static void give_back(void **chain, void *piece) {
    if (!piece) return;
    memcpy(piece, chain, sizeof *chain);
    *chain = piece;
}

static void *take(psi_dilation_cache *cache, void **chain, size_t size) {
    if (!*chain && can_afford(cache, SLAB_PIECES * size)) {
        char *slab = malloc(SLAB_PIECES * size);
        if (!slab || !PSI_PUSH(cache->slabs, slab, NULL)) {
            free(slab);
            return NULL;
        }
        cache->bytes += SLAB_PIECES * size;
        for (size_t i = SLAB_PIECES; i-- > 0;) give_back(chain, slab + i * size);
    }
    void *piece = *chain;
    if (piece) memcpy(chain, piece, sizeof *chain);
    return piece;
}

static psi_tile *take_tile(psi_dilation_cache *cache, bool with_ledges) {
    if (!cache->free_tiles && cache->dropped_count >= DROPS_BEFORE_REUSE) {
        cache->free_tiles = cache->dropped_tiles;
        cache->dropped_tiles = NULL;
        cache->dropped_count = 0;
        cache->generation++;
    }
    psi_tile *tile = take(cache, &cache->free_tiles, sizeof *tile);
    if (!tile) return NULL;
    tile->columns = take(cache, &cache->free_columns, sizeof no_columns);
    tile->ledges = with_ledges ? take(cache, &cache->free_columns, sizeof no_columns) : NULL;
    if (tile->columns && (tile->ledges || !with_ledges)) return tile;
    give_back(&cache->free_columns, tile->columns);
    give_back(&cache->free_columns, tile->ledges);
    give_back(&cache->free_tiles, tile);
    return NULL;
}

/* With no floor every walk fails, so a body that stands in the tile looks its walk cursor up again.
 */
static void drop_tile(psi_dilation_cache *cache, psi_tile *tile) {
    memset(tile->walk, 0, sizeof tile->walk);
    give_back(&cache->free_columns, tile->columns);
    give_back(&cache->free_columns, tile->ledges);
    give_back(&cache->dropped_tiles, tile);
    cache->dropped_count++;
}

/* The pixels that a tile's answers depend on, measured from its first place. */
static ps_rect tile_reach(const psi_dilation *dilation) {
    return (ps_rect){-PSI_MARGIN - 1, -PSI_TILE_ABOVE,
                     PSI_TILE_COLUMNS + dilation->kernel->box.w + 1,
                     64 + dilation->kernel->box.h - 1};
}

const psi_tile *psi_dilation_build(psi_dilation *dilation, uint32_t column, uint32_t row) {
    ps_terrain *terrain = dilation->terrain;
    const int32_t x = dilation->left + (int32_t)column * PSI_TILE_W;
    const int32_t y = dilation->top + (int32_t)row * PSI_TILE_H;
    const ps_rect reach = psi_rect_at(tile_reach(dilation), x, y);
    const psi_tile **place = &dilation->tiles[row * dilation->columns + column];
    if (!psi_terrain_in_rect(terrain, dilation->layers | PSI_ONEWAY_PLANES, reach))
        return *place = &psi_empty_tile;
    if (terrain->cache->most_built && terrain->cache->built >= terrain->cache->most_built)
        return NULL;
    const uint32_t tops = dilation->kernel->bits || !dilation->layers ? 0 : 1U << PS_ONEWAY_TOP;
    psi_tile *tile = take_tile(terrain->cache, psi_terrain_in_rect(terrain, tops, reach));
    if (!tile) {
        /* Views go stale, so that the next move looks its dilation up and resets the cache. */
        if (terrain->cache->refusals > REFUSALS_BEFORE_RESET) terrain->cache->epoch++;
        return NULL;
    }
    terrain->cache->built++;
    tile->unusual = psi_terrain_in_rect(terrain, PSI_ONEWAY_PLANES & ~tops, reach);
    psi_dilate(dilation, x, y, tile);
    return *place = tile;
}

static void forget_in_dilation(psi_dilation_cache *cache, psi_dilation *dilation, ps_rect edited) {
    const ps_rect reach = tile_reach(dilation);
    edited = psi_rect_at(edited, -dilation->left - reach.x, -dilation->top - reach.y);
    const int32_t left = psi_max((edited.x - reach.w) / PSI_TILE_W + 1, 0);
    const int32_t top = psi_max((edited.y - reach.h) / PSI_TILE_H + 1, 0);
    const int32_t right =
        psi_min((edited.x + edited.w) / PSI_TILE_W + 1, (int32_t)dilation->columns);
    const int32_t bottom = psi_min((edited.y + edited.h) / PSI_TILE_H + 1, (int32_t)dilation->rows);
    for (int32_t row = edited.y < reach.h ? 0 : top; row < bottom; row++) {
        for (int32_t column = edited.x < reach.w ? 0 : left; column < right; column++) {
            const psi_tile **place = &dilation->tiles[row * (int32_t)dilation->columns + column];
            if (*place && *place != &psi_empty_tile) drop_tile(cache, (psi_tile *)*place);
            *place = NULL;
        }
    }
}

void psi_dilations_forget(psi_dilation_cache *cache, ps_rect edited) {
    for (size_t i = 0; cache && i < cache->dilations.count; i++)
        forget_in_dilation(cache, cache->dilations.items[i], edited);
}
