/* Each edge of the outline flips the pixels below it, in the columns whose centres it crosses.
 * Where a centre lies so near to an edge that rounding could tell, each pixel is asked for. */
#include "physics/fast/transform.h"
#include "physics/fast/dilation.h"
#include "pixelstep/math.h"

#include <math.h>

enum { MOST_SCALE = 8, MOST_SLOPE = 1024, MOST_OFFSET = 4096, SLOPE_BITS = 24 };
enum { STRIDE = PSI_SMALL_MASK_SIDE + MOST_SCALE + 2, MOST_WORDS = PSI_SMALL_MASK_SIDE / 64 };

/* Places have 32 bits of fraction, and pixels' centres are at whole numbers. Within the limits
 * above, all the errors together are under half of NEAR. */
#define ONE 4294967296.0
enum { NEAR = 1 << 14 };

typedef struct {
    int64_t x, y;
} point;

/* What the edges along one of the old axes have in common. Each goes from left to right. */
typedef struct {
    point start; /* from the corner with the lower coordinate on that axis */
    uint64_t width;
    int64_t slope;
    uint64_t tolerance; /* NEAR, as it is measured along a column */
    int32_t columns;    /* the most that one can come near to */
} edges;

/* Word n of each column is in row n. */
typedef struct {
    uint64_t words[MOST_WORDS][STRIDE];
} draft;

static point fixed(double x, double y) { return (point){(int64_t)(x * ONE), (int64_t)(y * ONE)}; }

static edges edges_along(point unit) {
    edges all = {.start = unit.x < 0 ? unit : (point){0, 0},
                 .width = (uint64_t)(unit.x < 0 ? -unit.x : unit.x),
                 .tolerance = UINT32_MAX};
    all.columns = (int32_t)((all.width + (uint64_t)2 * NEAR) >> 32) + 1;
    if (fabs((double)unit.y) >= MOST_SLOPE * (double)all.width) return all;
    const double slope = (double)unit.y / (double)unit.x;
    all.slope = (int64_t)(slope * (1 << SLOPE_BITS));
    all.tolerance = (uint64_t)(NEAR * (1 + fabs(slope)));
    return all;
}

/* Marks where some edges of one old column cross the new ones. `starts` has a bit for each, and
 * `corner` is that of its first bit. True when one comes near to a centre. */
static PSI_INLINE bool mark(draft *to, const edges *all, int32_t columns, point corner, point down,
                            uint64_t starts) {
    uint64_t doubt = 0;
    for (; starts; starts &= starts - 1) {
        const int64_t x = corner.x + all->start.x + psi_lowest_bit(starts) * down.x;
        const int64_t y = corner.y + all->start.y + psi_lowest_bit(starts) * down.y;
        const int64_t first = ((x - NEAR) >> 32) + 1;
        for (int64_t column = first; column < first + columns; column++) {
            const int64_t across = column * (INT64_C(1) << 32) - x;
            const int64_t at = y + ((across >> 10) * all->slope >> (SLOPE_BITS - 10));
            const uint64_t crosses = (uint64_t)across < all->width;
            const uint64_t row = (uint64_t)((at >> 32) + 1) & (0 - crosses);
            to->words[row / 64][column] ^= crosses << row % 64;
            if (PSI_UNLIKELY((uint32_t)((uint64_t)at + all->tolerance) <= 2 * all->tolerance))
                doubt |= across < (int64_t)all->width + NEAR;
        }
    }
    return doubt;
}

static PSI_INLINE bool mark_outline(draft *to, const ps_mask *mask, point corner, point across,
                                    point down, const edges *tops, const edges *sides,
                                    bool narrow) {
    const ps_rect box = mask->box;
    bool doubt = false;
    /* A stretch has 63 rows, and is read from the row above them. */
    for (int32_t v = 0; v <= box.h; v += 63) {
        point at = {corner.x + v * down.x, corner.y + v * down.y};
        uint64_t before = 0;
        for (int32_t u = 0; u <= box.w; u++, at.x += across.x, at.y += across.y) {
            const uint64_t column = mask->words == 1 && !v && u < box.w
                                        ? mask->bits[u] << 1
                                        : psi_mask_column(mask, box.x + u, box.y + v - 1);
            doubt |= mark(to, sides, narrow ? 1 : sides->columns, at, down, (column ^ before) >> 1);
            doubt |=
                mark(to, tops, narrow ? 1 : tops->columns, at, down, (column ^ column << 1) >> 1);
            before = column;
        }
    }
    return !doubt;
}

static void mark_each_pixel(draft *to, const ps_mask *mask, psi_transform by, ps_rect area) {
    for (int32_t u = 0; u < area.w; u++) {
        bool inside = false;
        for (int32_t v = 0; v < area.h; v++) {
            if (v % 64 == 0) to->words[v / 64][u] = 0;
            if (psi_transformed_has(mask, by, area.x + u, area.y + v) == inside) continue;
            to->words[v / 64][u] |= UINT64_C(1) << v % 64;
            inside = !inside;
        }
    }
}

