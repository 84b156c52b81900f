#include "physics/terrain.h"
#include "physics/fast/dilation.h"

#include <stdlib.h>
#include <string.h>

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
const psi_chunk psi_full_chunk = {.columns = {FOUR(FOUR(FOUR(UINT64_MAX)))}};

static bool check_bounds(ps_rect bounds, ps_error *error) {
    if (bounds.w < 1 || bounds.h < 1)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a room size of %d x %d is below 1", bounds.w,
                        bounds.h);
    if (bounds.w > PS_MAX_ROOM_SIDE || bounds.h > PS_MAX_ROOM_SIDE ||
        (int64_t)bounds.w * bounds.h > PS_MAX_ROOM_AREA)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "a room of %d x %d is past the limit of %d a side and %lld pixels",
                        bounds.w, bounds.h, PS_MAX_ROOM_SIDE, (long long)PS_MAX_ROOM_AREA);
    const int32_t limit = PS_MAX_COORD / 2;
    if (bounds.x < -limit || bounds.x > limit || bounds.y < -limit || bounds.y > limit)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a room's corner is limited to %d from zero", limit);
    return true;
}

ps_terrain *ps_terrain_create(ps_rect bounds, ps_error *error) {
    if (!check_bounds(bounds, error)) return NULL;
    ps_terrain *terrain = psi_alloc(1, sizeof *terrain, error);
    if (!terrain) return NULL;
    terrain->bounds = bounds;
    terrain->columns = (bounds.w + PSI_CHUNK - 1) / PSI_CHUNK;
    terrain->rows = (bounds.h + PSI_CHUNK - 1) / PSI_CHUNK;
    return terrain;
}

void psi_chunk_release(const psi_chunk *chunk) {
    if (!psi_chunk_is_mixed(chunk)) return;
    psi_chunk *owned = (psi_chunk *)chunk;
    if (atomic_fetch_sub(&owned->users, 1) == 1) free(owned);
}

void psi_plane_release(psi_plane *plane, size_t chunk_count) {
    if (!plane || atomic_fetch_sub(&plane->users, 1) > 1) return;
    for (size_t i = 0; i < chunk_count; i++) psi_chunk_release(plane->chunks[i]);
    free(plane);
}

void ps_terrain_destroy(ps_terrain *terrain) {
    if (!terrain) return;
    for (int32_t i = 0; i < PSI_PLANES; i++)
        psi_plane_release(terrain->planes[i], psi_chunk_count(terrain));
    psi_dilations_destroy(terrain->cache);
    free(terrain);
}

static void forget_differences(ps_terrain *terrain, const psi_plane *a, const psi_plane *b) {
    if (a == b) return;
    size_t i = 0;
    for (int32_t y = 0; y < terrain->bounds.h; y += PSI_CHUNK)
        for (int32_t x = 0; x < terrain->bounds.w; x += PSI_CHUNK, i++) {
            if ((a ? a->chunks[i] : NULL) == (b ? b->chunks[i] : NULL)) continue;
            const ps_rect area = {terrain->bounds.x + x, terrain->bounds.y + y, PSI_CHUNK,
                                  PSI_CHUNK};
            psi_dilations_forget(terrain->cache, area);
            psi_note_edit(terrain, area);
        }
}

void psi_terrain_assign(ps_terrain *terrain, const ps_terrain *from) {
    const ps_rect a = terrain->bounds, b = from->bounds;
    psi_dilation_cache *cache = terrain->cache;
    const bool same_bounds = psi_same_rect(a, b);
    if (!same_bounds) psi_dilations_reset(cache);
    for (int32_t i = 0; i < PSI_PLANES; i++) {
        if (same_bounds) forget_differences(terrain, terrain->planes[i], from->planes[i]);
        if (from->planes[i]) atomic_fetch_add(&from->planes[i]->users, 1);
        psi_plane_release(terrain->planes[i], psi_chunk_count(terrain));
    }
    const ps_rect edited = terrain->edited;
    *terrain = *from;
    terrain->cache = cache;
    terrain->edited = edited;
    if (same_bounds) return;
    psi_note_edit(terrain, a);
    psi_note_edit(terrain, b);
}

