/* The player's move. In the air it goes as if it were still carried: by the base first, and then by
 * its own speed. That makes a jump on a lift the same, to the pixel, as one on still ground. */
#include "objects/player/player.h"

/* A block that goes to and fro keeps its velocity while it rests. */
static bool is_resting(const ps_instance *solid) {
    const ps_block *trip = ps_is(solid, &ps_block_type) ? ps_vars(solid) : NULL;
    return trip && trip->travel > 0 && (trip->clock < 0 || trip->clock >= trip->travel);
}

/* How the base takes it along one of the room's axes in this frame. */
typedef struct {
    int32_t pixels; /* in all */
    int32_t given;  /* of those, by blocks that have pushed or carried it already */
    double speed;   /* the part of its velocity that those pixels stand for */
} drift;

static drift drift_of(double base, int32_t moved, bool in_step, int32_t platform_moved) {
    const int32_t pixels = in_step ? platform_moved : ps_round(base);
    const int32_t low = pixels < 0 ? pixels : 0, high = pixels > 0 ? pixels : 0;
    const int32_t given = moved < low ? low : moved > high ? high : moved;
    return (drift){pixels, given, in_step ? base : pixels};
}

/* While the platform keeps its speed, or is held on to, the player steps when it does. */
static bool keeps_step(const ps_player *me, double base, double speed, int32_t moved) {
    return me->hanging || ((me->wall || speed == base) && fabs(moved - base) < 1);
}

/* The part of the base that a conveyor on the platform gave, while the platform keeps its speed. */
static ps_vec belt_of(const psi_player *p) {
    const ps_instance *platform = ps_get(p->world, p->me->platform);
    if (!platform) return (ps_vec){0, 0};
    const double belt = ps_material_info(p->world, platform->material)->speed;
    const double own = psi_player_local(p, (ps_vec){platform->vx, platform->vy}).x;
    const bool given = fabs(psi_player_base(p).x - own - belt) <= PSI_ROUNDING;
    return psi_player_in_room(p, (ps_vec){given ? belt : 0, 0});
}

/* How far blocks have taken it along an axis, when a conveyor may have taken it back. */
static int32_t moved_by_blocks(int32_t moved, double base, double conveyor) {
    return base * conveyor < 0 ? moved - ps_round(conveyor) : moved;
}

/* The drift with the platform itself. */
static void find_drift(const psi_player *p, drift *x, drift *y) {
    const ps_instance *self = p->self, *platform = ps_get(p->world, p->me->platform);
    const ps_player *me = p->me;
    const ps_vec belt = belt_of(p), base = {me->base_vx - belt.x, me->base_vy - belt.y};
    /* A blocking body may be yet to move in this frame. */
    const bool known = platform && !platform->blocking && !platform->pushable;
    const int32_t dx = known ? platform->x - platform->xprevious : 0;
    const int32_t dy = known ? platform->y - platform->yprevious : 0;
    const ps_vec speed =
        known && !is_resting(platform) ? (ps_vec){platform->vx, platform->vy} : (ps_vec){0, 0};
    const ps_vec under =
        psi_player_in_room(p, (ps_vec){ps_material_info(p->world, self->underfoot)->speed, 0});
    *x = drift_of(base.x, moved_by_blocks(self->x - self->xprevious, base.x, under.x),
                  known && keeps_step(me, base.x, speed.x, dx), dx);
    *y = drift_of(base.y, moved_by_blocks(self->y - self->yprevious, base.y, under.y),
                  known && keeps_step(me, base.y, speed.y, dy), dy);
}

/* What has moved just as the drift does is no nearer at the end of it. */
static ps_response past_what_drifts(ps_world *world, ps_instance *self, ps_instance *other) {
    if (!other) return PS_SLIDE;
    if (!ps_is_solid(other) || !(other->move.layers & self->move.layers)) return PS_IGNORE;
    drift x, y;
    find_drift(&(psi_player){world, self, ps_vars(self), false}, &x, &y);
    const bool alike =
        other->x - other->xprevious == x.pixels && other->y - other->yprevious == y.pixels;
    return alike ? PS_IGNORE : PS_SLIDE;
}

/* Goes by whole pixels if nothing is in the way, and otherwise does nothing. */
static bool try_drift(const psi_player *p, int32_t dx, int32_t dy, bool with_platform) {
    if (!dx && !dy) return true;
    ps_instance *self = p->self;
    const ps_instance before = *self;
    ps_move_request request = ps_default_move_request();
    request.filter = with_platform ? past_what_drifts : NULL;
    request.dry_run = true;
    self->vx = dx;
    self->vy = dy;
    self->cx = self->cy = 0;
    self->move.drop = false;
    const ps_moved moved = ps_move_with(p->world, self, &request).moved;
    *self = before;
    if (moved.dx != dx || moved.dy != dy ||
        !ps_place_free(p->world, self, self->x + dx, self->y + dy))
        return false;
    self->x += dx;
    self->y += dy;
    return true;
}

