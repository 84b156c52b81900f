#include "physics/fast.h"

/* A window answers for one column of places: bit HERE + n is the place n pixels lower. */
enum { HERE = PSI_MARGIN, MAX_CLIMB = PSI_MARGIN - 1 };

typedef struct {
    const psi_field_view *view;
    ps_rect box;
    const ps_obstacle *obstacles;
    size_t obstacle_count;
    ps_motion at;
    ps_moved moved;
    bool declined;
} sprint;

static inline uint64_t obstacle_window(sprint *move, int32_t x, int32_t y) {
    const ps_rect box = psi_rect_at(move->box, x, y - HERE);
    uint64_t bits = 0;
    for (size_t i = 0; i < move->obstacle_count; i++) {
        const ps_obstacle *obstacle = &move->obstacles[i];
        const ps_rect other = psi_rect_at(obstacle->mask->box, obstacle->x, obstacle->y);
        if (box.x >= other.x + other.w || other.x >= box.x + box.w) continue;
        const uint64_t rows = psi_bits(other.y - box.h + 1 - box.y, other.y + other.h - box.y);
        if (obstacle->oneway && (rows & psi_bits(0, 2 * HERE + 1))) move->declined = true;
        bits |= rows;
    }
    return bits;
}

static inline uint64_t window(sprint *move, int32_t x, int32_t y) {
    const psi_field_view *view = move->view;
    const uint32_t u = (uint32_t)(x + view->dx), v = (uint32_t)(y + view->dy);
    const psi_tile *tile = psi_field_tile(view->field, u, v);
    if (PSI_UNLIKELY(!tile || tile->oneway)) {
        move->declined = true;
        return UINT64_MAX;
    }
    uint64_t bits = tile->columns[u % PSI_TILE_W + PSI_MARGIN];
    for (int32_t run = view->run; run > 1; run -= run / 2) bits |= bits >> (run / 2);
    return bits >> (v % PSI_TILE_H + PSI_TILE_ABOVE - HERE) | obstacle_window(move, x, y);
}

static inline bool blocked(uint64_t bits, int32_t below) { return bits >> (HERE + below) & 1; }

/* How many places in a row are free, up to HERE, starting next to the middle of a window. */
static inline int32_t free_below(uint64_t bits) {
    return psi_lowest_bit(bits >> (HERE + 1) | 1U << HERE);
}

static inline int32_t free_above(uint64_t bits) {
    return HERE - psi_highest_bit((bits << 1 | 1) & psi_bits(0, HERE + 1));
}

static bool move_vertically(sprint *move, int32_t pixels) {
    const int32_t sign = psi_sign(pixels);
    for (int32_t left = psi_abs(pixels); left > 0;) {
        const uint64_t bits = window(move, move->at.x, move->at.y);
        const int32_t room = sign > 0 ? free_below(bits) : free_above(bits);
        const int32_t taken = psi_min(room, left);
        move->at.y += sign * taken;
        left -= taken;
        if (left > 0 && room < HERE) return false;
    }
    return true;
}

static bool classic_across(sprint *move, int32_t sign, int32_t pixels) {
    for (ps_motion *at = &move->at; pixels > 0; pixels--, at->x += sign) {
        /* From one pixel up to two down. */
        const uint64_t ahead = window(move, at->x + sign, at->y) >> (HERE - 1) & 15;
        if ((ahead & 3) == 3) return false;
        at->y += ((ahead & 14) == 8) - ((ahead & 3) == 2);
    }
    return true;
}

static bool smooth_across(sprint *move, int32_t sign, int32_t pixels, int32_t climb) {
    ps_motion *at = &move->at;
    uint64_t here = pixels ? window(move, at->x, at->y) : 0;
    for (; pixels > 0; pixels--) {
        const uint64_t ahead = window(move, at->x + sign, at->y);
        int32_t dy = 0;
        if (blocked(ahead, 0)) {
            const int32_t rise = free_above(~ahead) + 1, duck = free_below(~ahead) + 1;
            if (rise <= psi_min(climb, free_above(here)))
                dy = -rise;
            else if (duck <= psi_min(climb, free_below(here)))
                dy = duck;
            else
                return false;
        } else if (at->vy >= 0 && blocked(here, 1) && free_below(ahead) <= climb) {
            dy = free_below(ahead);
        }
        at->x += sign;
        at->y += dy;
        here = dy ? window(move, at->x, at->y) : ahead;
    }
    return true;
}

static bool only_sliding_boxes(const ps_mask *mask, const ps_obstacle *obstacles, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (mask->bits || obstacles[i].mask->bits || !obstacles[i].mask->box.w ||
            obstacles[i].response != PS_SLIDE)
            return false;
    return true;
}

bool psi_fast_move(const psi_field_view *view, const ps_mask *mask, ps_motion *motion,
                   const ps_move_options *options, const ps_obstacle *obstacles,
                   size_t obstacle_count, ps_moved *moved) {
    const bool classic = options->mover == PS_CLASSIC;
    const ps_motion start = psi_tame(*motion);
    sprint move = {view, mask->box, obstacles, obstacle_count, start, {0}, false};
    ps_motion *at = &move.at;
    if (!only_sliding_boxes(mask, obstacles, obstacle_count)) return false;
    if (!classic && (options->climb < 0 || options->climb > MAX_CLIMB ||
                     blocked(window(&move, at->x, at->y), 0)))
        return false;

    const int32_t dx = psi_gather(&at->cx, at->vx), dy = psi_gather(&at->cy, at->vy);
    if (!move_vertically(&move, dy)) {
        move.moved.hit_ceiling = dy < 0;
        move.moved.hit_floor = dy > 0;
        at->vy = 0;
        if (!classic) at->cy = 0;
    }
    if (classic ? !classic_across(&move, psi_sign(dx), psi_abs(dx))
                : !smooth_across(&move, psi_sign(dx), psi_abs(dx), options->climb)) {
        move.moved.hit_left = dx < 0;
        move.moved.hit_right = dx > 0;
        move.moved.hit_wall = true;
        at->vx = 0;
        if (!classic) at->cx = 0;
    }
    move.moved.grounded = blocked(window(&move, at->x, at->y), 1);
    if (!classic && move.moved.grounded && at->vy >= 0) at->vy = at->cy = 0;
    if (move.declined) return false;

    at->x = psi_coord(at->x);
    at->y = psi_coord(at->y);
    move.moved.dx = at->x - start.x;
    move.moved.dy = at->y - start.y;
    *motion = *at;
    *moved = move.moved;
    return true;
}
