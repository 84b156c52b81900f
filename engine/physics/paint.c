/* Editing terrain. */
#include "physics/fast/dilation.h"
#include "physics/shape.h"
#include "physics/terrain.h"

#include <stdlib.h>
#include <string.h>

/* One edit of one plane. Its functions measure from the terrain's top left. */
typedef struct {
    ps_terrain *terrain;
    psi_plane *plane;
    bool adding;
    ps_error *error;
} brush;

static bool edit_failed(const brush *paint, ps_status status) {
    paint->terrain->failure = status;
    if (status == PS_ERROR_MEMORY) return psi_no_memory(paint->error);
    return PSI_FAIL(paint->error, status, PSI_TOO_DETAILED, PSI_MAX_MIXED_CHUNKS);
}

static bool own_plane(brush *paint, ps_plane index) {
    ps_terrain *terrain = paint->terrain;
    psi_plane *shared = paint->plane = terrain->planes[index];
    if (shared && atomic_load(&shared->users) == 1) return true;
    const size_t count = psi_chunk_count(terrain);
    psi_plane *plane = calloc(1, sizeof *plane + count * sizeof(void *));
    if (!plane) return edit_failed(paint, PS_ERROR_MEMORY);
    atomic_init(&plane->users, 1);
    for (size_t i = 0; shared && i < count; i++) {
        plane->chunks[i] = shared->chunks[i];
        if (!psi_chunk_is_mixed(plane->chunks[i])) continue;
        atomic_fetch_add(&((psi_chunk *)plane->chunks[i])->users, 1);
        plane->mixed_chunks++;
    }
    psi_plane_release(shared, count);
    terrain->planes[index] = paint->plane = plane;
    terrain->present |= 1U << index;
    return true;
}

static void replace_chunk(const brush *paint, const psi_chunk **place, const psi_chunk *chunk) {
    paint->plane->mixed_chunks += psi_chunk_is_mixed(chunk) - psi_chunk_is_mixed(*place);
    psi_chunk_release(*place);
    *place = chunk;
}

static int32_t count_mixed_chunks(const ps_terrain *terrain) {
    int32_t count = 0;
    for (int32_t i = 0; i < PSI_PLANES; i++)
        count += terrain->planes[i] ? terrain->planes[i]->mixed_chunks : 0;
    return count;
}

static psi_chunk *own_chunk(const brush *paint, const psi_chunk **place) {
    psi_chunk *chunk = (psi_chunk *)*place;
    if (psi_chunk_is_mixed(chunk) && atomic_load(&chunk->users) == 1) return chunk;
    /* Copying a shared chunk adds none, so a snapshot cannot bring an edit past the limit. */
    const bool allowed =
        psi_chunk_is_mixed(chunk) || count_mixed_chunks(paint->terrain) < PSI_MAX_MIXED_CHUNKS;
    chunk = allowed ? calloc(1, sizeof *chunk) : NULL;
    if (!chunk) {
        edit_failed(paint, allowed ? PS_ERROR_MEMORY : PS_ERROR_LIMIT);
        return NULL;
    }
    atomic_init(&chunk->users, 1);
    if (*place) memcpy(chunk->columns, (*place)->columns, sizeof chunk->columns);
    replace_chunk(paint, place, chunk);
    return chunk;
}

/* Paints the given rows of columns `first` to `end` - 1 of one chunk. */
static bool paint_chunk(const brush *paint, const psi_chunk **place, int32_t first, int32_t end,
                        uint64_t rows) {
    const psi_chunk *uniform = paint->adding ? &psi_full_chunk : NULL;
    const uint64_t uniform_word = paint->adding ? UINT64_MAX : 0;
    if (*place == uniform) return true;
    if (end - first < PSI_CHUNK || rows != UINT64_MAX) {
        psi_chunk *chunk = own_chunk(paint, place);
        if (!chunk) return false;
        for (int32_t u = first; u < end; u++)
            chunk->columns[u] = (chunk->columns[u] & ~rows) | (uniform_word & rows);
        /* Edits go left to right, so the columns just ahead are the likeliest to differ. */
        for (int32_t u = 0; u < PSI_CHUNK; u++)
            if (chunk->columns[(end + u) % PSI_CHUNK] != uniform_word) return true;
    }
    replace_chunk(paint, place, uniform);
    return true;
}

