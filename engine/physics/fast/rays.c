#include "physics/fast/rays.h"

enum { STRIP = 8 }; /* columns that are looked at together */

typedef struct {
    const ps_terrain *terrain;
    uint32_t layers;
} ground;

static bool ground_has(const void *context, int32_t x, int32_t y) {
    const ground *it = context;
    return psi_terrain_column(it->terrain, it->layers, x, y) & 1;
}

/* How many rows are free from row v on, going up or down. */
static inline int32_t free_rows(uint64_t column, int32_t v, int32_t sign) {
    const uint64_t ahead = sign > 0 ? column >> v : column << (63 - v);
    if (!ahead) return sign > 0 ? 64 - v : v + 1;
    return sign > 0 ? psi_lowest_bit(ahead) : 63 - psi_highest_bit(ahead);
}

/* The size of an empty rectangle with a corner at (u, v), which lies the way that the ray goes. It
 * has no rows when that pixel is solid. `slope` is in 256ths, and only guides the choice. */
static inline psi_ivec empty_in_chunk(const psi_chunk *chunk, int32_t u, int32_t v, psi_ivec signs,
                                      int32_t slope) {
    const int32_t columns = signs.x > 0 ? PSI_CHUNK - u : u + 1, rows = free_rows(0, v, signs.y);
    if (!chunk) return (psi_ivec){columns, rows};
    uint64_t solid = chunk->columns[u];
    psi_ivec size = {1, free_rows(solid, v, signs.y)};
    /* It grows wider until the ray would leave by its top or bottom. */
    for (int32_t strip = STRIP; size.x < columns && size.x * slope < size.y * 256;) {
        uint64_t more = solid;
        if (strip == STRIP) {
            const int32_t next = u + size.x * signs.x, first = next & -STRIP;
            for (int32_t i = 0; i < STRIP; i++) more |= chunk->columns[first + i];
            const int32_t width = size.x + (signs.x > 0 ? first + STRIP - next : next - first + 1);
            const int32_t height = free_rows(more, v, signs.y);
            if (height == size.y || height * 256 > width * slope)
                size = (psi_ivec){width, height}, solid = more;
            else
                strip = 1;
            continue;
        }
        more |= chunk->columns[u + size.x * signs.x];
        const int32_t height = free_rows(more, v, signs.y);
        if (height * 256 <= size.x * slope) break;
        size = (psi_ivec){size.x + 1, height}, solid = more;
    }
    return size;
}

static inline psi_ivec empty_ahead(const ground *it, psi_ivec at, psi_ivec signs, int32_t slope) {
    const ps_terrain *terrain = it->terrain;
    const uint32_t u = (uint32_t)(at.x - terrain->bounds.x),
                   v = (uint32_t)(at.y - terrain->bounds.y);
    const int32_t column = (int32_t)(u % PSI_CHUNK), row = (int32_t)(v % PSI_CHUNK);
    psi_ivec size = empty_in_chunk(NULL, column, row, signs, slope);
    if (u / PSI_CHUNK >= (uint32_t)terrain->columns || v / PSI_CHUNK >= (uint32_t)terrain->rows)
        return size;
    const size_t place = (size_t)(v / PSI_CHUNK) * (size_t)terrain->columns + u / PSI_CHUNK;
    for (uint32_t planes = it->layers; planes; planes &= planes - 1) {
        const psi_chunk *chunk = terrain->planes[psi_lowest_bit(planes)]->chunks[place];
        const psi_ivec own = empty_in_chunk(chunk, column, row, signs, slope);
        size = (psi_ivec){psi_min(size.x, own.x), psi_min(size.y, own.y)};
    }
    return size;
}

/* The first pixel from `first` on that the ray leaves no sooner than `share`, along one axis. */
static inline int32_t pixel_at(double from, double delta, int32_t first, int32_t sign,
                               double share) {
    const double place = from + share * delta, ahead = (place - first) * sign;
    /* Rounding can tell only right beside the edge of a pixel. */
    const int32_t whole = (int32_t)place - (place < 0);
    if (place - whole > 1e-3 && place - whole < 1 - 1e-3 && (whole - first) * sign >= 0)
        return whole;
    int32_t pixel = first + psi_max((int32_t)ahead - 2, 0) * sign;
    while (psi_ray_leaves(from, delta, pixel) < share) pixel += sign;
    return pixel;
}

bool psi_fast_ray(const ps_terrain *terrain, uint32_t layers, ps_vec from, ps_vec to,
                  psi_ray_hit *hit) {
    const ground it = {terrain, layers & terrain->present};
    psi_ray ray;
    if (!it.layers || !psi_ray_start(&ray, terrain->bounds, from, to, hit)) return false;
    const double steepness = fabs(ray.delta.y / ray.delta.x);
    const int32_t slope = steepness < PSI_CHUNK ? (int32_t)(steepness * 256) : PSI_CHUNK * 256;
    for (psi_ray_hit at = *hit;;) {
        const psi_ivec size = empty_ahead(&it, at.pixel, ray.signs, slope);
        if (!size.y) {
            *hit = at;
            return true;
        }
        const psi_ivec last = {at.pixel.x + (size.x - 1) * ray.signs.x,
                               at.pixel.y + (size.y - 1) * ray.signs.y};
        const double x_share = psi_ray_leaves(from.x, ray.delta.x, last.x);
        const double y_share = psi_ray_leaves(from.y, ray.delta.y, last.y);
        if (x_share > ray.end && y_share > ray.end) return false;
        /* This is the plain walk's last pixel in the rectangle, or one before a corner. */
        at.pixel = x_share < y_share
                       ? (psi_ivec){last.x,
                                    pixel_at(from.y, ray.delta.y, at.pixel.y, ray.signs.y, x_share)}
                       : (psi_ivec){pixel_at(from.x, ray.delta.x, at.pixel.x, ray.signs.x, y_share),
                                    last.y};
        if (!psi_ray_step(&ray, ground_has, &it, &at)) return false;
    }
}
