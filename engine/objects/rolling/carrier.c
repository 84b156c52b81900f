#include "objects/rolling/carrier.h"
#include "pixelstep/math.h"

static psi_offset travel_of(const ps_instance *self) {
    return (psi_offset){ps_round((double)self->x - self->xprevious),
                        ps_round((double)self->y - self->yprevious)};
}

void psi_carrier_start(ps_world *world, ps_instance *self, ps_carrier_ *carrier) {
    const ps_surface under = ps_surface_under(world, self);
    if (under.found) *carrier = (ps_carrier_){under.other, under.velocity, true};
}

/* Whether it has moved in this frame as it did when it was left. A blocking body moves too late in
 * the frame to be followed. */
static bool keeps_pace(const ps_instance *solid, ps_vec velocity) {
    const psi_offset travel = travel_of(solid);
    return !solid->blocking && !solid->pushable && solid->vx == velocity.x &&
           solid->vy == velocity.y && fabs(travel.x - velocity.x) < 1 &&
           fabs(travel.y - velocity.y) < 1;
}

/* What is left of `whole` after `done`, never backwards and never more than all of it. */
static int32_t remaining(int32_t whole, int32_t done) {
    const int32_t sign = ps_sign(whole), left = sign * (whole - done);
    return left < 0 ? 0 : left > sign * whole ? whole : sign * left;
}

static void shift(ps_world *world, ps_instance *self, psi_offset by,
                  const ps_move_request *request) {
    const psi_offset way = {ps_sign(by.x), ps_sign(by.y)};
    for (int32_t left = by.x * way.x + by.y * way.y;
         left > 0 && !ps_feel(world, self, way.x, way.y, request).hit; left--) {
        self->x += way.x;
        self->y += way.y;
    }
}

psi_offset psi_carrier_enter(ps_world *world, ps_instance *self, ps_carrier_ *carrier,
                             const ps_move_request *request) {
    const ps_instance *solid = carrier->id ? ps_get(world, carrier->id) : NULL;
    if (carrier->riding && carrier->id && !solid) psi_carrier_leave(self, carrier, false);
    if (!carrier->riding && !(solid && keeps_pace(solid, carrier->velocity)))
        *carrier = (ps_carrier_){0};
    if (!solid || !carrier->id) return (psi_offset){0, 0};
    if (!carrier->riding) psi_set_velocity(self, psi_minus(psi_velocity(self), carrier->velocity));

    const psi_offset travel = travel_of(solid), done = travel_of(self);
    const bool jumped = fabs((double)travel.x) >= fabs(solid->vx) + 1 ||
                        fabs((double)travel.y) >= fabs(solid->vy) + 1;
    if (jumped || solid->blocking || solid->pushable) return (psi_offset){0, 0};
    shift(world, self, (psi_offset){0, remaining(travel.y, done.y)}, request);
    shift(world, self, (psi_offset){remaining(travel.x, done.x), 0}, request);
    return travel;
}

ps_vec psi_carrier_change(const ps_instance *self, ps_vec velocity, ps_carrier_ *carrier,
                          ps_surface surface) {
    const ps_carrier_ old = *carrier;
    const bool same = surface.other == old.id;
    *carrier = (ps_carrier_){surface.other, surface.velocity, old.riding && same};
    /* A block that starts, stops or turns back takes its rider with it. */
    if (same && (old.id || psi_is_zero(psi_minus(old.velocity, surface.velocity))))
        return (ps_vec){0, 0};

    /* As with any body, a surface carries what lands on it at once. So along the ground it takes
     * only the speed that it supplies from now on, and what is dropped on it does not slide off. */
    ps_vec supplied = psi_to_own(self, surface.velocity);
    const double along = psi_to_own(self, psi_plus(velocity, old.velocity)).x;
    if (along * supplied.x <= 0) supplied.x = 0;
    if (fabs(along) < fabs(supplied.x)) supplied.x = along;
    return psi_minus(old.velocity, psi_from_own(self, supplied));
}

void psi_carrier_leave(ps_instance *self, ps_carrier_ *carrier, bool riding) {
    carrier->riding = riding;
    if (!riding && !psi_is_zero(carrier->velocity))
        psi_set_velocity(self, psi_plus(psi_velocity(self), carrier->velocity));
}