ps_terrain *ps_terrain_copy(const ps_terrain *terrain, ps_error *error) {
    ps_terrain *copy = psi_alloc(1, sizeof *copy, error);
    if (copy) psi_terrain_assign(copy, terrain);
    return copy;
}

ps_rect ps_terrain_bounds(const ps_terrain *terrain) { return terrain->bounds; }

static uint64_t chunk_word(const ps_terrain *terrain, const psi_plane *plane, int32_t u,
                           int32_t row) {
    if (row < 0 || row >= terrain->rows) return 0;
    const psi_chunk *chunk = plane->chunks[row * terrain->columns + u / PSI_CHUNK];
    return chunk ? chunk->columns[u % PSI_CHUNK] : 0;
}

uint64_t psi_terrain_column(const ps_terrain *terrain, uint32_t planes, int32_t x, int32_t y) {
    const int32_t u = x - terrain->bounds.x, v = y - terrain->bounds.y + PSI_CHUNK;
    if (u < 0 || u >= terrain->bounds.w || v <= 0) return 0;
    uint64_t low = 0, high = 0;
    for (planes &= terrain->present; planes; planes &= planes - 1) {
        const psi_plane *plane = terrain->planes[psi_lowest_bit(planes)];
        low |= chunk_word(terrain, plane, u, v / PSI_CHUNK - 1);
        high |= chunk_word(terrain, plane, u, v / PSI_CHUNK);
    }
    return psi_join(low, high, v % PSI_CHUNK);
}

static const uint64_t *chunk_words(const ps_terrain *terrain, const psi_plane *plane, int32_t u,
                                   int32_t row) {
    static const uint64_t none[PSI_CHUNK];
    if (row < 0 || row >= terrain->rows) return none;
    const psi_chunk *chunk = plane->chunks[row * terrain->columns + u / PSI_CHUNK];
    return chunk ? chunk->columns : none;
}

void psi_terrain_columns(const ps_terrain *terrain, uint32_t planes, int32_t x, int32_t y,
                         int32_t count, uint64_t *columns) {
    const int32_t left = x - terrain->bounds.x, v = y - terrain->bounds.y + PSI_CHUNK;
    const int32_t right = psi_min(left + count, terrain->bounds.w);
    memset(columns, 0, (size_t)count * sizeof *columns);
    for (planes &= terrain->present; planes && v > 0; planes &= planes - 1) {
        const psi_plane *plane = terrain->planes[psi_lowest_bit(planes)];
        for (int32_t u = psi_max(left, 0); u < right;) {
            const uint64_t *low = chunk_words(terrain, plane, u, v / PSI_CHUNK - 1);
            const uint64_t *high = chunk_words(terrain, plane, u, v / PSI_CHUNK);
            const int32_t first = u - u % PSI_CHUNK, end = psi_min(first + PSI_CHUNK, right);
            for (; u < end; u++)
                columns[u - left] |= psi_join(low[u - first], high[u - first], v % PSI_CHUNK);
        }
    }
}

bool ps_terrain_has(const ps_terrain *terrain, ps_plane plane, int32_t x, int32_t y) {
    return (uint32_t)plane < PSI_SHAPE_PLANES && psi_rect_has(terrain->bounds, x, y) &&
           (psi_terrain_column(terrain, 1U << plane, x, y) & 1);
}

ps_material_id ps_terrain_material(const ps_terrain *terrain, int32_t x, int32_t y) {
    if (!psi_rect_has(terrain->bounds, x, y)) return 0;
    const int32_t u = x - terrain->bounds.x, v = y - terrain->bounds.y;
    uint32_t bits = 0;
    for (uint32_t planes = terrain->present & PSI_MATERIAL_PLANES; planes; planes &= planes - 1) {
        const int32_t plane = psi_lowest_bit(planes);
        const uint64_t word = chunk_word(terrain, terrain->planes[plane], u, v / PSI_CHUNK);
        bits |= (uint32_t)(word >> v % PSI_CHUNK & 1) << plane;
    }
    return (ps_material_id)(bits >> PSI_SHAPE_PLANES);
}

