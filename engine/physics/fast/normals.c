/* This is normal.c with each pair of coordinates in one integer, as x * COLUMN + y. */
#include "physics/fast/normals.h"

enum { COLUMN = 1 << 16 };
enum { LENGTH = 20, CHORD = 4, STEPS = LENGTH + CHORD, CORNERS = 2 * STEPS + 2 };
_Static_assert(STEPS + 2 == PSI_NORMAL_REACH, "it follows as much outline as psi_normal");

static int32_t pack(int32_t x, int32_t y) { return x * COLUMN + y; }

static psi_ivec unpack(int32_t packed) {
    const int32_t x = (packed + COLUMN / 2) >> 16;
    return (psi_ivec){x, packed - x * COLUMN};
}

void psi_patch_read(psi_pixel_patch *patch, const ps_terrain *terrain, uint32_t layers,
                    psi_ivec middle) {
    patch->corner = (psi_ivec){middle.x - PSI_PATCH_SIDE / 2, middle.y - PSI_PATCH_SIDE / 2};
    psi_terrain_columns(terrain, layers, patch->corner.x, patch->corner.y, PSI_PATCH_SIDE,
                        patch->columns);
}

void psi_patch_add(psi_pixel_patch *patch, const ps_mask *mask, int32_t x, int32_t y) {
    const int32_t left = x + mask->box.x - patch->corner.x, top = y + mask->box.y - patch->corner.y;
    const int32_t end = psi_min(left + mask->box.w, PSI_PATCH_SIDE);
    if (mask->words == 1 && top >= 0 && top < PSI_PATCH_SIDE) {
        for (int32_t u = psi_max(left, 0); u < end; u++)
            patch->columns[u] |= mask->bits[u - left] << top;
        return;
    }
    for (int32_t u = psi_max(left, 0); u < end; u++)
        patch->columns[u] |= psi_mask_column(mask, patch->corner.x + u - x, patch->corner.y - y);
}

static bool has(const psi_pixel_patch *patch, int32_t pixel) {
    return patch->columns[(uint32_t)pixel / COLUMN] >> (pixel & 63) & 1;
}

/* Writes STEPS corners after the one at `corners`. */
static inline void trace(const psi_pixel_patch *patch, int32_t pixel, int32_t into, int32_t along,
                         int32_t *corners, int32_t direction) {
    int32_t corner = *corners;
#pragma GCC unroll 4
    for (int32_t i = 1; i <= STEPS; i++) {
        const int32_t ahead = along;
        if (has(patch, pixel + ahead)) {
            along = -into;
            into = ahead;
        } else if (has(patch, pixel + ahead + into)) {
            pixel += ahead;
        } else {
            pixel += ahead + into;
            along = into;
            into = -ahead;
        }
        corners[i * direction] = corner += along;
    }
}

static double straightness(const int32_t *corner) {
    const psi_ivec a = unpack(*corner - corner[-CHORD]), b = unpack(corner[CHORD] - *corner);
    const int32_t dot = a.x * b.x + a.y * b.y;
    const int32_t lengths = (a.x * a.x + a.y * a.y) * (b.x * b.x + b.y * b.y);
    return lengths ? (double)(dot * psi_abs(dot)) / lengths : -1;
}

static bool is_sharp(const int32_t *corner) {
    const int32_t chord = corner[CHORD] - *corner;
    if (chord && chord == *corner - corner[-CHORD]) return false;
    const double here = straightness(corner);
    return here < 0.4 && here <= straightness(corner + 1) && here <= straightness(corner - 1);
}

/* Doubled, and centred on the first edge, which is `along`. */
static inline ps_vec middle(const int32_t *corner, int32_t direction, int32_t along) {
    int32_t sum = *corner, count = 1;
    for (; count < LENGTH && !is_sharp(corner); count++) sum += *(corner += direction);
    const psi_ivec total = unpack(2 * sum - count * along);
    return (ps_vec){(double)total.x / count, (double)total.y / count};
}

/* `origin` is where the corners are measured from. Each pixel that was read has one of them. */
static ps_rect around(const int32_t *corners, psi_ivec origin) {
    psi_ivec low = {0, 0}, high = {0, 0};
    for (int32_t i = 0; i < CORNERS; i++) {
        const psi_ivec corner = unpack(corners[i]);
        low = (psi_ivec){psi_min(low.x, corner.x), psi_min(low.y, corner.y)};
        high = (psi_ivec){psi_max(high.x, corner.x), psi_max(high.y, corner.y)};
    }
    return (ps_rect){origin.x + low.x - 1, origin.y + low.y - 1, high.x - low.x + 2,
                     high.y - low.y + 2};
}

ps_vec psi_patch_normal(const psi_pixel_patch *patch, psi_ivec pixel, psi_ivec way, ps_rect *seen) {
    const ps_vec head_on = {-way.x, -way.y};
    const int32_t start = pack(pixel.x - patch->corner.x, pixel.y - patch->corner.y);
    if (seen) *seen = psi_rect_around(*seen, (ps_rect){pixel.x, pixel.y, 1, 1});
    if (has(patch, start)) return head_on;
    const int32_t into = pack(way.x, way.y), along = pack(way.y, -way.x);
    int32_t corners[CORNERS], *const back = &corners[STEPS], *const forth = back + 1;
    *back = 0;
    *forth = along;
    trace(patch, start, into, along, forth, 1);
    trace(patch, start, into, -along, back, -1);
    const psi_ivec origin = {pixel.x + (1 + way.x - way.y) / 2, pixel.y + (1 + way.y + way.x) / 2};
    if (seen) *seen = psi_rect_around(*seen, around(corners, origin));
    const ps_vec a = middle(back, -1, along), b = middle(forth, 1, along);
    return psi_unit((ps_vec){b.y - a.y, a.x - b.x}, head_on);
}
