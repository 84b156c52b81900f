/* The fast path of ps_move_with: a top-down move of at most a pixel on each axis, which is how a
 * ball moves. It is smooth.c's rule on a dilation, and it declines a move that hits anything. */
#include "world/accel/spot.h"
#include "world/motion/surface.h"

enum { MOST_ASIDE = 8 };

/* Places are measured from the spot. */
typedef struct {
    psi_spot spot;
    const psi_neighbours *near;
    psi_ivec at;
} trial;

static bool is_solid(const trial *it, int32_t x, int32_t y) {
    if (psi_spot_meets_terrain(&it->spot, x, y)) return true;
    for (size_t i = 0; it->near && i < it->near->count; i++)
        if (psi_spot_meets(&it->spot, &it->near->items[i], x, y)) return true;
    return false;
}

/* Leaves out the neighbours when none is within reach. False when something there is more than a
 * solid. */
static bool look_round(trial *it, const ps_type *solid_type, int32_t reach) {
    const ps_rect area = psi_spot_area(&it->spot, reach);
    const psi_neighbours *near =
        psi_find_neighbours(it->spot.world, it->spot.slot, solid_type, area);
    if (!near || psi_spot_has_oneway(&it->spot, reach)) return false;
    it->near = NULL;
    for (const psi_near_solid *other = near->items; other < near->items + near->count; other++) {
        if (!psi_overlap(other->box, area)) continue;
        if (other->oneway || other->pushable) return false;
        it->near = near;
    }
    return true;
}

static int32_t way_round(const trial *it, psi_ivec ahead, psi_ivec side, int32_t reach) {
    const ps_instance *self = &it->spot.slot->self;
    int32_t x = it->at.x, y = it->at.y, distance = 0;
    do {
        x += side.x;
        y += side.y;
        if (++distance > reach || is_solid(it, x, y)) return 0;
    } while (is_solid(it, x + ahead.x, y + ahead.y));
    const double speed = self->vx * ahead.x + self->vy * ahead.y;
    const double drift = self->vx * side.x + self->vy * side.y;
    if (drift >= 0) return distance;
    if (distance > self->move.climb) return 0;
    int32_t run = 1;
    while (run < PSI_WALL_SURVEY && !is_solid(it, x + ahead.x * (run + 1), y + ahead.y * (run + 1)))
        run++;
    return speed * run + drift * distance > 0 ? distance : 0;
}

static bool sidestep(trial *it, const ps_type *solid_type, psi_ivec ahead) {
    const ps_move_options *options = &it->spot.slot->self.move;
    const int32_t reach = psi_max(options->climb, options->corner);
    if ((uint32_t)options->climb > MOST_ASIDE || (uint32_t)options->corner > MOST_ASIDE ||
        !look_round(it, solid_type, 2 * reach + PSI_WALL_SURVEY + 2))
        return false;
    const psi_ivec after = {psi_abs(ahead.y), psi_abs(ahead.x)};
    const int32_t back = way_round(it, ahead, (psi_ivec){-after.x, -after.y}, reach);
    const int32_t forth = way_round(it, ahead, after, reach);
    if (back == forth) return false;
    const int32_t aside = back && (!forth || back < forth) ? -back : forth;
    const bool slides = psi_abs(aside) <= options->climb;
    it->at.x += slides ? after.x * aside + ahead.x : after.x * psi_sign(aside);
    it->at.y += slides ? after.y * aside + ahead.y : after.y * psi_sign(aside);
    return true;
}

static bool step(trial *it, const ps_type *solid_type, psi_ivec way) {
    if (is_solid(it, it->at.x + way.x, it->at.y + way.y)) return sidestep(it, solid_type, way);
    it->at.x += way.x;
    it->at.y += way.y;
    return true;
}

/* The remainders after the velocity is added. */
static inline ps_vec sum_of(const ps_instance *self) {
    return (ps_vec){self->cx + (self->vx + 0.0), self->cy + self->vy};
}

static inline psi_ivec pixels_of(const ps_instance *self) {
    const ps_vec sum = sum_of(self);
    return (psi_ivec){(sum.x > 0.5) - (sum.x < -0.5), (sum.y > 0.5) - (sum.y < -0.5)};
}

/* NaN fails this too. */
static PSI_INLINE bool is_simple(const ps_world *world, const ps_instance *self,
                                 const ps_move_request *request) {
    const psi_slot *slot = psi_slot_of(self);
    ps_move_options options = self->move;
    options.top_down = false;
    const ps_vec sum = sum_of(self);
    return self->move.top_down && options.mover == PS_SMOOTH && !options.even_speed &&
           psi_fast_allows(&options) && !(request && request->dry_run) && fabs(sum.x) < 1.5 &&
           fabs(sum.y) < 1.5 && fabs(self->vx) + fabs(self->vy) < PS_MAX_SPEED / 2.0 &&
           slot->moves && !slot->solid && !slot->pinned && !psi_has_business(world, slot);
}

static PSI_INLINE ps_move_report finish(ps_instance *self, psi_ivec gone, bool grounded) {
    const ps_vec sum = sum_of(self);
    const ps_motion end = {
        self->x + gone.x, self->y + gone.y,           self->vx,
        self->vy,         sum.x - psi_nearest(sum.x), sum.y - psi_nearest(sum.y)};
    psi_set_motion(self, end);
    psi_note_place(psi_slot_of(self));
    return (ps_move_report){.moved = {gone.x, gone.y, .grounded = grounded}, .end = end};
}

static PSI_OUT_OF_LINE ps_move_report move_anywhere(ps_world *world, ps_instance *self,
                                                    const ps_move_request *request) {
    const ps_type *solid_type = psi_solid_type_of(request);
    const psi_ivec pixels = pixels_of(self);
    trial it = {.near = NULL};
    const bool taken = psi_find_spot(&it.spot, world, self, request) &&
                       !psi_has_new_box(world, it.spot.slot) && look_round(&it, solid_type, 2) &&
                       !is_solid(&it, 0, 0) &&
                       (!pixels.y || step(&it, solid_type, (psi_ivec){0, pixels.y})) &&
                       (!pixels.x || step(&it, solid_type, (psi_ivec){pixels.x, 0}));
    return taken ? finish(self, it.at, is_solid(&it, it.at.x, it.at.y + 1))
                 : psi_move_with_fully(world, self, request);
}

ps_move_report ps_move_with(ps_world *world, ps_instance *self, const ps_move_request *request) {
    if (!is_simple(world, self, request)) return psi_move_with_fully(world, self, request);
    const psi_ivec to = pixels_of(self);
    psi_spot spot;
    if (psi_slot_of(self)->remasked || !psi_find_clear_spot(&spot, world, self, request, 2) ||
        psi_spot_bit(&spot, 0, 0) || psi_spot_bit(&spot, 0, to.y) ||
        psi_spot_bit(&spot, to.x, to.y))
        return move_anywhere(world, self, request);
    return finish(self, to, psi_spot_bit(&spot, to.x, to.y + 1));
}
