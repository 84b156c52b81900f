/* Where a blocked step touches, what it touches, and the normal there. None of that depends on
 * which way is down, so it is all worked out in the room. */
#include "physics/mover.h"

/* A one-way surface is only a line, with gaps where it is steep. Its outline is this deep. */
enum { ONEWAY_DEPTH = 8 };

typedef struct {
    const psi_mover *move;
    psi_ivec at, way;
    bool oneway;
} surface;

static bool is_solid(const void *context, int32_t x, int32_t y) {
    const surface *of = context;
    if (!of->oneway) return psi_solid_column(of->move, x, y) & 1;
    for (int32_t back = 0; back < ONEWAY_DEPTH; back++)
        if (psi_oneway_room_pixel(of->move, x - of->way.x * back, y - of->way.y * back, of->way,
                                  NULL))
            return true;
    return false;
}

/* The solid pixels round a point, as far as a normal looks. Each column is read once. */
typedef struct {
    uint64_t known, columns[64];
} patch_bits;

typedef struct {
    const psi_mover *move;
    psi_ivec corner;
    patch_bits *bits;
} patch;

static bool patch_is_solid(const void *context, int32_t x, int32_t y) {
    const patch *around = context;
    patch_bits *bits = around->bits;
    const int32_t u = x - around->corner.x;
    if (!(bits->known >> u & 1))
        bits->columns[u] = psi_solid_column(around->move, x, around->corner.y);
    bits->known |= UINT64_C(1) << u;
    return bits->columns[u] >> (y - around->corner.y) & 1;
}

static ps_vec normal_beside(const surface *of, psi_ivec pixel) {
    _Static_assert(PSI_NORMAL_REACH < 32, "a patch must hold all that a normal looks at");
    if (of->oneway) return psi_normal(is_solid, of, pixel.x, pixel.y, of->way);
    patch_bits bits = {0};
    const patch around = {of->move, {pixel.x - 32, pixel.y - 32}, &bits};
    return psi_normal(patch_is_solid, &around, pixel.x, pixel.y, of->way);
}

static bool touches(const surface *of, int32_t x, int32_t y) {
    x += of->way.x;
    y += of->way.y;
    return of->oneway ? psi_oneway_room_pixel(of->move, x, y, of->way, NULL) : is_solid(of, x, y);
}

/* Terrain first, then the earliest obstacle. */
static ps_id owner_of(const surface *of, psi_ivec pixel) {
    const psi_mover *move = of->move;
    const int32_t x = pixel.x + of->way.x, y = pixel.y + of->way.y;
    ps_id owner = 0;
    if (of->oneway) return psi_oneway_room_pixel(move, x, y, of->way, &owner) ? owner : 0;
    if (psi_terrain_column(move->terrain, psi_solid_layers(move), x, y) & 1) return 0;
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (psi_is_solid(other) && (psi_obstacle_column(other, x, y) & 1)) return other->id;
    }
    return 0;
}

/* Whether `a` lies further towards one end of the contact than `b`, or as far and further on. */
static bool further(psi_ivec a, psi_ivec b, psi_ivec way, int32_t end) {
    const int32_t across = end * (way.x ? a.y - b.y : a.x - b.x);
    return across ? across > 0 : (a.x - b.x) * way.x + (a.y - b.y) * way.y > 0;
}

typedef void visit_fn(void *context, const surface *of, psi_ivec pixel);

/* Visits the mask's pixels that touch. False when there are none. */
static bool visit_touching(const surface *of, visit_fn *visit, void *context) {
    const psi_mover *move = of->move;
    const ps_rect box = move->mask->box;
    /* A centre foot may have slope inside its corners: only where it goes in counts. */
    const bool entering_only = move->options.centre_foot && !of->oneway;
    bool found = false;
    for (int32_t u = box.x; u < box.x + box.w; u++) {
        for (int32_t v = box.y; v < box.y + box.h; v += 64) {
            uint64_t edge = psi_mask_edge(move->mask, u, v, of->way.x, of->way.y);
            for (; edge; edge &= edge - 1) {
                const psi_ivec pixel = {of->at.x + u, of->at.y + v + psi_lowest_bit(edge)};
                if (!touches(of, pixel.x, pixel.y)) continue;
                if (entering_only && is_solid(of, pixel.x, pixel.y)) continue;
                visit(context, of, pixel);
                found = true;
            }
        }
    }
    return found;
}

/* Tries solids, and then one-way surfaces. */
static bool find_surface(surface *of, const psi_mover *move, psi_ivec way, visit_fn *visit,
                         void *context) {
    *of = (surface){move, psi_in_room(move, move->at.x, move->at.y),
                    psi_to_room(move->gravity, way), false};
    if (visit_touching(of, visit, context)) return true;
    of->oneway = true;
    return visit_touching(of, visit, context);
}

typedef struct {
    psi_touch_fn *visit;
    void *context;
} visitor;

static void pass_on(void *context, const surface *of, psi_ivec pixel) {
    const visitor *to = context;
    to->visit(to->context, (psi_ivec){pixel.x + of->way.x, pixel.y + of->way.y},
              owner_of(of, pixel));
}

void psi_each_touch(const psi_mover *move, psi_ivec way, psi_touch_fn *visit, void *context) {
    surface of;
    find_surface(&of, move, way, pass_on, &(visitor){visit, context});
}

/* The mask's two outermost pixels that touch. */
typedef struct {
    bool found;
    psi_ivec ends[2];
} span;

static void widen(void *context, const surface *of, psi_ivec pixel) {
    span *it = context;
    if (!it->found || further(pixel, it->ends[0], of->way, -1)) it->ends[0] = pixel;
    if (!it->found || further(pixel, it->ends[1], of->way, 1)) it->ends[1] = pixel;
    it->found = true;
}

bool psi_contact_ends(const psi_mover *move, psi_ivec way, psi_ivec ends[2]) {
    surface of;
    span touching = {0};
    find_surface(&of, move, way, widen, &touching);
    ends[0] = touching.ends[0];
    ends[1] = touching.ends[1];
    return !of.oneway;
}

ps_contact psi_contact(const psi_mover *move, psi_ivec way) {
    surface of;
    span touching = {0};
    find_surface(&of, move, way, widen, &touching);
    way = of.way;
    const psi_ivec *ends = touching.ends;
    const ps_vec head_on = {-way.x, -way.y};
    if (!touching.found) { /* wholly inside something, or over a gap that it crosses */
        const ps_rect box = psi_rect_at(move->mask->box, of.at.x, of.at.y);
        const ps_vec point = {box.x + box.w * (1 + way.x) / 2.0, box.y + box.h * (1 + way.y) / 2.0};
        return (ps_contact){true, 0, point, head_on};
    }
    const bool one_pixel = ends[0].x == ends[1].x && ends[0].y == ends[1].y;
    const ps_vec a = normal_beside(&of, ends[0]), b = one_pixel ? a : normal_beside(&of, ends[1]);
    const ps_id first = owner_of(&of, ends[0]), second = owner_of(&of, ends[1]);
    return (ps_contact){
        .hit = true,
        .other = first < second ? first : second,
        .point = {((double)ends[0].x + ends[1].x + 1 + way.x) / 2,
                  ((double)ends[0].y + ends[1].y + 1 + way.y) / 2},
        .normal = psi_unit((ps_vec){a.x + b.x, a.y + b.y}, head_on),
    };
}
