/* A ball that is alone moves a pixel at a time, and before each pixel turns its velocity away from
 * all that it touches. The mover keeps it out of everything; the normals only steer it. Balls that
 * touch each other move together instead: see ball_group.h. */
#include "objects/rolling/ball.h"
#include "objects/rolling/disc.h"
#include "objects/rolling/memory.h"
#include "pixelstep/math.h"
#include "pixelstep/surroundings.h"

/* Outside the room, a ball that is faster than this goes a frame's way in one part. */
enum { MOST_PARTS_OUTSIDE = 256 };

/* The most balls that a new one looks down through for its carrier. */
enum { TALLEST_STACK = 64 };

static bool is_blocking(const ps_instance *self) { return self->blocking || self->pushable; }

/* No body may enter a blocking ball, so it may enter none. */
static bool keeps_out_of(ps_world *world, const ps_instance *self, const ps_instance *other) {
    return is_blocking(self) && ps_is(other, &ps_body_type) &&
           !ps_place_meeting(world, self, self->x, self->y, ps_target_id(other->id));
}

ps_response psi_solids_and_balls(ps_world *world, ps_instance *self, ps_instance *other) {
    if (!other) return PS_SLIDE;
    const bool stops =
        ps_is(other, &ps_ball_type) || ps_is_solid(other) || keeps_out_of(world, self, other);
    return stops && (other->move.layers & self->move.layers) ? PS_SLIDE : PS_IGNORE;
}

const ps_move_request *psi_among_balls(const ps_instance *self) {
    static const ps_move_request usual = {.solid_type = &ps_ball_type};
    static const ps_move_request blocking = {.filter = psi_solids_and_balls};
    return is_blocking(self) ? &blocking : &usual;
}

bool psi_ball_has_room(ps_world *world, const ps_instance *self, int32_t reach) {
    return !is_blocking(self) && ps_has_room(world, self, reach);
}

static ps_id carrier_of(const ps_instance *ball) {
    return ((const ps_ball *)ps_vars(ball))->memory_.carrier.id;
}

/* The carrier, and the other balls on it, go the same way. */
static ps_response left_behind(ps_world *world, ps_instance *self, ps_instance *other) {
    const ps_id id = ps_is(other, &ps_ball_type) ? carrier_of(other) : 0;
    const bool goes_too = other && (other->id == carrier_of(self) || id == carrier_of(self));
    return goes_too ? PS_IGNORE : psi_solids_and_balls(world, self, other);
}

static bool stands_on_terrain(const ps_ball_memory_ *memory) {
    return memory->carrier.riding && !memory->carrier.id;
}

void psi_ball_follow_carrier(ps_world *world, ps_instance *self) {
    static const ps_move_request request = {.filter = left_behind};
    ps_ball *me = ps_vars(self);
    ps_ball_memory_ *memory = &me->memory_;
    const int64_t frame = ps_time(world);
    if (memory->carried == frame) return;
    if (!memory->carried && !psi_ball_goes_by_room(me))
        psi_carrier_start(world, self, &memory->carrier);
    memory->carried = frame;
    if (stands_on_terrain(memory)) return;
    const psi_offset travel = psi_carrier_enter(world, self, &memory->carrier, &request);
    /* A sleeper feels no surface, and may wake to find that it has none. */
    if (me->support && memory->carrier.id) memory->carrier.velocity = (ps_vec){travel.x, travel.y};
    if (!travel.x && !travel.y) return;
    me->still_x = ps_round((double)me->still_x + travel.x);
    me->still_y = ps_round((double)me->still_y + travel.y);
}

ps_vec psi_ball_gravity(const ps_instance *self) {
    return psi_from_own(self, (ps_vec){0, ((const ps_body *)ps_vars(self))->gravity});
}

/* Goes part of the frame's way, top-down so as not to stick to ground that falls away. */
static ps_moved roll(ps_world *world, ps_instance *self, ps_vec part) {
    const ps_vec velocity = psi_velocity(self);
    const bool top_down = self->move.top_down;
    psi_set_velocity(self, part);
    self->move.top_down = true;
    const ps_moved moved = ps_move_with(world, self, psi_among_balls(self)).moved;
    self->move.top_down = top_down;
    psi_set_velocity(self, moved.crushed ? (ps_vec){0, 0} : velocity);
    return moved;
}

