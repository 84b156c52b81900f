/* A runner keeps a speed along the ground, whichever way the ground faces. It steps along the axis
 * that is nearest to the ground's tangent, and then settles along the other. In the air it is a
 * plain body. */
#include "objects/rolling/runner.h"
#include "objects/rolling/disc.h"
#include "objects/rolling/memory.h"
#include "pixelstep/input.h"
#include "pixelstep/math.h"
#include "pixelstep/query.h"

/* The most pixels that the ground may rise or fall for one pixel along. */
enum { BEND = 3 };

/* A slope slows a runner by this share of what it would a ball, so that loops are within reach. */
static const double SLOPE_PULL = 0.5;

static psi_offset towards_ground(const ps_instance *self) {
    const ps_vec normal = psi_runner_normal(self);
    return fabs(normal.x) > fabs(normal.y) ? (psi_offset){-ps_sign(normal.x), 0}
                                           : (psi_offset){0, normal.y > 0 ? -1 : 1};
}

ps_contact psi_runner_feel(ps_world *world, ps_instance *self, psi_offset local) {
    const psi_offset way = psi_in_room(self, local.x, local.y);
    return ps_feel(world, self, way.x, way.y, NULL);
}

void psi_runner_take_normal(ps_runner *me, ps_contact contact) {
    me->nx = contact.normal.x;
    me->ny = contact.normal.y;
}

void psi_runner_switch_layers(ps_world *world, ps_instance *self, double across) {
    const ps_instance *gate =
        ps_instance_place(world, self, self->x, self->y, ps_target_type(&ps_layer_switch_type));
    if (!gate || across == 0) return;
    const ps_layer_switch *sides = ps_vars(gate);
    const int32_t layers = across < 0 ? sides->leftwards : sides->rightwards;
    if (layers > 0) self->move.layers = (uint32_t)layers & PS_ALL_LAYERS;
}

ps_vec psi_runner_ground_velocity(const ps_instance *self, const ps_runner *me) {
    const ps_vec normal = psi_runner_normal(self);
    return (ps_vec){0 - me->speed * normal.y, me->speed * normal.x};
}

/* Whether the ground bends away, the way that it runs, by more than 50 degrees at once. */
static bool falls_away(const ps_instance *self, const ps_runner *me, ps_contact contact) {
    const ps_vec from = psi_runner_normal(self), to = psi_to_own(self, contact.normal);
    return psi_dot(from, to) < 0.64 && psi_cross(from, to) * me->speed > 0;
}

/* Moves towards the ground until it touches, or else lets go. */
static void settle(ps_world *world, ps_instance *self, ps_runner *me, psi_offset down) {
    const int32_t x = self->x, y = self->y;
    const psi_offset way = psi_in_room(self, down.x, down.y);
    for (int32_t drop = 0; drop <= BEND; drop++) {
        const ps_contact contact = psi_runner_feel(world, self, down);
        if (contact.hit && falls_away(self, me, contact)) break;
        if (contact.hit) {
            psi_runner_take_normal(me, contact);
            return;
        }
        self->x += way.x;
        self->y += way.y;
    }
    self->x = x;
    self->y = y;
    me->attached = false;
}

/* On a floor the mover takes the step, since it knows one-way ramps. */
static bool step_on_floor(ps_world *world, ps_instance *self, int32_t side) {
    const int32_t climb = self->move.climb;
    psi_set_local_velocity(self, (ps_vec){side, 0});
    self->cx = self->cy = 0;
    self->move.climb = BEND;
    const bool stopped = ps_move(world, self).hit_wall;
    self->move.climb = climb;
    return !stopped;
}

static bool step_along(ps_world *world, ps_instance *self, psi_offset ahead, psi_offset down) {
    if (down.y > 0) return step_on_floor(world, self, ahead.x);
    ahead = psi_in_room(self, ahead.x, ahead.y);
    down = psi_in_room(self, down.x, down.y);
    for (int32_t lift = 0; lift <= BEND; lift++) {
        const int32_t x = self->x - down.x * lift, y = self->y - down.y * lift;
        if (!ps_place_free(world, self, x, y)) return false;
        if (!ps_place_free(world, self, x + ahead.x, y + ahead.y)) continue;
        self->x = x + ahead.x;
        self->y = y + ahead.y;
        return true;
    }
    return false;
}