/* `area` is measured from the terrain's corner, and lies inside it. */
static bool plane_in_rect(const ps_terrain *terrain, const psi_plane *plane, ps_rect area) {
    const uint32_t right = (uint32_t)(area.x + area.w);
    const int32_t bottom = area.y + area.h;
    for (int32_t top = area.y & -PSI_CHUNK; top < bottom; top += PSI_CHUNK) {
        const psi_chunk *const *chunks =
            &plane->chunks[(uint32_t)top / PSI_CHUNK * (uint32_t)terrain->columns];
        uint64_t pixels = 0;
        for (uint32_t u = (uint32_t)area.x, next; u < right; u = next) {
            next = (u | (PSI_CHUNK - 1)) + 1;
            const psi_chunk *chunk = chunks[u / PSI_CHUNK];
            if (!chunk) continue;
            const int32_t first = (int32_t)(u % PSI_CHUNK);
            const int32_t last = (int32_t)(((next < right ? next : right) - 1) % PSI_CHUNK);
            /* From both ends, which halves the turns of a loop that is too short for vectors. */
            for (ptrdiff_t a = first, b = last; a <= b; a++, b--)
                pixels |= chunk->columns[a] | chunk->columns[b];
        }
        if (pixels && pixels & psi_bits(area.y - top, bottom - top)) return true;
    }
    return false;
}

/* (x, y) is the chunk's top left, measured from the mask's origin. */
static bool chunk_meets(const psi_chunk *chunk, const ps_mask *mask, int32_t x, int32_t y) {
    const int32_t end = psi_min(mask->box.x + mask->box.w - x, PSI_CHUNK);
    for (int32_t u = psi_max(mask->box.x - x, 0); u < end; u++)
        if (chunk->columns[u] & psi_mask_column(mask, x + u, y)) return true;
    return false;
}

/* `area` is the part of the mask's box in the terrain. It and (x, y) are from the corner. */
__attribute__((noinline)) static bool plane_meets(const ps_terrain *terrain, const psi_plane *plane,
                                                  ps_rect area, const ps_mask *mask, int32_t x,
                                                  int32_t y) {
    for (int32_t row = area.y / PSI_CHUNK; row * PSI_CHUNK < area.y + area.h; row++) {
        for (int32_t at = area.x / PSI_CHUNK; at * PSI_CHUNK < area.x + area.w; at++) {
            const psi_chunk *chunk = plane->chunks[row * terrain->columns + at];
            if (chunk && chunk_meets(chunk, mask, at * PSI_CHUNK - x, row * PSI_CHUNK - y))
                return true;
        }
    }
    return false;
}

bool psi_terrain_meets(const ps_terrain *terrain, uint32_t planes, const ps_mask *mask, int32_t x,
                       int32_t y) {
    x -= terrain->bounds.x;
    y -= terrain->bounds.y;
    const ps_rect area = psi_rect_clip(psi_rect_at(mask->box, x, y),
                                       (ps_rect){0, 0, terrain->bounds.w, terrain->bounds.h});
    for (planes &= terrain->present; planes; planes &= planes - 1) {
        const psi_plane *plane = terrain->planes[psi_lowest_bit(planes)];
        if (plane_in_rect(terrain, plane, area) &&
            (!mask->bits || plane_meets(terrain, plane, area, mask, x, y)))
            return true;
    }
    return false;
}

bool ps_terrain_meets(const ps_terrain *terrain, uint32_t layers, const ps_mask *mask, int32_t x,
                      int32_t y) {
    return psi_terrain_meets(terrain, layers & PS_ALL_LAYERS, mask, psi_coord(x), psi_coord(y));
}

uint64_t psi_terrain_hash(ps_terrain *terrain) {
    if (terrain->hash_known) return terrain->hash;
    uint64_t hash = psi_mix((uint64_t)terrain->bounds.w, (uint64_t)terrain->bounds.h << 32);
    for (uint64_t plane = 0; plane < PSI_PLANES; plane++) {
        for (size_t i = 0; terrain->planes[plane] && i < psi_chunk_count(terrain); i++) {
            const psi_chunk *chunk = terrain->planes[plane]->chunks[i];
            if (chunk) hash = psi_mix(hash, plane << 32 | i);
            for (int32_t u = 0; psi_chunk_is_mixed(chunk) && u < PSI_CHUNK; u++)
                hash = psi_mix(hash, chunk->columns[u]);
        }
    }
    terrain->hash_known = true;
    return terrain->hash = hash;
}