static bool heads_into_ball(const ps_instance *self, const psi_surfaces *touched) {
    for (psi_side side = PSI_LEFT; touched->ball_sides && side < PSI_SIDES; side++) {
        const psi_offset way = psi_ball_side(self, side);
        if (touched->ball_sides >> side & 1 && self->vx * way.x + self->vy * way.y > 0) return true;
    }
    return false;
}

static bool clear_of_room(ps_world *world, const ps_instance *self, int32_t reach) {
    const ps_rect box = ps_bbox(world, self), room = ps_room_bounds(world);
    return (box.y - reach > room.y + room.h || box.y + box.h + reach < room.y ||
            box.x - reach > room.x + room.w || box.x + box.w + reach < room.x) &&
           ps_has_room(world, self, reach);
}

static int32_t count_parts(const ps_instance *self) {
    const double speed = psi_length(psi_velocity(self));
    return speed < PS_MAX_SPEED ? (int32_t)speed + 1 : PS_MAX_SPEED;
}

bool psi_ball_is_lost(ps_world *world, const ps_instance *self) {
    const int32_t parts = count_parts(self);
    return parts > MOST_PARTS_OUTSIDE && clear_of_room(world, self, parts + 2);
}

/* With nothing to meet, only the mover's arithmetic is left to do. */
static int32_t coast(double *remainder, double velocity, int32_t parts) {
    const double part = fmax(-PS_MAX_SPEED, fmin(velocity / parts, PS_MAX_SPEED));
    int32_t pixels = 0;
    for (int32_t i = 0; i < parts; i++) {
        const int32_t whole = ps_round(*remainder + part);
        *remainder = *remainder + part - whole;
        pixels += whole;
    }
    return pixels;
}

/* A ball that has left the room falls ever faster, and must not cost ever more. */
static bool fly_outside(ps_world *world, ps_instance *self, int32_t parts) {
    const ps_ball *me = ps_vars(self);
    const bool fast = parts > MOST_PARTS_OUTSIDE;
    if (me->memory_.crowded || !(fabs(self->cx) <= 1 && fabs(self->cy) <= 1) ||
        isnan(self->vx + self->vy) || !clear_of_room(world, self, parts + 2))
        return false;
    const int32_t x = ps_round((double)self->x + coast(&self->cx, self->vx, fast ? 1 : parts));
    const int32_t y = ps_round((double)self->y + coast(&self->cy, self->vy, fast ? 1 : parts));
    ps_report_probe(world, self, PS_PROBE_STEP, x, y, false);
    self->x = x;
    self->y = y;
    self->move.drop = false;
    return true;
}

static bool touches_only_terrain(const psi_surfaces *touched) {
    for (int32_t i = 0; i < touched->count; i++)
        if (touched->surfaces[i].other) return false;
    return true;
}

/* False when it is crushed. */
static bool move_alone(ps_world *world, ps_instance *self, psi_surfaces *touched) {
    const int32_t parts = count_parts(self);
    if (fly_outside(world, self, parts)) return true;
    bool felt = false;
    for (int32_t part = 0;; part++) {
        if (!felt) psi_ball_feel(world, self, psi_among_balls(self), touched);
        /* A bounce forgets instances, and a move ends a drop and may end its blocking. */
        const bool lasting =
            touches_only_terrain(touched) && !self->move.drop && !ps_is_solid(self);
        psi_ball_bounce(world, self, (double)part / parts, touched);
        if (part == parts) return true;
        /* It has been turned towards another ball. They will knock in the next frame. */
        if (heads_into_ball(self, touched)) return !roll(world, self, (ps_vec){0, 0}).crushed;
        const ps_vec way = {self->vx / parts, self->vy / parts};
        const bool stays = fabs(self->cx + way.x) <= 0.5 && fabs(self->cy + way.y) <= 0.5;
        const ps_moved moved = roll(world, self, way);
        if (moved.crushed) return false;
        /* A slow ball mostly stays on its pixel, where it touches what it did. */
        felt = lasting && stays && !moved.dx && !moved.dy && !is_blocking(self);
    }
}

