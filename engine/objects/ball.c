/* A ball moves a pixel at a time, and before each pixel turns its velocity away from all that it
 * touches. The mover keeps it out of everything; the normals only steer it. */
#include "objects/disc.h"
#include "pixelstep/math.h"
#include "pixelstep/motion.h"
#include "pixelstep/objects.h"
#include "pixelstep/query.h"

#include <math.h>

/* Slower than this into a surface, it settles and does not bounce. */
static const double SETTLING_SPEED = 0.5;

/* A surface's normal that is further than this from the ball's own is taken for a corner's. */
static const double CORNER_COSINE = 0.85;

/* It sleeps when it has stayed in one place for as long as a fall of this many pixels takes. */
static const double DROWSY_FALL = 120;

enum { MOST_SINK = 8 };

static double dot(ps_vec a, ps_vec b) { return a.x * b.x + a.y * b.y; }

static double cross(ps_vec a, ps_vec b) { return a.x * b.y - a.y * b.x; }

static ps_vec unit(ps_vec vector) {
    const double length = sqrt(dot(vector, vector));
    return length > 1e-9 ? (ps_vec){vector.x / length, vector.y / length} : (ps_vec){0, 0};
}

static double gravity_of(const ps_instance *ball) {
    return ((const ps_body *)ps_vars(ball))->gravity;
}

static double speed_of(const ps_instance *ball) {
    return sqrt(ball->vx * ball->vx + ball->vy * ball->vy);
}

static ps_vec centre(ps_world *world, const ps_instance *ball) {
    const ps_rect box = ps_bbox(world, ball);
    return (ps_vec){box.x + box.w / 2.0, box.y + box.h / 2.0};
}

static ps_vec away_from(ps_world *world, const ps_instance *ball, ps_vec point) {
    const ps_vec middle = centre(world, ball);
    return unit((ps_vec){middle.x - point.x, middle.y - point.y});
}

static ps_response ball_filter(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world;
    if (!other) return PS_SLIDE;
    const bool stops = ps_is(other, &ps_ball_type) || ps_is_solid(other);
    return stops && (other->move.layers & self->move.layers) ? PS_SLIDE : PS_IGNORE;
}

static const ps_move_request AMONG_BALLS = {.filter = ball_filter};

/* Speed into a surface that a bounce gives back. */
static double returned(const ps_ball *me, double into) {
    return into > SETTLING_SPEED + fabs(me->body.gravity) ? me->restitution * into : 0;
}

/* Before its end step, a ball at rest still has that frame's gravity. */
static bool at_rest(const ps_instance *ball) {
    return ball->vx == 0 && (ball->vy == 0 || ball->vy == gravity_of(ball));
}

/* Balls weigh the same. False when the other is at rest and only leant on, and so is a surface. */
static bool knock(ps_instance *self, ps_instance *other, ps_vec normal) {
    const ps_ball *me = ps_vars(self);
    const double into = -dot((ps_vec){self->vx - other->vx, self->vy - other->vy}, normal);
    if (at_rest(other) && into <= fabs(me->body.gravity)) return false;
    const double share = into > 0 ? (into + returned(me, into)) / 2 : 0;
    self->vx += share * normal.x;
    self->vy += share * normal.y;
    other->vx -= share * normal.x;
    other->vy -= share * normal.y;
    return true;
}

/* A frame's gravity is all added at its start. `ahead` is how much of it a bounce at this moment
 * must allow for, or the ball would gain or lose height with each one. */
static void rebound(ps_instance *self, ps_vec normal, double ahead) {
    const ps_ball *me = ps_vars(self);
    const ps_vec velocity = {self->vx, self->vy}, tangent = {-normal.y, normal.x};
    const double into = -dot(velocity, normal), early = -ahead * normal.y;
    if (into <= 0) return;
    const double back = returned(me, into - early), out = back > fabs(early) ? back - early : 0;
    const double along = ps_approach(dot(velocity, tangent), 0, me->friction * (into + out));
    self->vx = along * tangent.x + out * normal.x + 0.0;
    self->vy = along * tangent.y + out * normal.y + 0.0;
}

static const int32_t WAYS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

/* The surfaces that a ball touches. */
typedef struct {
    ps_vec normals[4];
    int32_t count;
    uint32_t sides; /* a bit for each of WAYS */
} surfaces;

static ps_instance *ball_at(ps_world *world, ps_contact contact) {
    ps_instance *other = ps_get(world, contact.other);
    return ps_is(other, &ps_ball_type) ? other : NULL;
}

/* On a corner the surface has no one normal, and the ball's own outline decides. */
static ps_vec normal_at(ps_world *world, const ps_instance *self, ps_contact contact) {
    const ps_instance *ball = ball_at(world, contact);
    if (ball) return away_from(world, self, centre(world, ball));
    const ps_vec radial = away_from(world, self, contact.point);
    return dot(radial, contact.normal) < CORNER_COSINE ? radial : contact.normal;
}

/* Whether something that goes this way is caught between two of the surfaces. */
static bool wedged(const surfaces *touched, ps_vec way) {
    const ps_vec *normals = touched->normals;
    for (int32_t i = 0; i < touched->count; i++)
        for (int32_t j = 0; j < touched->count; j++)
            if (cross(normals[i], normals[j]) > 0 && cross(way, normals[i]) > 0 &&
                cross(normals[j], way) > 0)
                return true;
    return false;
}

