/* What the engine is measured against: the classic mover written for this crowd alone, with no
 * events, ids or bounds checks. It tests a mask against a bitmap, a 64-bit row at a time. */
#include "race.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 64 };

typedef struct {
    int32_t x, y;
    double vy, cx, cy, walk;
} walker;

typedef struct {
    uint8_t *bitmap;
    size_t pitch;
    uint64_t rows[8][MAX_ROWS]; /* the mask, moved right by 0 to 7 pixels */
    int32_t height, count;
    walker *walkers;
} loop;

/* The same bytes as the bitmap would have, whatever the machine's byte order. */
static uint64_t row_of(int32_t from, int32_t width) {
    uint8_t bytes[8] = {0};
    uint64_t row;
    for (int32_t x = from; x < from + width; x++) bytes[x / 8] |= (uint8_t)(1U << x % 8);
    memcpy(&row, bytes, sizeof row);
    return row;
}

static void draw_bitmap(loop *it, const crowd *plan) {
    ps_terrain *terrain = ps_terrain_create((ps_rect){0, 0, plan->width, ROOM_HEIGHT}, NULL);
    if (!terrain) give_up("cannot make the terrain");
    crowd_paint(plan, terrain);
    /* A pitch that is a power of two would put a mask's rows in one set of the cache. */
    it->pitch = (size_t)plan->width / 8 + 64;
    it->bitmap = need_memory(ROOM_HEIGHT, it->pitch);
    for (int32_t y = 0; y < ROOM_HEIGHT; y++)
        for (int32_t x = 0; x < plan->width; x++)
            if (ps_terrain_has(terrain, PS_SOLID, x, y))
                it->bitmap[(size_t)y * it->pitch + (size_t)x / 8] |= (uint8_t)(1U << x % 8);
    ps_terrain_destroy(terrain);
}

static void *start(const crowd *plan) {
    loop *it = need_memory(1, sizeof *it);
    draw_bitmap(it, plan);
    const ps_rect box = crowd_body_at(plan, 0).box;
    it->height = box.h;
    for (int32_t shift = 0; shift < 8; shift++)
        for (int32_t y = 0; y < box.h; y++) it->rows[shift][y] = row_of(shift, box.w);
    it->count = plan->bodies;
    it->walkers = need_memory((size_t)it->count, sizeof(walker));
    for (int32_t i = 0; i < it->count; i++) {
        const crowd_body body = crowd_body_at(plan, i);
        it->walkers[i] = (walker){.x = body.box.x, .y = body.box.y, .walk = body.walk};
    }
    return it;
}

/* From the feet up, since that is where the ground is. */
static inline bool meets(const loop *it, int32_t x, int32_t y) {
    const uint64_t *rows = it->rows[x & 7];
    const uint8_t *bytes = it->bitmap + (size_t)(y + it->height) * it->pitch + (size_t)(x >> 3);
    for (int32_t i = it->height; i-- > 0;) {
        uint64_t terrain;
        bytes -= it->pitch;
        memcpy(&terrain, bytes, sizeof terrain);
        if (terrain & rows[i]) return true;
    }
    return false;
}

/* Rounds ties to even without a call. */
static inline int32_t gather(double *remainder, double velocity) {
    const double shift = 6755399441055744.0, sum = *remainder + velocity;
    const double whole = (sum + shift) - shift;
    *remainder = sum - whole;
    return (int32_t)whole;
}

static inline void fall(const loop *it, walker *me) {
    const double vy = me->vy + CROWD_GRAVITY;
    me->vy = vy > CROWD_MAX_FALL ? CROWD_MAX_FALL : vy;
    const int32_t pixels = gather(&me->cy, me->vy), way = pixels < 0 ? -1 : 1;
    for (int32_t left = abs(pixels); left > 0; left--, me->y += way) {
        if (!meets(it, me->x, me->y + way)) continue;
        me->vy = 0;
        return;
    }
}

/* Asks no question twice. */
static inline bool tight_step(const loop *it, int32_t x, int32_t *y) {
    if (meets(it, x, *y)) {
        if (meets(it, x, *y - 1)) return false;
        --*y;
    } else if (!meets(it, x, *y + 1) && meets(it, x, *y + 2)) {
        ++*y;
    }
    return true;
}

/* Asks the questions as the tutorials write them. */
static inline bool literal_step(const loop *it, int32_t x, int32_t *y) {
    if (meets(it, x, *y) && !meets(it, x, *y - 1)) --*y;
    if (!meets(it, x, *y) && !meets(it, x, *y + 1) && meets(it, x, *y + 2)) ++*y;
    return !meets(it, x, *y);
}

static inline void step_all(const loop *it, bool tight) {
    for (int32_t i = 0; i < it->count; i++) {
        walker me = it->walkers[i];
        fall(it, &me);
        const int32_t pixels = gather(&me.cx, me.walk), way = pixels < 0 ? -1 : 1;
        for (int32_t left = abs(pixels); left > 0; left--, me.x += way) {
            if (tight ? tight_step(it, me.x + way, &me.y) : literal_step(it, me.x + way, &me.y))
                continue;
            me.walk = -me.walk;
            break;
        }
        it->walkers[i] = me;
    }
}

static void step_tightly(void *state) { step_all(state, true); }
static void step_literally(void *state) { step_all(state, false); }

static uint64_t finish(void *state) {
    loop *it = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < it->count; i++)
        digest = digest_place(digest, it->walkers[i].x, it->walkers[i].y);
    free(it->walkers);
    free(it->bitmap);
    free(it);
    return digest;
}

const simulator tight_loop = {start, step_tightly, finish};
const simulator literal_loop = {start, step_literally, finish};
