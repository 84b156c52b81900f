/* A ball moves a pixel at a time, and before each pixel turns its velocity away from all that it
 * touches. The mover keeps it out of everything; the normals only steer it. */
#include "pixelstep/math.h"
#include "pixelstep/motion.h"
#include "pixelstep/objects.h"
#include "pixelstep/query.h"

#include <math.h>

/* Slower than this into a surface, it settles and does not bounce. */
static const double SETTLING_SPEED = 0.5;

static double dot(ps_vec a, ps_vec b) { return a.x * b.x + a.y * b.y; }

static ps_vec unit(ps_vec vector) {
    const double length = sqrt(dot(vector, vector));
    return length > 1e-9 ? (ps_vec){vector.x / length, vector.y / length} : (ps_vec){0, 0};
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

/* The change of speed along the normal that a hit at speed `into` calls for. Gravity's last pull
 * is left out of the bounce, or each bounce would gain what the next one loses. */
static double impulse(const ps_ball *me, double into) {
    const double spare = into - fabs(me->body.gravity);
    return into + (spare > SETTLING_SPEED ? me->restitution * spare : 0);
}

static void knock(ps_world *world, ps_instance *self, ps_instance *other) {
    const ps_vec normal = away_from(world, self, centre(world, other));
    const double into = -dot((ps_vec){self->vx - other->vx, self->vy - other->vy}, normal);
    if (into <= 0) return;
    const double share = impulse(ps_vars(self), into) / 2;
    self->vx += share * normal.x;
    self->vy += share * normal.y;
    other->vx -= share * normal.x;
    other->vy -= share * normal.y;
}

static void rebound(ps_instance *self, ps_vec normal) {
    const ps_ball *me = ps_vars(self);
    const ps_vec velocity = {self->vx, self->vy}, tangent = {-normal.y, normal.x};
    const double into = -dot(velocity, normal);
    if (into <= 0) return;
    const double change = impulse(me, into);
    const double along = ps_approach(dot(velocity, tangent), 0, me->friction * change);
    self->vx = along * tangent.x + (change - into) * normal.x;
    self->vy = along * tangent.y + (change - into) * normal.y;
}

/* On a corner the surface has no one normal, and the ball's own outline decides. */
static ps_vec normal_at(ps_world *world, const ps_instance *self, ps_contact contact) {
    const ps_vec radial = away_from(world, self, contact.point);
    return dot(radial, contact.normal) < 0.85 ? radial : contact.normal;
}

/* Taking all the normals together makes a V the same from either side. */
static void meet_surfaces(ps_world *world, ps_instance *self, const ps_move_request *request) {
    static const int32_t ways[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    ps_vec normals[4];
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        const ps_contact contact = ps_feel(world, self, ways[i][0], ways[i][1], request);
        ps_instance *other = ps_get(world, contact.other);
        if (ps_is(other, &ps_ball_type))
            knock(world, self, other);
        else if (contact.hit)
            normals[count++] = normal_at(world, self, contact);
    }
    for (int32_t round = 0; round < 3; round++) {
        ps_vec sum = {0, 0};
        for (int32_t i = 0; i < count; i++)
            if (dot((ps_vec){self->vx, self->vy}, normals[i]) < -1e-9)
                sum = (ps_vec){sum.x + normals[i].x, sum.y + normals[i].y};
        rebound(self, unit(sum));
    }
}

static void ball_end_step(ps_world *world, ps_instance *self) {
    ps_move_request request = ps_default_move_request();
    request.filter = ball_filter;
    const double speed = fabs(self->vx) > fabs(self->vy) ? fabs(self->vx) : fabs(self->vy);
    const int32_t parts = speed < PS_MAX_SPEED ? (int32_t)speed + 1 : PS_MAX_SPEED;
    for (int32_t part = 0; part < parts; part++) {
        meet_surfaces(world, self, &request);
        const ps_vec velocity = {self->vx, self->vy};
        self->vx /= parts;
        self->vy /= parts;
        const ps_move_report report = ps_move_with(world, self, &request);
        if (report.moved.crushed) return;
        self->vx = velocity.x;
        self->vy = velocity.y;
    }
    meet_surfaces(world, self, &request);
}

static const ps_field ball_fields[] = {
    PS_DEFAULT("gravity", 0.25),
    PS_NUMBER(ps_ball, restitution, 0.6),
    PS_NUMBER(ps_ball, friction, 0.06),
    PS_END_FIELDS,
};

const ps_type ps_ball_type = {
    .name = "ball",
    .parent = &ps_body_type,
    .vars_size = sizeof(ps_ball),
    .fields = ball_fields,
    .mask = "disc",
    .end_step = ball_end_step,
};
