/* Arithmetic on vectors. */
#ifndef PSI_OBJECTS_VEC_H
#define PSI_OBJECTS_VEC_H

#include "pixelstep/object.h"

#include <math.h>

/* Whole pixels. */
typedef struct {
    int32_t x, y;
} psi_offset;

static inline double psi_dot(ps_vec a, ps_vec b) { return a.x * b.x + a.y * b.y; }

static inline double psi_cross(ps_vec a, ps_vec b) { return a.x * b.y - a.y * b.x; }

static inline ps_vec psi_plus(ps_vec a, ps_vec b) { return (ps_vec){a.x + b.x, a.y + b.y}; }

static inline ps_vec psi_minus(ps_vec a, ps_vec b) { return (ps_vec){a.x - b.x, a.y - b.y}; }

static inline ps_vec psi_times(ps_vec a, double by) { return (ps_vec){a.x * by, a.y * by}; }

static inline bool psi_is_zero(ps_vec a) { return a.x == 0 && a.y == 0; }

static inline double psi_length(ps_vec a) { return sqrt(psi_dot(a, a)); }

/* Of length 1, or else zero. */
static inline ps_vec psi_normalised(ps_vec a) {
    const double length = psi_length(a);
    return length > 1e-9 ? (ps_vec){a.x / length, a.y / length} : (ps_vec){0, 0};
}

static inline ps_vec psi_velocity(const ps_instance *self) { return (ps_vec){self->vx, self->vy}; }

static inline void psi_set_velocity(ps_instance *self, ps_vec velocity) {
    self->vx = velocity.x;
    self->vy = velocity.y;
}

/* ps_to_local and ps_from_local, with no call for the usual gravity. */
static inline ps_vec psi_to_own(const ps_instance *self, ps_vec in_room) {
    return self->move.gravity_direction ? ps_to_local(&self->move, in_room) : in_room;
}

static inline ps_vec psi_from_own(const ps_instance *self, ps_vec local) {
    return self->move.gravity_direction ? ps_from_local(&self->move, local) : local;
}

static inline ps_vec psi_local_velocity(const ps_instance *self) {
    return psi_to_own(self, psi_velocity(self));
}

static inline void psi_set_local_velocity(ps_instance *self, ps_vec velocity) {
    psi_set_velocity(self, psi_from_own(self, velocity));
}

/* A step in an instance's local frame, where y is the way that it falls, as a step in the room. */
static inline psi_offset psi_in_room(const ps_instance *self, int32_t x, int32_t y) {
    if (!self->move.gravity_direction) return (psi_offset){x, y};
    const ps_vec way = psi_from_own(self, (ps_vec){x, y});
    return (psi_offset){(int32_t)way.x, (int32_t)way.y};
}

#endif