/* False when a wall stops it. */
static bool run_along_ground(ps_world *world, ps_instance *self, ps_runner *me) {
    const int32_t sign = ps_sign(me->speed);
    me->progress += fabs(me->speed);
    if (!(me->progress <= PS_MAX_SPEED)) me->progress = PS_MAX_SPEED;
    const ps_vec before = {me->nx, me->ny};
    settle(world, self, me, towards_ground(self));
    if (me->memory_.resting && (!me->attached || me->nx != before.x || me->ny != before.y))
        psi_runner_forget_swings(me); /* its ground has changed */
    const bool any_switch = ps_count(world, &ps_layer_switch_type);
    while (me->attached && sign && me->progress >= 1) {
        const psi_offset down = towards_ground(self), ahead = {down.y * sign, -down.x * sign};
        const ps_vec normal = psi_runner_normal(self);
        const double lean = fabs(down.x ? normal.x : normal.y);
        me->progress -= lean > 0.5 && lean <= 1 ? 1 / lean : 1;
        if (!step_along(world, self, ahead, down)) {
            me->speed = me->progress = 0;
            return false;
        }
        if (any_switch) psi_runner_switch_layers(world, self, ahead.x);
        settle(world, self, me, down);
    }
    return true;
}

ps_vec psi_runner_change_surface(ps_world *world, ps_instance *self, ps_vec velocity,
                                 psi_offset side) {
    ps_runner *me = ps_vars(self);
    const psi_offset way = psi_in_room(self, side.x, side.y);
    const ps_surface surface = ps_surface_beside(world, self, way.x, way.y);
    if (!surface.found) return (ps_vec){0, 0};
    const ps_vec in_room = psi_from_own(self, velocity);
    return ps_to_local(&self->move,
                       psi_carrier_change(self, in_room, &me->memory_.carrier, surface));
}

/* False when a wall stops it. */
static bool run(ps_world *world, ps_instance *self, ps_runner *me) {
    const bool unblocked = run_along_ground(world, self, me);
    if (me->attached) {
        const ps_vec change = psi_runner_change_surface(
            world, self, psi_runner_ground_velocity(self, me), towards_ground(self));
        if (!psi_is_zero(change)) me->speed += psi_cross(psi_runner_normal(self), change);
    }
    psi_set_local_velocity(self, psi_runner_ground_velocity(self, me));
    return unblocked;
}

static void runner_create(ps_world *world, ps_instance *self) {
    ps_runner *me = ps_vars(self);
    psi_size_disc(world, self);
    const ps_vec velocity = psi_local_velocity(self);
    if (velocity.y >= 0) psi_runner_attach(world, self, me);
    if (me->speed == 0) me->speed = velocity.x;
    if (velocity.x == 0) psi_set_local_velocity(self, (ps_vec){me->speed, velocity.y});
}

static double accelerate(const ps_runner *me, double speed, int32_t push, const ps_material *ground,
                         const ps_material *medium) {
    const double top_speed = me->top_speed * ground->pace * medium->pace;
    if (!push || !(speed * push < top_speed)) return speed;
    return ps_approach(speed, push * top_speed, me->acceleration * ground->grip);
}

/* It steers relative to what it left. */
static void steer_in_air(ps_world *world, ps_instance *self, const ps_runner *me, int32_t push) {
    const ps_carrier_ *carrier = &me->memory_.carrier;
    const double base = carrier->riding ? 0 : psi_to_own(self, carrier->velocity).x;
    const ps_vec velocity = psi_local_velocity(self);
    const double speed = accelerate(me, velocity.x - base, push, ps_material_info(world, 0),
                                    ps_material_info(world, self->medium));
    psi_set_local_velocity(self, (ps_vec){speed + base, velocity.y});
}

