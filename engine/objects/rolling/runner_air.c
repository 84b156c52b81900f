/* A runner in the air, and how it takes hold of a surface again. */
#include "objects/rolling/runner.h"
#include "pixelstep/math.h"

void psi_runner_attach(ps_world *world, ps_instance *self, ps_runner *me) {
    const ps_contact ground = psi_runner_feel(world, self, (psi_offset){0, 1});
    me->attached = ground.hit;
    if (ground.hit) psi_runner_take_normal(me, ground);
}

/* `velocity` is what it had before it hit. */
static void land(ps_world *world, ps_instance *self, ps_runner *me, ps_vec velocity) {
    psi_runner_attach(world, self, me);
    if (!me->attached) return;
    const ps_vec change = psi_runner_change_surface(world, self, velocity, (psi_offset){0, 1});
    if (!psi_is_zero(change)) {
        velocity = psi_plus(velocity, change);
        psi_set_local_velocity(self, psi_plus(psi_local_velocity(self), change));
    }
    const ps_vec normal = psi_runner_normal(self);
    me->attached = !(psi_dot(velocity, normal) > 0); /* it may be leaving */
    if (!me->attached) return;
    me->speed = psi_cross(normal, (ps_vec){psi_local_velocity(self).x, velocity.y});
    me->progress = self->cx = self->cy = 0;
}

/* Takes hold of what it touches on one side, if it came at that with enough speed along it. */
static bool cling(ps_world *world, ps_instance *self, ps_vec velocity, psi_offset side) {
    ps_runner *me = ps_vars(self);
    const ps_contact contact = psi_runner_feel(world, self, side);
    if (!contact.hit) return false;
    const ps_runner_memory_ before = me->memory_;
    const ps_vec normal = psi_to_own(self, contact.normal);
    velocity = psi_plus(velocity, psi_runner_change_surface(world, self, velocity, side));
    const double speed = psi_cross(normal, velocity);
    if (!(psi_dot(velocity, normal) < 0 && fabs(speed) >= me->grip_speed)) {
        me->memory_ = before;
        return false;
    }
    psi_runner_take_normal(me, contact);
    me->attached = true;
    me->speed = speed;
    me->progress = self->cx = self->cy = 0;
    psi_set_local_velocity(self, psi_runner_ground_velocity(self, me));
    return true;
}

/* A move goes up before it goes across, and may so hit an overhang and leave it again. */
static bool cling_overhead(ps_world *world, ps_instance *self, ps_vec velocity) {
    static const ps_move_request dry_run = {.dry_run = true};
    const int32_t x = self->x, y = self->y;
    psi_set_local_velocity(self, (ps_vec){0, velocity.y});
    const ps_move_report rise = ps_move_with(world, self, &dry_run);
    psi_set_local_velocity(self, velocity);
    if (!rise.moved.hit_ceiling) return false;
    self->x = rise.end.x;
    self->y = rise.end.y;
    if (cling(world, self, velocity, (psi_offset){0, -1})) return true;
    self->x = x;
    self->y = y;
    return false;
}

void psi_runner_fly(ps_world *world, ps_instance *self, ps_runner *me) {
    const ps_vec velocity = psi_local_velocity(self);
    if (me->cling && velocity.y < 0 && cling_overhead(world, self, velocity)) return;
    const ps_moved moved = ps_move(world, self);
    psi_runner_switch_layers(world, self, velocity.x);
    const bool bounced = velocity.y > 0 && psi_local_velocity(self).y < 0;
    if (moved.crushed || bounced) return;
    if (moved.grounded) land(world, self, me, velocity);
    if (me->cling && !me->attached &&
        !cling(world, self, velocity, (psi_offset){ps_sign(velocity.x), 0}))
        cling(world, self, velocity, (psi_offset){0, -1});
}