/* Sets the pixels from each odd mark to the next. Gives the rectangle around them. */
static ps_rect fill(draft *to, int32_t columns, int32_t words) {
    int32_t left = columns, right = 0, top = INT32_MAX, bottom = 0;
    for (int32_t word = 0; word < words; word++) {
        uint64_t *row = to->words[word], any = 0;
        for (int32_t u = 0; word && u < columns; u++) row[u] ^= to->words[word - 1][u] >> 63;
        for (int32_t u = 0; u < columns; u++) {
            uint64_t bits = row[u];
            for (int32_t shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
            any |= row[u] = bits;
        }
        if (!any) continue;
        int32_t first = 0, end = columns;
        while (!row[first]) first++;
        while (!row[end - 1]) end--;
        left = psi_min(left, first);
        right = psi_max(right, end);
        top = psi_min(top, 64 * word + psi_lowest_bit(any));
        bottom = 64 * word + psi_highest_bit(any) + 1;
    }
    return right ? (ps_rect){left, top, right - left, bottom - top} : (ps_rect){0};
}

/* Gives a part of a draft the one true form of a mask. */
static void crop(const draft *from, int32_t words, ps_rect part, psi_small_mask *to) {
    const int32_t count = (part.h + 63) / 64;
    uint64_t missing = 0, hash = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t word = part.y / 64 + i;
        const uint64_t *low = from->words[word] + part.x, full = psi_bits(0, part.h - 64 * i);
        for (int32_t u = 0; u < part.w; u++) {
            const uint64_t high = word + 1 < words ? from->words[word + 1][part.x + u] : 0;
            missing |= full ^ (to->bits[u * count + i] = psi_join(low[u], high, part.y % 64));
        }
    }
    for (int32_t i = 0; missing && i < part.w * count; i++) hash = psi_mix(hash, to->bits[i]);
    to->mask =
        (ps_mask){.words = missing ? count : 0, .hash = hash, .bits = missing ? to->bits : NULL};
}

static bool is_moderate(double scale) {
    return fabs(scale) <= MOST_SCALE && fabs(scale) * MOST_SCALE >= 1;
}

bool psi_fast_transform(const ps_mask *mask, double xscale, double yscale, double degrees,
                        psi_small_mask *result) {
    const ps_rect box = mask->box;
    if (!box.w || psi_max(box.w, box.h) > PSI_SMALL_MASK_SIDE || !is_moderate(xscale) ||
        !is_moderate(yscale) || !isfinite(degrees) ||
        psi_max(psi_abs(box.x), psi_abs(box.y)) > MOST_OFFSET)
        return false;
    const double sine = ps_dsin(degrees), cosine = ps_dcos(degrees);
    const ps_vec across = {xscale * cosine, -xscale * sine},
                 down = {yscale * sine, yscale * cosine};
    const ps_vec corner = {box.x * across.x + box.y * down.x, box.x * across.y + box.y * down.y};
    const ps_vec size = {box.w * fabs(across.x) + box.h * fabs(down.x),
                         box.w * fabs(across.y) + box.h * fabs(down.y)};
    const int32_t left = psi_floor(corner.x + (box.w * across.x + box.h * down.x - size.x) / 2);
    const int32_t top = psi_floor(corner.y + (box.w * across.y + box.h * down.y - size.y) / 2);
    const int32_t columns = (int32_t)size.x + 3, rows = (int32_t)size.y + 3,
                  words = (rows + 63) / 64;
    if (columns > PSI_SMALL_MASK_SIDE || words > MOST_WORDS) return false;

    draft to;
    for (int32_t word = 0; word < words; word++)
        memset(to.words[word], 0, (size_t)(columns + MOST_SCALE + 2) * sizeof(uint64_t));
    const point start = fixed(corner.x - left - 0.5, corner.y - top - 0.5);
    const point u = fixed(across.x, across.y), v = fixed(down.x, down.y);
    const edges tops = edges_along(u), sides = edges_along(v);
    /* The compiler makes a copy for edges that cross one column at most. */
    if (!(tops.columns == 1 && sides.columns == 1
              ? mark_outline(&to, mask, start, u, v, &tops, &sides, true)
              : mark_outline(&to, mask, start, u, v, &tops, &sides, false)))
        mark_each_pixel(&to, mask, (psi_transform){xscale, yscale, sine, cosine},
                        (ps_rect){left, top, columns, rows});

    const ps_rect part = fill(&to, columns, words);
    crop(&to, words, part, result);
    if (part.w) result->mask.box = psi_rect_at(part, left, top);
    result->mask.mirrored = mask->mirrored != (xscale < 0);
    result->mask.flipped = mask->flipped != (yscale < 0);
    return true;
}