/* A jump does not take on the downward speed of what it leaves. */
static void jump(ps_instance *self, ps_runner *me) {
    const double sinking = psi_to_own(self, me->memory_.carrier.velocity).y;
    ps_vec velocity =
        psi_plus(psi_local_velocity(self), psi_times(psi_runner_normal(self), me->jump));
    if (sinking > 0) velocity.y -= sinking;
    psi_set_local_velocity(self, velocity);
    me->attached = false;
}

static void runner_step(ps_world *world, ps_instance *self) {
    ps_runner *me = ps_vars(self);
    const int32_t push = me->controlled ? ps_held(world, "right") - ps_held(world, "left") : 0;
    const bool jumps = me->controlled && ps_pressed(world, "jump");
    const double friction = psi_runner_friction(me, push || jumps);
    if (!me->attached) {
        if (push) steer_in_air(world, self, me, push);
        ps_event_inherited(world);
        return;
    }
    const ps_material *ground = ps_material_info(world, self->underfoot);
    const ps_material *medium = ps_material_info(world, self->medium);
    const ps_vec normal = psi_runner_normal(self);
    me->speed = accelerate(me, me->speed, push, ground, medium);
    me->speed += SLOPE_PULL * me->body.gravity * medium->gravity * normal.x;
    me->speed *= 1 - medium->drag;
    if (!push) me->speed = ps_approach(me->speed, 0, friction * ground->grip);
    psi_set_local_velocity(self, psi_runner_ground_velocity(self, me));
    if (jumps) jump(self, me);
    if (normal.y > -0.1 && fabs(me->speed) < me->grip_speed) me->attached = false;
}

static ps_response all_but_carrier(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world;
    if (!other) return PS_SLIDE;
    const ps_runner *me = ps_vars(self);
    const bool stops = ps_is_solid(other) && other->id != me->memory_.carrier.id;
    return stops && (other->move.layers & self->move.layers) ? PS_SLIDE : PS_IGNORE;
}

static void runner_end_step(ps_world *world, ps_instance *self) {
    static const ps_move_request following = {.filter = all_but_carrier};
    ps_runner *me = ps_vars(self);
    ps_carrier_ *carrier = &me->memory_.carrier;
    psi_limit_shrinking(world, self);
    if (!me->memory_.started) psi_carrier_start(world, self, carrier);
    me->memory_.started = true;
    psi_runner_resume_path(world, self, psi_carrier_enter(world, self, carrier, &following));

    const ps_vec start = {self->x, self->y};
    bool unblocked = true;
    me->attached = me->attached && !ps_embedded(world, self);
    const bool flies = !me->attached;
    if (flies)
        psi_runner_fly(world, self, me);
    else
        unblocked = run(world, self, me);
    const ps_vec travel = psi_minus((ps_vec){self->x, self->y}, start);
    psi_runner_note_swing(me, psi_to_own(self, travel), psi_local_velocity(self).x, flies,
                          !unblocked);
    psi_runner_find_footing(world, self);
    psi_carrier_leave(self, carrier, me->attached);
}

static const ps_field runner_fields[] = {
    PS_DEFAULT("gravity", 0.25),
    PS_DEFAULT("travels", true),
    PS_NUMBER_IN(ps_runner, speed, 0, -PS_MAX_SPEED, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_runner, acceleration, 0.1, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_runner, top_speed, 7, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_runner, friction, 0.01, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_runner, grip_speed, 2.5, 0, PS_MAX_SPEED),
    PS_NUMBER_IN(ps_runner, jump, 5, 0, PS_MAX_SPEED),
    PS_BOOL(ps_runner, controlled, true),
    PS_BOOL(ps_runner, attached, false),
    PS_NUMBER(ps_runner, nx, 0),
    PS_NUMBER(ps_runner, ny, -1),
    PS_NUMBER(ps_runner, progress, 0),
    PS_BOOL(ps_runner, cling, false),
    PS_END_FIELDS,
};

const ps_type ps_runner_type = {
    .name = "runner",
    .built_in = true,
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_runner),
    .fields = runner_fields,
    .mask = PSI_DISC,
    .create = runner_create,
    .step = runner_step,
    .end_step = runner_end_step,
    .hash = psi_hash_runner,
};
