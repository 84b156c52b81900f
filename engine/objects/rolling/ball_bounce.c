/* What touching surfaces does to a ball's velocity. */
#include "objects/rolling/ball.h"
#include "pixelstep/math.h"
#include "pixelstep/surroundings.h"

static const double SETTLING_SPEED = 0.5;

/* A surface's normal that is further than this from the ball's own is taken for a corner's. */
static const double CORNER_COSINE = 0.85;

psi_offset psi_ball_side(const ps_instance *self, psi_side side) {
    return psi_in_room(self, (side == PSI_RIGHT) - (side == PSI_LEFT),
                       (side == PSI_BELOW) - (side == PSI_ABOVE));
}

uint32_t psi_ball_sides(ps_world *world, ps_instance *self, const ps_move_request *request) {
    const ps_sides hit = ps_feel_sides(world, self, request);
    if (!self->move.gravity_direction)
        return (uint32_t)(hit.left << PSI_LEFT | hit.right << PSI_RIGHT | hit.up << PSI_ABOVE |
                          hit.down << PSI_BELOW);
    uint32_t sides = 0;
    for (psi_side side = PSI_LEFT; side < PSI_SIDES; side++) {
        const psi_offset way = psi_ball_side(self, side);
        if (way.x ? (way.x < 0 ? hit.left : hit.right) : (way.y < 0 ? hit.up : hit.down))
            sides |= 1U << side;
    }
    return sides;
}

/* On a corner the surface has no one normal, and the ball's own outline decides. */
static ps_vec normal_at(ps_world *world, const ps_instance *self, ps_contact contact) {
    const ps_rect box = ps_bbox(world, self);
    const ps_vec middle = {box.x + box.w / 2.0, box.y + box.h / 2.0};
    const ps_vec radial = psi_normalised(psi_minus(middle, contact.point));
    return psi_dot(radial, contact.normal) < CORNER_COSINE ? radial : contact.normal;
}

void psi_ball_feel(ps_world *world, ps_instance *self, const ps_move_request *request,
                   psi_surfaces *touched) {
    const ps_ball *me = ps_vars(self);
    touched->count = 0;
    touched->sides = touched->ball_sides = 0;
    double grip = 0, bounce = 0;
    for (uint32_t left = psi_ball_sides(world, self, request); left; left &= left - 1) {
        const psi_side side = (psi_side)__builtin_ctz(left);
        const psi_offset way = psi_ball_side(self, side);
        const ps_contact contact = ps_feel(world, self, way.x, way.y, request);
        if (contact.other && ps_is(ps_peek(world, contact.other), &ps_ball_type)) {
            touched->ball_sides |= 1U << side;
            continue;
        }
        const ps_surface surface = ps_surface_beside(world, self, way.x, way.y);
        const ps_material *material = ps_material_info(world, surface.material);
        if (material->grip > grip) grip = material->grip;
        if (material->bounce > bounce) bounce = material->bounce;
        touched->surfaces[touched->count] = surface;
        touched->normals[touched->count++] = normal_at(world, self, contact);
        touched->sides |= 1U << side;
    }
    touched->friction = me->friction * grip;
    touched->restitution = bounce > 0 ? fmax(me->restitution, bounce) : me->restitution;
}

double psi_ball_settling_speed(const ps_ball *me) {
    return SETTLING_SPEED + fabs(me->body.gravity);
}

/* Speed into a surface that a bounce gives back. */
static double returned(const ps_ball *me, const psi_surfaces *touched, double into) {
    return into > psi_ball_settling_speed(me) ? touched->restitution * into : 0;
}

/* Whether something that goes this way is caught between two of the surfaces. */
static bool wedged(const psi_surfaces *touched, ps_vec way) {
    const ps_vec *normals = touched->normals;
    for (int32_t i = 0; i < touched->count; i++)
        for (int32_t j = 0; j < touched->count; j++)
            if (psi_cross(normals[i], normals[j]) > 0 && psi_cross(way, normals[i]) > 0 &&
                psi_cross(normals[j], way) > 0)
                return true;
    return false;
}

/* The one normal that stands for them all, so that their order cannot matter. */
static ps_vec joint_normal(const psi_surfaces *touched, ps_vec velocity) {
    if (wedged(touched, velocity)) return psi_normalised(psi_times(velocity, -1));
    ps_vec sum = {0, 0};
    for (int32_t i = 0; i < touched->count; i++)
        if (psi_dot(velocity, touched->normals[i]) < -1e-9)
            sum = psi_plus(sum, touched->normals[i]);
    return psi_normalised(sum);
}

