/* The fast path's cache. A dilation is the terrain dilated by one mask: one bit for each place
 * where the mask would meet a solid, so a probe is a bit test. It is built lazily, in tiles.
 *
 * Boxes of one width share a dilation when their heights are close. The dilation is made for a
 * shorter box, and the missing rows, the `run`, are made up when it is read. */
#ifndef PSI_PHYSICS_FAST_DILATION_H
#define PSI_PHYSICS_FAST_DILATION_H

#include "physics/terrain.h"

#define PSI_INLINE inline __attribute__((always_inline))
#define PSI_OUT_OF_LINE __attribute__((noinline))

enum {
    PSI_TILE_W = 128,
    PSI_TILE_H = 32,
    PSI_MARGIN = 8, /* a tile also answers for this far around it */
    PSI_TILE_COLUMNS = PSI_TILE_W + 2 * PSI_MARGIN,
    PSI_TILE_ABOVE = 12, /* the bit of a column that stands for the tile's first row */
    PSI_MAX_RUN = 8,
    PSI_DILATION_BYTES = 48 << 20 /* the cap on one terrain's cache */
};

/* One column of the uppermost ground in a tile. It knows a climb of 1 and one of 2. */
typedef struct {
    uint8_t floor;    /* its first blocked bit; 0 where there is none with headroom */
    uint8_t walls;    /* for each climb, two bits: a wall ends its reach to the left, and right */
    uint8_t reach[2]; /* the steps that can be walked left, plus 16 times those right */
} psi_walk;

enum { PSI_MAX_WALK = 15 };

/* A place on the ground, with its column. */
typedef struct {
    const psi_walk *walk; /* NULL for none */
    int32_t x, y;
} psi_walk_cursor;

/* Most moves read only the walks, so the columns are kept elsewhere and the walks close together.
 */
typedef struct {
    uint64_t *columns;
    uint64_t *ledges; /* the same for the mask's lowest row and one-way tops; NULL with none near */
    bool unusual;     /* a one-way surface is near that only the plain loop understands */
    psi_walk walk[PSI_TILE_COLUMNS];
} psi_tile;

typedef struct {
    const psi_tile **tiles; /* NULL where not built */
    int32_t left, top;      /* where the first tile is, for the mask's top left */
    uint32_t columns, rows;
    uint32_t layers;
    ps_mask *kernel;
    ps_terrain *terrain;
} psi_dilation;

/* A mask's way into its dilation. Keep one between moves to skip the look-up. */
typedef struct {
    psi_dilation *dilation; /* NULL when the mask has none */
    uint32_t epoch;         /* stale when it is not the cache's */
    uint32_t layers;
    int32_t run;
    uint8_t smear[3]; /* the shifts that spread a bit over a run */
    bool fleeting;    /* the mask is likely to be gone before a dilation of it has paid */
    int32_t dx, dy;   /* from the mask's origin to the dilation's own coordinates */
} psi_dilation_view;

enum { PSI_DILATION_BUCKETS = 2048 };

struct psi_dilation_cache {
    uint32_t epoch;
    uint32_t generation; /* changes before a tile's memory is used again */
    uint32_t refusals;   /* since the cache filled up */
    size_t bytes;
    size_t built, most_built; /* tiles; with a limit of 0 there is none */
    /* Chains through the first bytes of each. A walk cursor may still point into a dropped tile. */
    void *free_tiles, *free_columns, *dropped_tiles;
    size_t dropped_count;
    PSI_ARRAY(void *) slabs;
    PSI_ARRAY(psi_dilation *) dilations;
    uint16_t buckets[PSI_DILATION_BUCKETS]; /* indices into `dilations`, plus one */
};

/* Brings a view up to date. This may empty the cache, so no tile pointer survives it. */
void psi_dilation_find(ps_terrain *terrain, const ps_mask *mask, uint32_t layers,
                       psi_dilation_view *view);

static inline bool psi_dilation_is_current(const ps_terrain *terrain, const psi_dilation_view *view,
                                           uint32_t layers) {
    return view->dilation && view->epoch == terrain->cache->epoch && view->layers == layers;
}

/* NULL when the cache is full, or has built as many as it may for now. */
const psi_tile *psi_dilation_build(psi_dilation *dilation, uint32_t column, uint32_t row);

/* Fills a tile whose first place is (x, y), and its ledges if it has them. */
void psi_dilate(const psi_dilation *dilation, int32_t x, int32_t y, psi_tile *tile);

extern const psi_tile psi_empty_tile;

/* (u, v) is in the dilation's own coordinates. NULL where no tile has been built. */
static inline const psi_tile *psi_dilation_built_tile(const psi_dilation *dilation, uint32_t u,
                                                      uint32_t v) {
    const uint32_t column = u / PSI_TILE_W, row = v / PSI_TILE_H;
    if (PSI_UNLIKELY(column >= dilation->columns || row >= dilation->rows)) return &psi_empty_tile;
    return dilation->tiles[row * dilation->columns + column];
}

static inline const psi_tile *psi_dilation_tile(psi_dilation *dilation, uint32_t u, uint32_t v) {
    const psi_tile *tile = psi_dilation_built_tile(dilation, u, v);
    return PSI_UNLIKELY(!tile) ? psi_dilation_build(dilation, u / PSI_TILE_W, v / PSI_TILE_H)
                               : tile;
}

/* Lets the cache build only so many more tiles, to spread the work of filling it over frames. */
void psi_dilations_limit(ps_terrain *terrain, size_t tiles);

/* Each of these takes NULL. */
void psi_dilations_forget(psi_dilation_cache *cache, ps_rect edited);
void psi_dilations_reset(psi_dilation_cache *cache);
void psi_dilations_destroy(psi_dilation_cache *cache);

#endif