/* A ball that starts on other balls rides what they stand on. */
__attribute__((noinline)) static void find_first_carrier(ps_world *world, ps_instance *self) {
    ps_ball *me = ps_vars(self);
    if (ps_count(world, &ps_ball_type) == 1) return;
    const psi_offset down = psi_in_room(self, 0, PSI_CONTACT_SLACK);
    ps_instance *ball = self;
    for (int32_t left = TALLEST_STACK; left && ball; left--) {
        const ps_surface under = ps_surface_under(world, ball);
        if (under.other && ball != self) {
            me->memory_.carrier = (ps_carrier_){.id = under.other, .riding = true};
            psi_carrier_start(world, ball, &((ps_ball *)ps_vars(ball))->memory_.carrier);
        }
        if (under.found) return;
        ball = ps_instance_place(world, ball, ball->x + down.x, ball->y + down.y,
                                 ps_target_type(&ps_ball_type));
    }
}

static void ball_begin_step(ps_world *world, ps_instance *self) {
    if (!((const ps_ball *)ps_vars(self))->memory_.carried) find_first_carrier(world, self);
}

__attribute__((noinline)) static void move_awake(ps_world *world, ps_instance *self,
                                                 int64_t frame) {
    ps_ball_memory_ *memory = &((ps_ball *)ps_vars(self))->memory_;
    psi_limit_shrinking(world, self);
    if (memory->grouped != frame) psi_move_ball_groups(world, self);
    const bool again = memory->stepped == frame; /* a type may run this twice, to go faster */
    if (again && !memory->carrier.riding)
        psi_set_velocity(self, psi_minus(psi_velocity(self), memory->carrier.velocity));
    memory->stepped = frame;
    if (memory->moved == frame && !again) {
        if (memory->overlapping) roll(world, self, (ps_vec){0, 0}); /* the mover gets it out */
        return;
    }
    if (memory->moved && memory->moved == frame - 1) { /* a group lets remainders pass a half */
        self->cx = fmax(-0.5, fmin(self->cx, 0.5));
        self->cy = fmax(-0.5, fmin(self->cy, 0.5));
    }
    psi_surfaces touched = {.count = 0};
    const bool crushed = !move_alone(world, self, &touched);
    psi_carrier_leave(self, &memory->carrier, crushed || psi_ground_of(&touched));
    if (!crushed) psi_ball_doze(world, self, &touched);
}

static void ball_end_step(ps_world *world, ps_instance *self) {
    ps_ball *me = ps_vars(self);
    ps_ball_memory_ *memory = &me->memory_;
    const int64_t frame = ps_time(world);
    if (memory->carried && stands_on_terrain(memory))
        memory->carried = frame;
    else
        psi_ball_follow_carrier(world, self);
    if (me->support && memory->moved != frame && psi_ball_stays_asleep(world, self))
        memory->stepped = frame;
    else
        move_awake(world, self, frame);
}

static const ps_field ball_fields[] = {
    PS_DEFAULT("gravity", 0.25),
    PS_NUMBER_IN(ps_ball, restitution, 0.6, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_ball, friction, 0.06, 0, PS_MAX_SPEED),
    PS_BOOL(ps_ball, keep_platform_speed, false),

    PS_INT(ps_ball, still, 0),
    PS_INT(ps_ball, still_x, 0),
    PS_INT(ps_ball, still_y, 0),
    PS_INT(ps_ball, support, 0),
    PS_END_FIELDS,
};

const ps_type ps_ball_type = {
    .name = "ball",
    .built_in = true,
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_ball),
    .fields = ball_fields,
    .mask = PSI_DISC,
    .create = psi_size_disc,
    .begin_step = ball_begin_step,
    .end_step = ball_end_step,
    .hash = psi_hash_ball,
};