ps_vec psi_ball_rebound(const ps_instance *self, const psi_surfaces *touched, ps_vec velocity,
                        double elapsed) {
    if (!touched->count) return velocity;
    /* A frame's gravity is all added at its start. A bounce at this moment must allow for this much
     * of it, or the ball would gain or lose height with each one. */
    const ps_vec ahead = psi_times(psi_ball_gravity(self), 0.5 - elapsed);
    for (int32_t round = 0; round < touched->count; round++) {
        const ps_vec normal = joint_normal(touched, velocity), tangent = {-normal.y, normal.x};
        const double into = -psi_dot(velocity, normal), early = -psi_dot(ahead, normal);
        if (into <= 0) break;
        const double back = returned(ps_vars(self), touched, into - early);
        const double out = back > fabs(early) ? back - early : 0;
        const double along =
            ps_approach(psi_dot(velocity, tangent), 0, touched->friction * (into + out));
        velocity = (ps_vec){along * tangent.x + out * normal.x + 0.0,
                            along * tangent.y + out * normal.y + 0.0};
    }
    return velocity;
}

ps_vec psi_ball_surface_motion(const ps_ball *me, const psi_surfaces *touched, int32_t i) {
    const ps_carrier_ *carrier = &me->memory_.carrier;
    const ps_surface *surface = &touched->surfaces[i];
    const bool holds_back = carrier->riding && psi_is_zero(surface->velocity);
    const bool carries =
        surface == psi_ground_of(touched) || (carrier->id && surface->other == carrier->id);
    const ps_vec motion = psi_minus(surface->velocity, carrier->velocity);
    return holds_back || carries || psi_dot(motion, touched->normals[i]) <= 0 ? (ps_vec){0, 0}
                                                                              : motion;
}

/* What a surface that comes at it adds to its velocity. */
static ps_vec blow_from(const ps_instance *self, const psi_surfaces *touched, int32_t i) {
    const ps_ball *me = ps_vars(self);
    const ps_vec normal = touched->normals[i], motion = psi_ball_surface_motion(me, touched, i);
    const double into = psi_dot(psi_minus(motion, psi_velocity(self)), normal);
    if (psi_is_zero(motion) || into <= 0) return (ps_vec){0, 0};
    return psi_times(normal, into + returned(me, touched, into));
}

/* Where the normals show a way on and the pixels leave none, speed must not build up. */
static bool is_jammed(const ps_instance *self, uint32_t sides) {
    const ps_vec local = psi_to_own(self, psi_velocity(self));
    const uint32_t wanted =
        1U << (local.x < 0 ? PSI_LEFT : PSI_RIGHT) | 1U << (local.y < 0 ? PSI_ABOVE : PSI_BELOW);
    return local.x != 0 && local.y != 0 && (sides & wanted) == wanted;
}

static void add_velocity(ps_instance *self, ps_vec change) {
    if (!psi_is_zero(change)) psi_set_velocity(self, psi_plus(psi_velocity(self), change));
}

static void bat(ps_instance *self, const psi_surfaces *touched, const ps_instance *solid,
                ps_vec normal) {
    if (!solid) return;
    const ps_vec across = psi_to_own(self, normal),
                 motion = {psi_to_own(self, psi_velocity(solid)).x, 0};
    const ps_vec travel = psi_to_own(
        self, (ps_vec){(double)solid->x - solid->xprevious, (double)solid->y - solid->yprevious});
    if (travel.x == 0 || motion.x * across.x <= 0 || fabs(across.x) < fabs(across.y)) return;
    const double into = psi_dot(psi_minus(psi_from_own(self, motion), psi_velocity(self)), normal);
    if (into > 0)
        add_velocity(self, psi_times(normal, into + returned(ps_vars(self), touched, into)));
}

/* For a ball that goes by the room: only the side of a block, or a conveyor, gives it speed. */
static void treat_as_still(ps_world *world, ps_instance *self, psi_surfaces *touched) {
    const int32_t beside =
        (int32_t)((touched->sides >> PSI_LEFT & 1) + (touched->sides >> PSI_RIGHT & 1));
    for (int32_t i = 0; i < touched->count; i++) {
        ps_surface *surface = &touched->surfaces[i];
        if (ps_material_info(world, surface->material)->speed != 0) continue;
        if (i < beside) bat(self, touched, ps_peek(world, surface->other), touched->normals[i]);
        *surface = (ps_surface){.found = true, .material = surface->material};
    }
}

void psi_ball_bounce(ps_world *world, ps_instance *self, double elapsed, psi_surfaces *touched) {
    ps_ball *me = ps_vars(self);
    if (!touched->count) return;
    if (psi_ball_goes_by_room(me)) treat_as_still(world, self, touched);
    const ps_surface *ground = psi_ground_of(touched);
    if (ground)
        add_velocity(self,
                     psi_carrier_change(self, psi_velocity(self), &me->memory_.carrier, *ground));
    ps_vec blows = {0, 0};
    for (int32_t i = 0; i < touched->count; i++)
        blows = psi_plus(blows, blow_from(self, touched, i));
    add_velocity(self, blows);
    psi_set_velocity(self, psi_ball_rebound(self, touched, psi_velocity(self), elapsed));
    if (is_jammed(self, touched->sides)) self->vx = self->vy = 0;
}
