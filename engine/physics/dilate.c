/* Builds one tile of a field from the terrain. */
#include "physics/field.h"

#include <string.h>

enum { MAX_SOURCE_COLUMNS = PSI_TILE_COLUMNS + 256 };

/* Sets each bit of the low word that has a set bit within `length` above it, up to 64. */
static uint64_t smear(uint64_t low, uint64_t high, int32_t length) {
    for (int32_t done = 1; done < length;) {
        const int32_t shift = psi_min(done, length - done);
        low |= psi_join(low, high, shift);
        high |= high >> shift;
        done += shift;
    }
    return low;
}

/* Where one column of the kernel, with its top at y and below, would meet terrain column x. */
static uint64_t column_blocked(const psi_field *field, int32_t u, int32_t x, int32_t y) {
    const ps_rect box = field->kernel->box;
    uint64_t blocked = 0;
    for (int32_t v = 0; v < box.h; v += 64) {
        uint64_t rows = psi_mask_column(field->kernel, box.x + u, box.y + v);
        const uint64_t low = psi_terrain_column(field->terrain, field->layers, x, y + v);
        const uint64_t high = psi_terrain_column(field->terrain, field->layers, x, y + v + 64);
        while (rows && (low | high)) {
            const int32_t first = psi_lowest_bit(rows);
            const uint64_t after = ~(rows >> first);
            const int32_t length = after ? psi_lowest_bit(after) : 64;
            blocked |= smear(psi_join(low, high, first), high >> first, length);
            rows &= ~psi_bits(first, first + length);
        }
    }
    return blocked;
}

static bool columns_alike(const ps_mask *kernel, int32_t a, int32_t b) {
    const size_t words = (size_t)kernel->words;
    return !kernel->bits || memcmp(kernel->bits + (size_t)a * words,
                                   kernel->bits + (size_t)b * words, words * sizeof(uint64_t)) == 0;
}

/* Alike neighbouring columns of the kernel share their work, so a box costs one pass. */
static void dilate_columns(const psi_field *field, int32_t x, int32_t y, psi_tile *tile) {
    const int32_t width = field->kernel->box.w;
    uint64_t blocked[MAX_SOURCE_COLUMNS] = {0};
    memset(tile->columns, 0, sizeof tile->columns);
    for (int32_t u = 0, alike = 1; u < width; u += alike) {
        for (alike = 1; u + alike < width && columns_alike(field->kernel, u, u + alike);) alike++;
        const int32_t count = PSI_TILE_COLUMNS + alike - 1;
        for (int32_t i = 0; i < count; i++) blocked[i] = column_blocked(field, u, x + u + i, y);
        for (int32_t done = 1; done < alike;) {
            const int32_t shift = psi_min(done, alike - done);
            for (int32_t i = 0; i + shift < count; i++) blocked[i] |= blocked[i + shift];
            done += shift;
        }
        for (int32_t i = 0; i < PSI_TILE_COLUMNS; i++) tile->columns[i] |= blocked[i];
    }
}

/* The first blocked bit that has room above it for any run, and a pixel more to climb with. */
static uint8_t first_floor(uint64_t column) {
    uint64_t crowded = column << 1 | 1;
    crowded |= crowded << 1;
    crowded |= crowded << 2;
    crowded |= crowded << 4;
    crowded |= crowded << 1;
    const uint64_t floors = column & ~crowded;
    return floors ? (uint8_t)psi_lowest_bit(floors) : 0;
}

static uint8_t reach_past(psi_walk here, psi_walk next, int32_t side) {
    const bool joined = here.floor && next.floor && psi_abs(here.floor - next.floor) <= 1;
    return joined ? (uint8_t)(next.reach[side] + 1) : 0;
}

void psi_dilate(const psi_field *field, int32_t x, int32_t y, psi_tile *tile) {
    dilate_columns(field, x - PSI_MARGIN, y - PSI_TILE_ABOVE, tile);
    psi_walk *walk = tile->walk;
    for (int32_t i = 0; i < PSI_TILE_COLUMNS; i++) {
        walk[i] = (psi_walk){.floor = tile->oneway ? 0 : first_floor(tile->columns[i])};
        if (i > 0) walk[i].reach[0] = reach_past(walk[i], walk[i - 1], 0);
    }
    for (int32_t i = PSI_TILE_COLUMNS - 1; i-- > 0;)
        walk[i].reach[1] = reach_past(walk[i], walk[i + 1], 1);
}
