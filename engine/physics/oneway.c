/* One-way surfaces. They meet only the mask's leading row or column. */
#include "physics/mover.h"

/* `way` is the room's. */
static uint32_t plane_facing(const psi_mover *move, psi_ivec way) {
    if (!psi_solid_layers(move)) return 0;
    if (way.y) return 1U << (way.y > 0 ? PS_ONEWAY_TOP : PS_ONEWAY_BOTTOM);
    return 1U << (way.x > 0 ? PS_ONEWAY_LEFT : PS_ONEWAY_RIGHT);
}

static bool is_ledge(const ps_obstacle *obstacle) {
    return obstacle->oneway && obstacle->response == PS_SLIDE;
}

bool psi_oneway_near(const psi_mover *move, ps_rect area, psi_ivec way) {
    area = psi_rect_to_room(move->gravity, area);
    way = psi_to_room(move->gravity, way);
    for (size_t i = 0; way.y > 0 && i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (is_ledge(other) &&
            psi_rects_meet(area, psi_rect_at(other->mask->box, other->x, other->y)))
            return true;
    }
    return psi_terrain_in_rect(move->terrain, plane_facing(move, way), area);
}

bool psi_oneway_room_pixel(const psi_mover *move, int32_t x, int32_t y, psi_ivec way,
                           ps_id *owner) {
    if (psi_terrain_column(move->terrain, plane_facing(move, way), x, y) & 1) return true;
    for (size_t i = 0; way.y > 0 && i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (!is_ledge(other) || !psi_heeds(move, other) ||
            (psi_obstacle_column(other, x, y - 1) & 3) != 2)
            continue;
        if (owner) *owner = other->id;
        return true;
    }
    return false;
}

bool psi_oneway_pixel(const psi_mover *move, int32_t x, int32_t y, psi_ivec way) {
    const psi_ivec pixel = psi_pixel_to_room(move->gravity, x, y);
    return psi_oneway_room_pixel(move, pixel.x, pixel.y, psi_to_room(move->gravity, way), NULL);
}

/* Whether the surface passes within `climb` behind the leading edge, inside the mask. */
static bool passes_behind(const psi_mover *move, int32_t x, int32_t y, psi_ivec way) {
    for (int32_t back = 0; back < move->options.climb; back++)
        if (psi_oneway_pixel(move, x - way.x * back, y - way.y * back, way)) return true;
    return false;
}

typedef bool top_fn(const psi_mover *move, int32_t x, int32_t y);

static bool is_oneway_top(const psi_mover *move, int32_t x, int32_t y) {
    return psi_oneway_pixel(move, x, y, PSI_DOWN);
}

static bool is_solid_top(const psi_mover *move, int32_t x, int32_t y) {
    return psi_solid_in(move, (ps_rect){x, y, 1, 1}) &&
           !psi_solid_in(move, (ps_rect){x, y - 1, 1, 1});
}

/* Follows a top surface into column x. False when it does not go on within `climb`. */
static bool follow_top(const psi_mover *move, top_fn *is_top, int32_t x, int32_t *row) {
    for (int32_t change = 0; change >= -move->options.climb; change = psi_next_nearest(change)) {
        if (!is_top(move, x, *row + change)) continue;
        *row += change;
        return true;
    }
    return false;
}

/* Whether a solid slope leads down from where a one-way surface ends, towards column `middle`. */
static bool leads_down(const psi_mover *move, int32_t x, int32_t row, int32_t middle) {
    const int32_t inwards = psi_sign(middle - x), end = row;
    if (!follow_top(move, is_solid_top, x += inwards, &row)) return false;
    const int32_t first = row;
    while (x != middle && follow_top(move, is_solid_top, x + inwards, &row)) x += inwards;
    return row > first && row > end;
}

/* A centre foot stands where a surface passes under its middle, or where one that stops short of
 * its middle ends, unless a slope goes on from there. */
static bool holds_centre_foot(const psi_mover *move, ps_rect box) {
    const int32_t feet = box.y + box.h;
    for (int32_t start = box.x; start < box.x + box.w; start++) {
        if (!psi_oneway_pixel(move, start, feet, PSI_DOWN)) continue;
        const int32_t inwards = 2 * (start - box.x) < box.w ? 1 : -1;
        const int32_t middle = box.x + (inwards > 0 ? (box.w - 1) / 2 : box.w / 2);
        int32_t x = start, row = feet;
        while (x != middle && follow_top(move, is_oneway_top, x + inwards, &row)) x += inwards;
        if (row != feet || (x != middle && leads_down(move, x, row, middle))) continue;
        /* An even width has two middle columns, and the higher surface counts. */
        if (x != middle || box.w % 2 || !follow_top(move, is_oneway_top, x + inwards, &row) ||
            row >= feet)
            return true;
    }
    return false;
}

/* A stretch of surface under the leading edge holds, unless it goes on up into the mask: then it
 * is a ramp that the mask is partly beneath, and so not met from above. */
bool psi_oneway_holds(const psi_mover *move, int32_t x, int32_t y, psi_ivec way) {
    const ps_rect box = move->box;
    if (move->options.centre_foot && way.y > 0)
        return holds_centre_foot(move, psi_rect_at(box, x, y));
    const psi_ivec along = {psi_abs(way.y), psi_abs(way.x)};
    int32_t u = way.x > 0 ? box.x + box.w - 1 : box.x, v = way.y > 0 ? box.y + box.h - 1 : box.y;
    bool in_stretch = false, rose_before = false;
    for (int32_t left = way.x ? box.h : box.w; left > 0; left--, u += along.x, v += along.y) {
        const psi_ivec pixel = psi_pixel_to_room(move->gravity, u, v);
        const bool mine = ps_mask_has(move->mask, pixel.x, pixel.y);
        if (mine && psi_oneway_pixel(move, x + u + way.x, y + v + way.y, way)) {
            in_stretch = true;
            continue;
        }
        const bool rises = mine && passes_behind(move, x + u, y + v, way);
        if (in_stretch && !rose_before && !rises) return true;
        in_stretch = false;
        rose_before = rises;
    }
    return in_stretch && !rose_before;
}