static bool paint_rect(const brush *paint, ps_rect rect) {
    const ps_terrain *terrain = paint->terrain;
    rect =
        psi_rect_at(psi_rect_clip(rect, terrain->bounds), -terrain->bounds.x, -terrain->bounds.y);
    if (!rect.w) return true;
    for (int32_t y = rect.y - rect.y % PSI_CHUNK; y < rect.y + rect.h; y += PSI_CHUNK) {
        const uint64_t rows = psi_bits(rect.y - y, rect.y + rect.h - y);
        const psi_chunk **row = &paint->plane->chunks[y / PSI_CHUNK * terrain->columns];
        for (int32_t x = rect.x - rect.x % PSI_CHUNK; x < rect.x + rect.w; x += PSI_CHUNK)
            if (!paint_chunk(paint, &row[x / PSI_CHUNK], psi_max(rect.x - x, 0),
                             psi_min(rect.x + rect.w - x, PSI_CHUNK), rows))
                return false;
    }
    return true;
}

static bool paint_run(void *context, int32_t x, int32_t top, int32_t bottom) {
    return paint_rect(context, (ps_rect){x, top, 1, bottom - top});
}

static bool paint_run_top(void *context, int32_t x, int32_t top, int32_t bottom) {
    (void)bottom;
    return paint_run(context, x, top, top + 1);
}

static bool paint_run_bottom(void *context, int32_t x, int32_t top, int32_t bottom) {
    (void)top;
    return paint_run(context, x, bottom - 1, bottom);
}

/* Paints the pixels of a shape that have no neighbour on one side. */
typedef struct {
    brush *paint;
    const ps_shape *shape;
    ps_rect bounds;
    int32_t side;
    int32_t bare_from; /* in the run under way, the row after its last neighbour */
} side_brush;

static bool skip_neighbours(void *context, int32_t x, int32_t top, int32_t bottom) {
    side_brush *with = context;
    const int32_t from = with->bare_from;
    with->bare_from = bottom;
    return paint_run(with->paint, x - with->side, from, top);
}

static bool paint_run_side(void *context, int32_t x, int32_t top, int32_t bottom) {
    side_brush *with = context;
    const ps_rect beside =
        psi_rect_clip((ps_rect){x + with->side, top, 1, bottom - top}, with->bounds);
    with->bare_from = top;
    return psi_shape_scan(with->shape, beside, skip_neighbours, with, with->paint->error) &&
           paint_run(with->paint, x, with->bare_from, bottom);
}

/* The part of a full box that a plane keeps. */
static ps_rect surface_of_box(ps_rect box, ps_plane plane) {
    switch (plane) {
    case PS_ONEWAY_TOP: return (ps_rect){box.x, box.y, box.w, 1};
    case PS_ONEWAY_BOTTOM: return (ps_rect){box.x, box.y + box.h - 1, box.w, 1};
    case PS_ONEWAY_LEFT: return (ps_rect){box.x, box.y, 1, box.h};
    case PS_ONEWAY_RIGHT: return (ps_rect){box.x + box.w - 1, box.y, 1, box.h};
    default: return box;
    }
}

static bool try_edit(ps_terrain *terrain, ps_plane plane, ps_shape shape, bool adding,
                     ps_error *error) {
    ps_rect bounds;
    if (!psi_shape_bounds(&shape, &bounds, error)) return false;
    /* The extra rows keep the room's edge from looking like the shape's surface. */
    const ps_rect area = psi_rect_clip(bounds, psi_rect_grow(terrain->bounds, 0, 1));
    if (!area.w || (!adding && !psi_terrain_in_rect(terrain, 1U << plane, area))) return true;
    brush paint = {.terrain = terrain, .adding = adding, .error = error};
    if (!own_plane(&paint, plane)) return false;
    terrain->hash_known = false;
    psi_note_edit(terrain, area);
    psi_dilations_forget(terrain->cache, area);
    if (shape.kind == PS_SHAPE_RECT || (shape.kind == PS_SHAPE_MASK && !shape.mask->bits))
        return paint_rect(&paint, adding ? surface_of_box(bounds, plane) : area);
    side_brush sides = {&paint, &shape, bounds, .side = plane == PS_ONEWAY_LEFT ? -1 : 1};
    switch (adding ? plane : PS_SOLID) {
    case PS_ONEWAY_TOP: return psi_shape_scan(&shape, area, paint_run_top, &paint, error);
    case PS_ONEWAY_BOTTOM: return psi_shape_scan(&shape, area, paint_run_bottom, &paint, error);
    case PS_ONEWAY_LEFT:
    case PS_ONEWAY_RIGHT: return psi_shape_scan(&shape, area, paint_run_side, &sides, error);
    default: return psi_shape_scan(&shape, area, paint_run, &paint, error);
    }
}

