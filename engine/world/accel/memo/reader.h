/* Reading the memo for one instance. */
#ifndef PSI_WORLD_ACCEL_MEMO_READER_H
#define PSI_WORLD_ACCEL_MEMO_READER_H

#include "world/accel/solids.h"

typedef enum {
    PSI_ASK_SOLID,
    PSI_ASK_CAN_STEP, /* four, by psi_way_number */
    PSI_ASK_CAN_FALL = PSI_ASK_CAN_STEP + 3,
    PSI_ASK_STANDS,
    /* Left and right, and both again for a mover that is going up. Each is twice the pixels that
     * the step goes down, plus one if it is blocked, plus PSI_ANSWER_ZERO. */
    PSI_ASK_ACROSS,
    PSI_ASK_SLIDE = PSI_ASK_ACROSS + 4, /* psi_slide_direction, plus one */
    PSI_ASK_RISE,                       /* left and right: psi_survey_rise, plus PSI_ANSWER_ZERO */
    PSI_ASK_UNDERFOOT = PSI_ASK_RISE + 2,
    PSI_ASK_MEDIUM,
    PSI_ASK_NEAR, /* the PSI_NEAR_ flags */
    /* A top-down mover has these eight in place of those about ground. For each way and each side
     * of it: 16 times the length of a detour, plus the free run after that. */
    PSI_ASK_DETOUR = PSI_ASK_ACROSS
} psi_question;

enum { PSI_KNOWN_FALSE = 1, PSI_ANSWER_ZERO = 128, PSI_NEAR_SOLID = 1, PSI_NEAR_MATERIAL = 2 };

static inline int32_t psi_way_number(psi_ivec way) { return way.x ? way.x > 0 : 2 + (way.y > 0); }

typedef struct {
    ps_world *world;
    psi_slot *slot;
    psi_memo_key key;
    ps_rect prepared; /* the places that `plain` has the obstacles for */
    psi_mover plain;
} psi_memo_reader;

typedef struct {
    psi_memo_tile *tile;
    psi_memo_place *place;
    psi_ivec at;
} psi_memo_cursor;

/* tiles.c. Starts the memo, or shows it what has changed. False when memory is short. */
bool psi_memo_catch_up(ps_world *world);
/* Adds whatever is needed to keep answers about a place. No other cursor survives it. The result
 * has no `place` when that cannot be done now. */
psi_memo_cursor psi_memo_make_room(psi_memo_reader *reader, psi_ivec at);

/* answers.c. The room's pixels that the answers about some places can depend on. */
ps_rect psi_memo_area(const psi_slot *slot, ps_rect places);
/* Readies the plain loop for questions about them. False when those have no lasting answers. */
bool psi_memo_prepare(psi_memo_reader *reader, ps_rect places);
/* Has the plain loop answer a question, and keeps the answer. */
int32_t psi_memo_learn(psi_memo_reader *reader, psi_memo_cursor cursor, int32_t question);
/* Whether there is nothing at all to meet in an area of the room. */
bool psi_memo_is_open(ps_world *world, psi_slot *slot, ps_rect area);

/* move.c. psi_memo_move, for a move that is more than a walk over known ground. `key_flags` is 0 or
 * PSI_TERRAIN_ALONE. */
bool psi_memo_step_by_step(ps_world *world, psi_slot *slot, uint64_t key_flags, bool on_ground,
                           ps_moved *moved);

/* The instance's cached mask must be up to date. */
static PSI_INLINE const psi_memo_style *psi_memo_style_of(const psi_slot *slot) {
    enum { LAST = sizeof(ps_move_options) - sizeof(uint64_t) };
    _Static_assert(LAST == 3 * sizeof(psi_two_words), "all of the options are compared");
    psi_cached_mask *shape = slot->cached_mask;
    const psi_two_words *was = (const void *)&shape->style.options;
    const psi_two_words *now = (const void *)&slot->self.move;
    const psi_two_words changes = (was[0] ^ now[0]) | (was[1] ^ now[1]) | (was[2] ^ now[2]);
    if (PSI_UNLIKELY(changes[0] | changes[1] | (psi_word_at(was, LAST) ^ psi_word_at(now, LAST)) ||
                     shape->style.walk == PSI_WALK_UNKNOWN))
        shape->style = psi_find_memo_style(shape->number, shape->box, &slot->self.move);
    return &shape->style;
}

static inline bool psi_memo_is_current(const ps_world *world) {
    return world->accel.memo.stamps && !world->accel.memo.unsure && !world->terrain->edited.w &&
           (!world->lists[PSI_SOLID_LIST].count || psi_solid_map_is_current(world));
}

