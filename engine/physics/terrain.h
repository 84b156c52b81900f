/* The inside of terrain. A plane is a table of 64 x 64 chunks; an empty chunk is NULL and a full
 * one is shared. Planes and chunks are counted and copied on write, which makes snapshots cheap. */
#ifndef PSI_PHYSICS_TERRAIN_H
#define PSI_PHYSICS_TERRAIN_H

#include "physics/mask.h"
#include "pixelstep/material.h"

#include <stdatomic.h>

/* After the planes that collide, there is one for each bit of a material's id. */
enum { PSI_SHAPE_PLANES = 12, PSI_PLANES = PSI_SHAPE_PLANES + 8 };
enum { PSI_CHUNK = 64, PSI_MAX_MIXED_CHUNKS = 1 << 19 };

#define PSI_TOO_DETAILED "terrain is limited to %d squares of 64 x 64 that are part solid"

/* Sets of planes have bit n for plane n, so a set of layers is one too. */
#define PSI_ONEWAY_PLANES 0xf00U
#define PSI_MATERIAL_PLANES 0xff000U

typedef struct {
    atomic_int users;
    uint64_t columns[PSI_CHUNK];
} psi_chunk;

typedef struct {
    atomic_int users;
    int32_t mixed_chunks;
    const psi_chunk *chunks[];
} psi_plane;

typedef struct psi_dilation_cache psi_dilation_cache;

struct ps_terrain {
    ps_rect bounds;
    int32_t columns, rows; /* of chunks */
    uint32_t present;      /* the planes that exist */
    psi_plane *planes[PSI_PLANES];
    psi_dilation_cache *cache;
    ps_rect edited; /* holds all that has changed since its world last cleared this */
    bool hash_known;
    uint64_t hash;
    ps_status failure; /* of the last edit that ran out of memory or room; a world reports it */
};

extern const psi_chunk psi_full_chunk;

static inline size_t psi_chunk_count(const ps_terrain *terrain) {
    return (size_t)terrain->columns * (size_t)terrain->rows;
}

static inline void psi_note_edit(ps_terrain *terrain, ps_rect area) {
    if (area.w) terrain->edited = terrain->edited.w ? psi_rect_around(terrain->edited, area) : area;
}

static inline bool psi_chunk_is_mixed(const psi_chunk *chunk) {
    return chunk && chunk != &psi_full_chunk;
}

void psi_chunk_release(const psi_chunk *chunk);
void psi_plane_release(psi_plane *plane, size_t chunk_count);

/* The 64 pixels of column x from row y down, in any of the planes. */
uint64_t psi_terrain_column(const ps_terrain *terrain, uint32_t planes, int32_t x, int32_t y);

/* The same for `count` columns side by side. */
void psi_terrain_columns(const ps_terrain *terrain, uint32_t planes, int32_t x, int32_t y,
                         int32_t count, uint64_t *columns);

bool psi_terrain_meets(const ps_terrain *terrain, uint32_t planes, const ps_mask *mask, int32_t x,
                       int32_t y);

static inline bool psi_terrain_in_rect(const ps_terrain *terrain, uint32_t planes, ps_rect rect) {
    const ps_mask box = psi_box_mask(rect);
    return (planes & terrain->present) && psi_terrain_meets(terrain, planes, &box, 0, 0);
}

/* Makes `terrain` equal to `from`, keeping what it can of its cache. It allocates nothing. */
void psi_terrain_assign(ps_terrain *terrain, const ps_terrain *from);

/* Adds the pixels of `from`, moved by (dx, dy), that fall in an area: solids and materials alike.
 */
bool psi_terrain_overlay(ps_terrain *terrain, ps_rect area, const ps_terrain *from, int32_t dx,
                         int32_t dy, ps_error *error);

/* Depends on the pixels alone, not on how they came to be. */
uint64_t psi_terrain_hash(ps_terrain *terrain);

#endif
