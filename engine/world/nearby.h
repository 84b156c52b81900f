/* Sets a mover up for an instance, with the instances around it as obstacles. */
#ifndef PSI_WORLD_NEARBY_H
#define PSI_WORLD_NEARBY_H

#include "physics/fast/fast.h"
#include "world/accel/accel.h"

static inline ps_motion psi_motion_of(const ps_instance *self) {
    return (ps_motion){self->x, self->y, self->vx, self->vy, self->cx, self->cy};
}

static inline void psi_set_motion(ps_instance *self, ps_motion motion) {
    self->x = motion.x, self->y = motion.y;
    self->vx = motion.vx, self->vy = motion.vy;
    self->cx = motion.cx, self->cy = motion.cy;
}

static inline bool psi_stops(const psi_slot *other, const ps_type *solid_type, uint32_t layers) {
    return (other->solid || (solid_type && psi_kind_is(other->kind, solid_type))) &&
           other->self.move.layers & layers;
}

ps_obstacle psi_obstacle_of(ps_world *world, psi_slot *slot);

typedef struct {
    psi_obstacles obstacles;
    ps_move_extras extras;
} psi_nearby;

/* An instance's box, and `reach` round that in its local frame. */
static inline ps_rect psi_nearby_area(ps_world *world, psi_slot *slot, psi_ivec reach) {
    if (psi_swaps(psi_gravity_of(&slot->self.move))) reach = (psi_ivec){reach.y, reach.x};
    return psi_rect_grow(psi_box_of(world, slot), reach.x, reach.y);
}

/* Finds what is in that area. `request` may be NULL. */
psi_nearby psi_nearby_begin(ps_world *world, psi_slot *slot, psi_ivec reach,
                            const ps_move_request *request);
void psi_nearby_end(ps_world *world, psi_nearby *nearby);

psi_mover psi_mover_for(ps_world *world, psi_slot *slot, const ps_move_extras *extras);

/* How far around itself a step of one pixel may look. */
static inline psi_ivec psi_step_reach(const ps_instance *self) {
    const int32_t climb = psi_clamp(self->move.climb, 1, PS_MAX_REACH);
    return (psi_ivec){2, 2 * climb + 2};
}

/* How a body lies against one solid. */
typedef enum { PSI_APART, PSI_OVERLAPPING, PSI_RIDING } psi_stance_on;

/* A solid with no mask is the terrain. */
psi_stance_on psi_probe_stance(ps_world *world, psi_slot *body, ps_obstacle solid);

/* The same, and quick for boxes and for things that are apart. */
static PSI_INLINE psi_stance_on psi_stance_against(ps_world *world, psi_slot *body,
                                                   const ps_obstacle *solid) {
    if (!solid->mask) return psi_probe_stance(world, body, *solid);
    const ps_rect mine = psi_box_of(world, body);
    const ps_rect its = psi_rect_at(solid->mask->box, solid->x, solid->y);
    const bool turned = body->self.move.gravity_direction != PS_GRAVITY_DOWN;
    const bool touching = psi_rects_meet(
        turned ? psi_rect_grow(mine, 1, 1) : (ps_rect){mine.x, mine.y, mine.w, mine.h + 1}, its);
    if (!touching) return PSI_APART;
    if (solid->mask->bits || !body->cached_mask || body->cached_mask->mask->bits || turned ||
        body->self.move.centre_foot)
        return psi_probe_stance(world, body, *solid);
    return mine.y + mine.h == its.y ? PSI_RIDING : solid->oneway ? PSI_APART : PSI_OVERLAPPING;
}

#endif