/* The instance's cached mask must be up to date. */
static PSI_INLINE bool psi_memo_serves(const ps_world *world, const psi_slot *slot) {
    enum { SAFE = PS_MAX_COORD - 256 * PS_MAX_SPEED }; /* no move from here reaches the limit */
    return !world->plain && !slot->solid && slot->cached_mask && slot->cached_mask->box.w &&
           (uint32_t)slot->self.x + SAFE <= 2 * SAFE && (uint32_t)slot->self.y + SAFE <= 2 * SAFE &&
           slot->self.move.gravity_direction <= PS_GRAVITY_LEFT;
}

/* For an instance that it serves. False when it cannot be read. */
static PSI_INLINE bool psi_memo_begin(psi_memo_reader *reader, ps_world *world, psi_slot *slot) {
    reader->world = world;
    reader->slot = slot;
    reader->prepared = (ps_rect){0};
    const psi_memo_style *style = psi_memo_style_of(slot);
    reader->key = style->key;
    return style->walk != PSI_WALK_NONE && (psi_memo_is_current(world) || psi_memo_catch_up(world));
}

static inline psi_ivec psi_memo_corner(psi_ivec at) {
    return (psi_ivec){at.x & -PSI_MEMO_SIDE, at.y & -PSI_MEMO_SIDE};
}

static inline uint16_t *psi_memo_bucket(const psi_memo *memo, const psi_memo_key *key,
                                        psi_ivec corner) {
    const uint64_t rest = key->shape + key->options + key->slide_angle + ((uint64_t)corner.y << 20);
    const uint32_t hash = (uint32_t)((rest ^ rest >> 32) * 0x9e3779b97f4a7c15U >> 40);
    return &memo->buckets[(hash + (uint32_t)corner.x / PSI_MEMO_SIDE) % PSI_MEMO_BUCKETS];
}

/* It may be void. */
static PSI_INLINE psi_memo_tile *psi_memo_find_tile(const psi_memo *memo, const psi_memo_key *key,
                                                    psi_ivec corner) {
    for (uint16_t next = *psi_memo_bucket(memo, key, corner); next;) {
        psi_memo_tile *tile = &memo->tiles.items[next - 1];
        if (tile->corner.x == corner.x && tile->corner.y == corner.y &&
            tile->key.shape == key->shape && tile->key.options == key->options &&
            tile->key.slide_angle == key->slide_angle)
            return tile;
        next = tile->next;
    }
    return NULL;
}

/* NULL unless the place has a tile that can be read as it is. */
static PSI_INLINE psi_memo_tile *psi_memo_good_tile(const psi_memo *memo, const psi_memo_key *key,
                                                    psi_ivec at) {
    psi_memo_tile *tile = psi_memo_find_tile(memo, key, psi_memo_corner(at));
    return tile && !tile->barred && tile->made > memo->stamps[tile->cell] ? tile : NULL;
}

static inline uint32_t psi_memo_column(psi_ivec at) { return (uint32_t)at.x % PSI_MEMO_SIDE; }
static inline uint32_t psi_memo_row(psi_ivec at) { return (uint32_t)at.y % PSI_MEMO_SIDE; }

static inline bool psi_memo_is_ground(const psi_memo_tile *tile, psi_ivec at) {
    return tile->rows[PSI_MEMO_MARGIN + psi_memo_column(at)] == PSI_FIRST_ROW + psi_memo_row(at);
}

static inline uint16_t *psi_memo_page_number(psi_memo_tile *tile, psi_ivec at) {
    return &tile->pages[psi_memo_row(at) / PSI_PAGE_SIDE * PSI_PAGES_A_SIDE +
                        psi_memo_column(at) / PSI_PAGE_SIDE];
}

/* `tile` may be NULL. The result has no `place` when there is none yet. */
static PSI_INLINE psi_memo_cursor psi_memo_look(const psi_memo *memo, psi_memo_tile *tile,
                                                psi_ivec at) {
    psi_memo_cursor cursor = {tile, NULL, at};
    if (!tile) return cursor;
    const uint32_t column = psi_memo_column(at), row = psi_memo_row(at);
    const uint16_t *page = psi_memo_page_number(tile, at);
    if (psi_memo_is_ground(tile, at))
        cursor.place = &tile->ground[column];
    else if (*page)
        cursor.place = &memo->pages.items[*page - 1]
                            .places[row % PSI_PAGE_SIDE * PSI_PAGE_SIDE + column % PSI_PAGE_SIDE];
    return cursor;
}

static PSI_INLINE psi_memo_cursor psi_memo_find(const psi_memo_reader *reader, psi_ivec at) {
    const psi_memo *memo = &reader->world->accel.memo;
    return psi_memo_look(memo, psi_memo_good_tile(memo, &reader->key, at), at);
}

static PSI_INLINE int32_t psi_memo_ask(psi_memo_reader *reader, psi_memo_cursor cursor,
                                       int32_t question) {
    const uint8_t known = cursor.place->answers[question];
    return PSI_UNLIKELY(!known) ? psi_memo_learn(reader, cursor, question) : known - 1;
}

#endif
