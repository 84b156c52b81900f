/* A lookup table of the solid instances, which answers in one read where the grid takes several.
 * Each 32 px cell has a chain of the solids that a small area starting in it might meet, and each
 * 8 px square has a bit that says whether a walk starting in it might meet any. Any change to a
 * solid invalidates the table, so it is built only when it is likely to save more than it costs. */
#ifndef PSI_WORLD_ACCEL_SOLID_MAP_H
#define PSI_WORLD_ACCEL_SOLID_MAP_H

#include "world/accel/prefetch.h"

enum { PSI_SOLID_MAP_CELL = 32, PSI_SOLID_MAP_BIT = 8, PSI_MOST_SLACK = 32 };

/* An instance in one of the chains of a solid map or a grid. Entry 0 ends a chain and meets
 * nothing. */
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

/* The most that a solid map answers for. */
typedef struct {
    psi_size area; /* in its chains */
    psi_size body; /* in its bits, with `slack` more across and `slack` + 1 more down */
    int32_t slack;
} psi_scope;

typedef struct {
    bool fresh;      /* when it is not, it still shows where the solids were */
    uint64_t number; /* of times that it has been made */
    psi_scope scope, wanted;
    uint32_t last_cell, last_bit; /* all ones, to wrap round with */
    uint32_t stride;              /* cells in a row */
    PSI_ARRAY(uint64_t) near;
    PSI_ARRAY(uint32_t) heads;
    PSI_ARRAY(psi_entry) entries;
    size_t misses, price; /* the questions that it has not answered, and how many it is worth */
    size_t answers, cost; /* the same for those that it has answered */
} psi_solid_map;

static inline void psi_solid_map_invalidate(psi_solid_map *solid_map) {
    solid_map->fresh = false;
    solid_map->misses = solid_map->price = 0;
}

/* For a walk of so many pixels, or a block that reaches half as far. */
static inline void psi_solid_map_want_slack(psi_solid_map *solid_map, int32_t slack) {
    if (slack <= solid_map->wanted.slack || slack > PSI_MOST_SLACK) return;
    solid_map->wanted.slack = slack;
    psi_solid_map_invalidate(solid_map);
}

/* Notes that the grid had to answer a body about an area, and may make the solid map from its
 * entries.
 */
void psi_solid_map_miss(psi_solid_map *solid_map, ps_rect body, ps_rect area,
                        const psi_entry *solids, size_t count, ps_rect room);

/* Whether every body that meets the area is one that psi_solid_map_may_be_near is true of. */
bool psi_solid_map_spans(const psi_solid_map *solid_map, ps_rect area);

/* Copies to `sifted` the slots that psi_solid_map_may_be_near is true of, and perhaps others. Gives
 * how many. */
size_t psi_solid_map_filter(ps_world *world, const psi_solid_map *solid_map, psi_slot *const *slots,
                            size_t count, psi_slot **sifted);

void psi_solid_map_free(psi_solid_map *solid_map);

static inline bool psi_fits(ps_rect rect, psi_size size) {
    return rect.w <= size.w && rect.h <= size.h;
}

/* Whether its chains can answer a body about an area. */
static inline bool psi_solid_map_serves(const psi_solid_map *solid_map, ps_rect body,
                                        ps_rect area) {
    return solid_map->fresh && psi_fits(area, solid_map->scope.area) &&
           psi_fits(body, solid_map->scope.body);
}

/* Coordinates wrap round, and the cells of a row are neighbours in memory. */
static inline uint32_t psi_solid_map_cell(const psi_solid_map *solid_map, int32_t x, int32_t y) {
    return ((uint32_t)y / PSI_SOLID_MAP_CELL * solid_map->stride +
            (uint32_t)x / PSI_SOLID_MAP_CELL) &
           solid_map->last_cell;
}

static inline uint32_t psi_solid_map_bit(const psi_solid_map *solid_map, int32_t x, int32_t y) {
    const uint32_t row = (uint32_t)y / PSI_SOLID_MAP_BIT * (PSI_SOLID_MAP_CELL / PSI_SOLID_MAP_BIT);
    return (row * solid_map->stride + (uint32_t)x / PSI_SOLID_MAP_BIT) & solid_map->last_bit;
}

/* False when no solid met a rectangle that starts here and is a body with its slack. */
static inline bool psi_solid_map_is_marked(const psi_solid_map *solid_map, int32_t x, int32_t y) {
    const uint32_t bit = psi_solid_map_bit(solid_map, x, y);
    return solid_map->near.items[bit / 64] >> bit % 64 & 1;
}

/* False when no solid was within half the slack of a box. */
static inline bool psi_solid_map_may_be_near(const psi_solid_map *solid_map, ps_rect box) {
    const int32_t margin = solid_map->scope.slack / 2;
    return !psi_fits(box, solid_map->scope.body) ||
           psi_solid_map_is_marked(solid_map, box.x - margin, box.y - margin);
}

static inline const psi_entry *psi_solid_map_chain(const psi_solid_map *solid_map, ps_rect area) {
    return &solid_map->entries
                .items[solid_map->heads.items[psi_solid_map_cell(solid_map, area.x, area.y)]];
}

/* psi_rects_meet with no branch, but an empty rectangle may meet one that it lies in. */
static inline bool psi_overlap(ps_rect a, ps_rect b) {
    const uint32_t w = (uint32_t)b.w - 1, h = (uint32_t)b.h - 1;
    return ((uint32_t)b.x + w - (uint32_t)a.x < w + (uint32_t)a.w) &
           ((uint32_t)b.y + h - (uint32_t)a.y < h + (uint32_t)a.h);
}

#endif
