/* The memo: what the plain loop has answered at each place, for one shape and one set of options.
 * An answer is found by the plain loop the first time that it is wanted, so it holds for any option
 * and any solid, and a move that comes the same way again only reads.
 *
 * Places are in the mover's local frame, and are kept in tiles. A terrain edit, or any change to a
 * solid instance, stamps the cells around it with the frame, which voids the tiles there. No tile
 * is made where the stamp is recent. So round a solid that moves there are only the tiles for
 * terrain alone, which serve a move that cannot reach it. */
#ifndef PSI_WORLD_ACCEL_MEMO_MEMO_H
#define PSI_WORLD_ACCEL_MEMO_MEMO_H

#include "physics/local.h"
#include "world/accel/masks.h"

enum {
    PSI_MEMO_SIDE = 32, /* of a tile */
    PSI_MEMO_MARGIN = 8,
    PSI_FIRST_ROW = PSI_MEMO_MARGIN + 1,
    PSI_PAGE_SIDE = 8,
    PSI_PAGES_A_SIDE = PSI_MEMO_SIDE / PSI_PAGE_SIDE,
    PSI_MEMO_QUESTIONS = 16,
    PSI_MEMO_BUCKETS = 1 << 12
};

/* Each is an answer plus one, or 0 while it is not known. */
typedef struct {
    uint8_t answers[PSI_MEMO_QUESTIONS];
} psi_memo_place;

typedef struct {
    psi_memo_place places[PSI_PAGE_SIDE * PSI_PAGE_SIDE];
} psi_memo_page;

/* Most moves are along the ground, so one place on it in each column is kept in the tile itself,
 * next to its neighbours. All other places are in pages, which are added as they are wanted. */
typedef struct {
    psi_memo_key key;
    psi_ivec corner;
    int64_t made; /* the frame */
    uint16_t cell;
    uint16_t next; /* in its bucket; this and `pages` are indices plus one, or 0 */
    bool barred;   /* something is near that only the plain loop understands */
    /* These two go on through a margin all round, so that a walk can end outside the tile. */
    uint64_t links[2]; /* left and right: the columns where a step goes from ground to ground */
    uint8_t rows[PSI_MEMO_SIDE + 2 * PSI_MEMO_MARGIN]; /* of the ground, from PSI_FIRST_ROW; or 0 */
    uint16_t pages[PSI_PAGES_A_SIDE * PSI_PAGES_A_SIDE];
    psi_memo_place ground[PSI_MEMO_SIDE];
} psi_memo_tile;

/* A solid instance as it was last seen. */
typedef struct {
    uint64_t shape; /* 0 for none */
    uint64_t traits;
    psi_ivec at;
    ps_rect box;
} psi_memo_solid;

typedef struct {
    int64_t frame;   /* its own count, which no restore takes back */
    int64_t *stamps; /* NULL until it is first asked, and until then it costs nothing */
    uint16_t *buckets;
    bool unsure; /* some of `solids` may be gone */
    PSI_ARRAY(psi_memo_tile) tiles;
    PSI_ARRAY(psi_memo_page) pages;
    psi_ivec reach; /* no tile depends on a pixel that is further than this from its cell */
    PSI_ARRAY(psi_memo_solid) solids; /* by index */
    PSI_ARRAY(ps_obstacle) obstacles; /* those that the plain loop is being asked about */
} psi_memo;

/* Each of these gives the plain loop's result, or is false and changes nothing. The first is for an
 * instance that has kept its shape, and that pushes nothing. */
bool psi_memo_move(ps_world *world, psi_slot *slot, ps_moved *moved);
bool psi_memo_blocked(ps_world *world, psi_slot *slot, bool below, bool *blocked);
/* Sets `underfoot`, and sets `medium` to the terrain's. */
bool psi_memo_materials(ps_world *world, psi_slot *slot);

/* What a mover's answers depend on, besides the pixels. */
static inline uint64_t psi_solid_traits(const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    const uint32_t flags =
        (uint32_t)self->material << 2 | (uint32_t)self->oneway << 1 | slot->blocks;
    return (uint64_t)flags << 32 | self->move.layers;
}

/* Whether a solid is as it was last seen. Its cached mask must be up to date. */
static inline bool psi_memo_knows_solid(const psi_memo *memo, const psi_slot *slot) {
    const uint32_t index = psi_index_of(slot->self.id);
    if (index >= memo->solids.count || !slot->cached_mask) return false;
    const psi_memo_solid *was = &memo->solids.items[index];
    return was->shape == slot->cached_mask->number && was->at.x == slot->self.x &&
           was->at.y == slot->self.y && was->traits == psi_solid_traits(slot);
}

/* The terrain has changed. */
void psi_memo_see_edit(psi_memo *memo, ps_rect area);
/* The solid grid is looking at one of its members, or losing it. */
void psi_memo_see_solid(psi_memo *memo, const psi_slot *slot, ps_rect box);
void psi_memo_lose_solid(psi_memo *memo, uint32_t index);
/* After all instances have been replaced, the second must come before the grid trusts the memo. */
void psi_memo_lose_all_solids(psi_memo *memo);
void psi_memo_find_missing_solids(ps_world *world);
void psi_memo_free(psi_memo *memo);

#endif
