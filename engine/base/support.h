/* Small helpers that every layer uses: errors, growing arrays, rectangles, bits and hashing. */
#ifndef PSI_BASE_SUPPORT_H
#define PSI_BASE_SUPPORT_H

#include "pixelstep/base.h"

#include <stdarg.h>
#include <string.h>

#if defined __MINGW32__ &&                                                                         \
    !defined __clang__ /* where plain `printf` means Microsoft's, which has no %zu */
#define PSI_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PSI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define PSI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PSI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void psi_set_error(ps_error *error, ps_status status, const char *format, ...) PSI_PRINTF(3, 4);
void psi_set_error_v(ps_error *error, ps_status status, const char *format, va_list arguments)
    PSI_PRINTF(3, 0);

/* Sets the error and is false, so that a caller can return it. */
#define PSI_FAIL(error, ...) (psi_set_error(error, __VA_ARGS__), false)

static inline bool psi_no_memory(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_MEMORY, "out of memory");
}

/* Says where an error arose, unless it names a file already. */
void psi_set_place(ps_error *error, const char *file, int32_t line);

static inline bool psi_fail_at(ps_error *error, const char *file, int32_t line) {
    psi_set_place(error, file, line);
    return false;
}

/* Zeroed memory, or NULL with the error set. */
void *psi_alloc(size_t count, size_t size, ps_error *error);
char *psi_copy_text(const char *text, ps_error *error);

#define PSI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Returns `items`, moved if need be. On failure the capacity stays below `wanted`. */
void *psi_grow(void *items, size_t *capacity, size_t wanted, size_t size, ps_error *error);

#define PSI_ITEM_SIZE(array) sizeof((array).items[0]) /* NOLINT(bugprone-sizeof-expression) */

#define PSI_RESERVE(array, wanted, error)                                                          \
    ((wanted) <= (array).capacity ||                                                               \
     ((array).items =                                                                              \
          psi_grow((array).items, &(array).capacity, wanted, PSI_ITEM_SIZE(array), error),         \
      (wanted) <= (array).capacity))

#define PSI_PUSH(array, item, error)                                                               \
    (PSI_RESERVE(array, (array).count + 1, error) &&                                               \
     ((array).items[(array).count++] = (item), true))

static inline int32_t psi_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t psi_max(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t psi_abs(int32_t a) { return a < 0 ? -a : a; }
static inline int32_t psi_sign(int32_t a) { return (a > 0) - (a < 0); }

static inline int32_t psi_clamp(int32_t value, int32_t low, int32_t high) {
    return psi_max(low, psi_min(value, high));
}

static inline int32_t psi_coord(int32_t value) {
    return psi_clamp(value, -PS_MAX_COORD, PS_MAX_COORD);
}

/* Holds a number within `limit` of zero; NaN becomes 0. */
static inline double psi_within(double value, double limit) {
    if (value >= -limit && value <= limit) return value;
    return value > 0 ? limit : value < 0 ? -limit : 0;
}

/* Ties go to even: adding 1.5 * 2^52 leaves no room for a fraction. */
static inline double psi_nearest(double value) {
    const double shift = 6755399441055744.0;
    return (value + shift) - shift;
}

/* Held within PS_MAX_COORD, like ps_round. */
int32_t psi_floor(double value);
int32_t psi_ceil(double value);

/* A game's rectangle, held so that sums of its numbers cannot overflow. */
static inline ps_rect psi_rect_within_limits(ps_rect rect) {
    return (ps_rect){psi_coord(rect.x), psi_coord(rect.y), psi_coord(rect.w), psi_coord(rect.h)};
}

static inline ps_rect psi_rect_at(ps_rect rect, int32_t x, int32_t y) {
    return (ps_rect){rect.x + x, rect.y + y, rect.w, rect.h};
}

static inline ps_rect psi_rect_grow(ps_rect rect, int32_t x, int32_t y) {
    return (ps_rect){rect.x - x, rect.y - y, rect.w + 2 * x, rect.h + 2 * y};
}

static inline ps_rect psi_rect_clip(ps_rect a, ps_rect b) {
    const int32_t x = psi_max(a.x, b.x), right = psi_min(a.x + a.w, b.x + b.w);
    const int32_t y = psi_max(a.y, b.y), bottom = psi_min(a.y + a.h, b.y + b.h);
    return right > x && bottom > y ? (ps_rect){x, y, right - x, bottom - y} : (ps_rect){0};
}

static inline ps_rect psi_rect_around(ps_rect a, ps_rect b) {
    const int32_t x = psi_min(a.x, b.x), y = psi_min(a.y, b.y);
    return (ps_rect){x, y, psi_max(a.x + a.w, b.x + b.w) - x, psi_max(a.y + a.h, b.y + b.h) - y};
}

/* One pixel, or two on an axis that has no single middle one. */
static inline ps_rect psi_rect_middle(ps_rect rect) {
    return (ps_rect){rect.x + (rect.w - 1) / 2, rect.y + (rect.h - 1) / 2, 2 - rect.w % 2,
                     2 - rect.h % 2};
}

static inline bool psi_same_rect(ps_rect a, ps_rect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static inline bool psi_rects_meet(ps_rect a, ps_rect b) { return psi_rect_clip(a, b).w > 0; }

static inline bool psi_rect_has(ps_rect rect, int32_t x, int32_t y) {
    return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

/* Bits `from` to `to` - 1, as far as they lie in a word. */
static inline uint64_t psi_bits(int32_t from, int32_t to) {
    from = psi_max(from, 0);
    to = psi_min(to, 64);
    return from < to ? (UINT64_MAX >> (64 - (to - from))) << from : 0;
}

/* Bits `shift` to `shift` + 63 of the 128 that `low` and `high` make. */
static inline uint64_t psi_join(uint64_t low, uint64_t high, int32_t shift) {
    return (low >> shift) | ((high << 1) << (63 - shift));
}

/* Eight bytes of an object, and a mask for `size` of them from `offset` on. */
static inline uint64_t psi_word_at(const void *object, size_t offset) {
    uint64_t word;
    memcpy(&word, (const char *)object + offset, sizeof word);
    return word;
}

static inline uint64_t psi_bytes_at(size_t offset, size_t size) {
    const uint64_t bits = psi_bits(8 * (int32_t)offset, 8 * (int32_t)(offset + size));
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bits : __builtin_bswap64(bits);
}

static inline int32_t psi_lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int32_t psi_highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }

static inline uint64_t psi_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    return hash ^ (hash >> 29);
}

uint64_t psi_mix_text(uint64_t hash, const char *text);
uint64_t psi_double_bits(double value);

/* Advances a SplitMix64 generator. */
uint64_t psi_next_random(uint64_t *state);

#endif
