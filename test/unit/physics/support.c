#include "support.h"

#include <stdlib.h>

ps_terrain *make_terrain(int32_t x, int32_t y, int32_t w, int32_t h) {
    ps_terrain *terrain = ps_terrain_create((ps_rect){x, y, w, h}, NULL);
    assert_non_null(terrain);
    return terrain;
}

ps_mask *make_mask(ps_shape shape) {
    ps_mask *mask = ps_mask_from_shape(shape, NULL);
    assert_non_null(mask);
    return mask;
}

ps_mask *make_box(int32_t w, int32_t h) { return make_mask(ps_shape_rect(0, 0, w, h)); }

void fill(ps_terrain *terrain, ps_plane plane, ps_shape shape) {
    assert_true(ps_terrain_fill(terrain, plane, shape, NULL));
}

/* Unlike ==, this tells 0 from -0. */
static bool same_bits(double a, double b) {
    const union {
        double number;
        uint64_t bits;
    } first = {a}, second = {b};
    return first.bits == second.bits;
}

bool same_motion(ps_motion a, ps_motion b) {
    return a.x == b.x && a.y == b.y && same_bits(a.vx, b.vx) && same_bits(a.vy, b.vy) &&
           same_bits(a.cx, b.cx) && same_bits(a.cy, b.cy);
}

bool same_moved(ps_moved a, ps_moved b) {
    return a.dx == b.dx && a.dy == b.dy && a.hit_left == b.hit_left && a.hit_right == b.hit_right &&
           a.hit_ceiling == b.hit_ceiling && a.hit_floor == b.hit_floor &&
           a.hit_wall == b.hit_wall && a.grounded == b.grounded && a.crushed == b.crushed;
}

static bool same_contact(ps_contact a, ps_contact b) {
    return a.hit == b.hit && a.other == b.other && a.point.x == b.point.x &&
           a.point.y == b.point.y && a.normal.x == b.normal.x && a.normal.y == b.normal.y;
}

bool same_report(ps_move_report a, ps_move_report b) {
    return same_moved(a.moved, b.moved) && same_motion(a.end, b.end) &&
           same_contact(a.vertical, b.vertical) && same_contact(a.horizontal, b.horizontal) &&
           a.crossed_count == b.crossed_count;
}

void print_motion(const char *label, ps_motion motion) {
    print_error("%s: x=%d y=%d vx=%.17g vy=%.17g cx=%.17g cy=%.17g\n", label, motion.x, motion.y,
                motion.vx, motion.vy, motion.cx, motion.cy);
}

/* Without optimisation, or under sanitizers, the same work takes many times as long. */
#if defined(__OPTIMIZE__) && !defined(SANITIZED)
enum { THINNING = 1 };
#else
enum { THINNING = 7 };
#endif

bool enough(int64_t count, int64_t usual) { return count * THINNING >= usual; }

uint64_t seed_count(uint64_t usual) {
    usual = (usual + THINNING - 1) / THINNING;
    const char *text = getenv("PIXELSTEP_EFFORT");
    const uint64_t effort = text ? strtoull(text, NULL, 10) : 1;
    return effort > 1 ? usual * effort : usual;
}