/* The one normal that stands for them all, so that their order cannot matter. */
static ps_vec joint_normal(const surfaces *touched, ps_vec velocity) {
    if (wedged(touched, velocity)) return unit((ps_vec){-velocity.x, -velocity.y});
    ps_vec sum = {0, 0};
    for (const ps_vec *normal = touched->normals; normal < touched->normals + touched->count;
         normal++)
        if (dot(velocity, *normal) < -1e-9) sum = (ps_vec){sum.x + normal->x, sum.y + normal->y};
    return unit(sum);
}

/* `elapsed` is the share of the frame that has gone. */
static void meet_surfaces(ps_world *world, ps_instance *self, double elapsed) {
    surfaces touched = {.count = 0};
    for (int32_t i = 0; i < 4; i++) {
        const ps_contact contact = ps_feel(world, self, WAYS[i][0], WAYS[i][1], &AMONG_BALLS);
        if (!contact.hit) continue;
        const ps_vec normal = normal_at(world, self, contact);
        ps_instance *ball = ball_at(world, contact);
        if (ball && knock(self, ball, normal)) continue;
        touched.normals[touched.count++] = normal;
        touched.sides |= 1U << i;
    }
    for (int32_t round = 0; round < touched.count; round++)
        rebound(self, joint_normal(&touched, (ps_vec){self->vx, self->vy}),
                gravity_of(self) * (0.5 - elapsed));
    /* Where the normals show a way on and the pixels leave none, speed must not build up. */
    const uint32_t wanted = (self->vx < 0 ? 1U : 2U) | (self->vy < 0 ? 4U : 8U);
    if (self->vx != 0 && self->vy != 0 && (touched.sides & wanted) == wanted)
        self->vx = self->vy = 0;
}

/* Goes part of the frame's way. Moving top-down keeps it from sticking to ground that falls away.
 * False when it is crushed. */
static bool roll(ps_world *world, ps_instance *self, int32_t parts) {
    const ps_vec velocity = {self->vx, self->vy};
    const bool top_down = self->move.top_down;
    self->vx /= parts;
    self->vy /= parts;
    self->move.top_down = true;
    const bool crushed = ps_move_with(world, self, &AMONG_BALLS).moved.crushed;
    self->move.top_down = top_down;
    self->vx = crushed ? 0 : velocity.x;
    self->vy = crushed ? 0 : velocity.y;
    return !crushed;
}

/* The sides on which it touches something. */
static int32_t support(ps_world *world, ps_instance *self) {
    int32_t sides = 0;
    for (int32_t i = 0; i < 4; i++)
        sides = 2 * sides + ps_feel(world, self, WAYS[i][0], WAYS[i][1], &AMONG_BALLS).hit;
    return sides;
}

static void note_place(const ps_instance *self, ps_ball *me) {
    me->still_x = self->x;
    me->still_y = self->y;
}

static void fall_asleep(ps_world *world, ps_instance *self, ps_ball *me) {
    /* Steep sides can hold it a little short of the bottom. */
    const int32_t down = ps_sign(me->body.gravity);
    for (int32_t left = MOST_SINK; left && !ps_feel(world, self, 0, down, &AMONG_BALLS).hit; left--)
        self->y += down;
    me->support = support(world, self);
    note_place(self, me);
}

/* A hollow may have no pixel that touches both its sides, and a ball would rock there for ever.
 * So one that gets nowhere sleeps, until it is moved or knocked or its support changes. */
static bool sleeps(ps_world *world, ps_instance *self, ps_ball *me) {
    const double dx = fabs((double)self->x - me->still_x), dy = fabs((double)self->y - me->still_y);
    if (me->support && dx + dy == 0 && at_rest(self) && me->support == support(world, self) &&
        !ps_embedded(world, self))
        return true;
    if (me->support || dx > 1 || dy > 1) {
        me->still = me->support = 0;
        note_place(self, me);
    }
    if (me->still < INT32_MAX) me->still++;
    const double fall = fabs(me->body.gravity) * me->still * me->still / 2;
    if (fall > DROWSY_FALL && speed_of(self) < 1 + fabs(me->body.gravity) && support(world, self))
        fall_asleep(world, self, me);
    return me->support != 0;
}

static void ball_end_step(ps_world *world, ps_instance *self) {
    if (sleeps(world, self, ps_vars(self))) {
        self->vx = self->vy = 0;
        return;
    }
    const double speed = speed_of(self);
    const int32_t parts = speed < PS_MAX_SPEED ? (int32_t)speed + 1 : PS_MAX_SPEED;
    for (int32_t part = 0; part < parts; part++) {
        meet_surfaces(world, self, (double)part / parts);
        if (!roll(world, self, parts)) return;
    }
    meet_surfaces(world, self, 1);
}

static const ps_field ball_fields[] = {
    PS_DEFAULT("gravity", 0.25),
    PS_NUMBER(ps_ball, restitution, 0.6),
    PS_NUMBER(ps_ball, friction, 0.06),

    PS_INT(ps_ball, still, 0),
    PS_INT(ps_ball, still_x, 0),
    PS_INT(ps_ball, still_y, 0),
    PS_INT(ps_ball, support, 0),
    PS_END_FIELDS,
};

const ps_type ps_ball_type = {
    .name = "ball",
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_ball),
    .fields = ball_fields,
    .mask = PSI_DISC,
    .create = psi_size_disc,
    .end_step = ball_end_step,
};