/* A world must hear that memory ran out, wherever it did, even when the caller does not listen. */
static bool edit(ps_terrain *terrain, ps_plane plane, ps_shape shape, bool adding,
                 ps_error *error) {
    ps_error own;
    if (!error) error = &own;
    if (try_edit(terrain, plane, shape, adding, error)) return true;
    if (error->status == PS_ERROR_MEMORY) terrain->failure = PS_ERROR_MEMORY;
    return false;
}

static bool check_plane(ps_plane plane, ps_error *error) {
    return (uint32_t)plane < PSI_SHAPE_PLANES ||
           PSI_FAIL(error, PS_ERROR_INPUT, "there is no plane %d", (int32_t)plane);
}

bool ps_terrain_fill(ps_terrain *terrain, ps_plane plane, ps_shape shape, ps_error *error) {
    return check_plane(plane, error) && edit(terrain, plane, shape, true, error);
}

bool ps_terrain_erase(ps_terrain *terrain, ps_plane plane, ps_shape shape, ps_error *error) {
    return check_plane(plane, error) && edit(terrain, plane, shape, false, error);
}

bool ps_terrain_carve(ps_terrain *terrain, ps_shape shape, ps_error *error) {
    for (int32_t plane = 0; plane < PSI_SHAPE_PLANES; plane++)
        if (!edit(terrain, (ps_plane)plane, shape, false, error)) return false;
    return true;
}

bool ps_terrain_paint(ps_terrain *terrain, ps_material_id material, ps_shape shape,
                      ps_error *error) {
    for (int32_t bit = 0; bit < PSI_PLANES - PSI_SHAPE_PLANES; bit++)
        if (!edit(terrain, (ps_plane)(PSI_SHAPE_PLANES + bit), shape, material >> bit & 1, error))
            return false;
    return true;
}

/* `part` is what one chunk has of the area, in the terrain's own coordinates. */
static bool overlay_chunk(const brush *paint, ps_rect part, const uint64_t *columns) {
    const int32_t x = part.x - paint->terrain->bounds.x, y = part.y - paint->terrain->bounds.y;
    const psi_chunk **place =
        &paint->plane->chunks[y / PSI_CHUNK * paint->terrain->columns + x / PSI_CHUNK];
    for (int32_t first = 0, end = 1; first < part.w; first = end++) {
        while (end < part.w && columns[end] == columns[first]) end++;
        const uint64_t rows = (columns[first] & psi_bits(0, part.h)) << y % PSI_CHUNK;
        if (rows && !paint_chunk(paint, place, x % PSI_CHUNK + first, x % PSI_CHUNK + end, rows))
            return false;
    }
    return true;
}

bool psi_terrain_overlay(ps_terrain *terrain, ps_rect area, const ps_terrain *from, int32_t dx,
                         int32_t dy, ps_error *error) {
    area = psi_rect_clip(area, terrain->bounds);
    terrain->hash_known = false;
    if (area.w) psi_dilations_forget(terrain->cache, area);
    const int32_t left = area.x - (area.x - terrain->bounds.x) % PSI_CHUNK;
    const int32_t top = area.y - (area.y - terrain->bounds.y) % PSI_CHUNK;
    for (uint32_t planes = area.w ? from->present : 0; planes; planes &= planes - 1) {
        const int32_t plane = psi_lowest_bit(planes);
        brush paint = {.terrain = terrain, .adding = true, .error = error};
        if (!psi_terrain_in_rect(from, 1U << plane, psi_rect_at(area, -dx, -dy))) continue;
        if (!own_plane(&paint, (ps_plane)plane)) return false;
        for (int32_t y = top; y < area.y + area.h; y += PSI_CHUNK) {
            for (int32_t x = left; x < area.x + area.w; x += PSI_CHUNK) {
                const ps_rect part = psi_rect_clip(area, (ps_rect){x, y, PSI_CHUNK, PSI_CHUNK});
                uint64_t columns[PSI_CHUNK];
                psi_terrain_columns(from, 1U << plane, part.x - dx, part.y - dy, part.w, columns);
                if (!overlay_chunk(&paint, part, columns)) return false;
            }
        }
    }
    return true;
}