/* Leaves the velocity that ps_move is to use, and returns the rest. */
static ps_vec move_by(const psi_player *p, drift x, drift y, bool with_platform) {
    ps_instance *self = p->self;
    if (try_drift(p, x.pixels - x.given, y.pixels - y.given, with_platform)) {
        self->vx -= x.speed;
        self->vy -= y.speed;
        return (ps_vec){x.speed, y.speed};
    }
    self->cx -= x.given;
    self->cy -= y.given;
    return (ps_vec){0, 0};
}

/* With the platform first, and then along its conveyor, as on one that stands still. */
static ps_vec move_by_base(const psi_player *p) {
    const ps_instance *self = p->self;
    const ps_vec belt = belt_of(p);
    drift x, y;
    find_drift(p, &x, &y);
    const drift belt_x = drift_of(belt.x, self->x - self->xprevious - x.given, false, 0);
    const drift belt_y = drift_of(belt.y, self->y - self->yprevious - y.given, false, 0);
    const ps_vec first = move_by(p, x, y, true), second = move_by(p, belt_x, belt_y, false);
    return (ps_vec){first.x + second.x, first.y + second.y};
}

/* Stopped in the air by a wall or a ceiling, it goes on at that one's speed. */
__attribute__((noinline)) static void match_surface(const psi_player *p, int32_t dx, int32_t dy) {
    const ps_surface surface = psi_player_surface(p, dx, dy);
    /* It may have gone on from under the ceiling that it hit. */
    const ps_vec speed = surface.found ? psi_player_speed_from(p, surface) : psi_player_velocity(p);
    const ps_vec base = psi_player_base(p);
    psi_player_set_base(p, dx ? (ps_vec){speed.x, base.y} : (ps_vec){base.x, speed.y});
    if (surface.found && (speed.x != 0 || speed.y != 0)) p->me->platform = surface.other;
    (dx ? psi_player_set_speed_x : psi_player_set_speed_y)(p, 0);
}

/* What ps_move does on a bouncy floor, for a move that did not have all of its velocity. */
static void bounce(const psi_player *p, double fall) {
    const ps_surface floor = ps_surface_under(p->world, p->self);
    const double floor_speed = psi_player_local(p, floor.velocity).y;
    const double speed = (fall - floor_speed) * ps_material_info(p->world, floor.material)->bounce;
    if (speed >= 1) psi_player_set_speed_y(p, floor_speed - speed - psi_player_base(p).y);
}

/* What a move came to. */
typedef struct {
    int32_t wall; /* the side that it hit one on, or 0 */
    bool hit_ceiling;
    psi_footing footing;
} outcome;

/* `rest` is the part of its velocity that it has already moved by, and `rest_y` the downward part
 * of that. `fall`, its whole downward speed, counts only when there is such a part. */
static inline outcome move(const psi_player *p, double fall, ps_vec rest, double rest_y) {
    ps_instance *self = p->self;
    const bool falls = psi_player_velocity(p).y >= 0;
    const ps_moved moved =
        rest_y != 0 ? ps_move_with(p->world, self, NULL).moved : ps_move(p->world, self);
    if (rest.x != 0) self->vx += rest.x;
    if (rest.y != 0) self->vy += rest.y;
    outcome result = {moved.hit_right - moved.hit_left, moved.hit_ceiling, PSI_IN_THE_AIR};
    if (!moved.grounded || !(falls || moved.hit_ceiling)) return result;
    if (rest_y != 0) bounce(p, fall);
    result.footing = psi_player_velocity(p).y >= rest_y ? PSI_ON_THE_GROUND : PSI_BOUNCED;
    return result;
}

__attribute__((noinline)) static outcome move_with_base(const psi_player *p) {
    const double fall = psi_player_velocity(p).y;
    const ps_vec rest = move_by_base(p);
    return move(p, fall, rest, psi_player_local(p, rest).y);
}

psi_footing psi_player_move(const psi_player *p) {
    const ps_player *me = p->me;
    const bool dropped = p->self->move.drop;
    if (me->launch > 0 && !psi_player_flies_by_room(p)) psi_player_take_off(p);
    const outcome moved =
        psi_player_has_base(me) || me->hanging ? move_with_base(p) : move(p, 0, (ps_vec){0, 0}, 0);
    const bool grounded = moved.footing == PSI_ON_THE_GROUND;
    if (!grounded && !me->airborne) psi_player_leave_ground(p, dropped);
    if (moved.wall && (psi_player_has_base(me) || !grounded) && !me->climbing)
        match_surface(p, moved.wall, 0);
    if (moved.hit_ceiling && !grounded && !me->climbing) match_surface(p, 0, -1);
    if (grounded && psi_player_has_base(me)) psi_player_set_speed_y(p, 0);
    if (grounded) psi_player_stand(p);
    return moved.footing;
}
