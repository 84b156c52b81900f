/* What the parts of the ball share. */
#ifndef PSI_OBJECTS_BALL_H
#define PSI_OBJECTS_BALL_H

#include "objects/rolling/carrier.h"
#include "pixelstep/pause.h"
#include "pixelstep/query.h"

/* In the ball's local frame. */
typedef enum { PSI_LEFT, PSI_RIGHT, PSI_ABOVE, PSI_BELOW, PSI_SIDES } psi_side;

/* The surfaces that a ball touches. Normals are in the room. */
typedef struct {
    ps_vec normals[PSI_SIDES];
    ps_surface surfaces[PSI_SIDES];
    int32_t count;
    uint32_t sides;      /* a bit for each psi_side */
    uint32_t ball_sides; /* the same for other balls, which are not listed */
    double friction, restitution;
} psi_surfaces;

/* The pixels that two balls may be apart and still lean on each other. */
enum { PSI_CONTACT_SLACK = 2 };

/* The surface under it, which comes last in the list; or NULL. */
static inline const ps_surface *psi_ground_of(const psi_surfaces *touched) {
    return touched->sides >> PSI_BELOW & 1 ? &touched->surfaces[touched->count - 1] : NULL;
}

/* Whether it bounces on blocks that move as if they stood still. */
static inline bool psi_ball_goes_by_room(const ps_ball *me) {
    return !me->keep_platform_speed && !me->memory_.moved;
}

/* ---- ball.c */

/* A filter and a request that have solids and other balls stop a move. */
ps_response psi_solids_and_balls(ps_world *world, ps_instance *self, ps_instance *other);
const ps_move_request *psi_among_balls(const ps_instance *self);

/* Whether it is sure that nothing but balls can stop it within so many pixels. */
bool psi_ball_has_room(ps_world *world, const ps_instance *self, int32_t reach);

/* What a frame adds to its velocity, in the room. */
ps_vec psi_ball_gravity(const ps_instance *self);

/* Whether it is so fast, and so far out of the room, that it no longer meets other balls. */
bool psi_ball_is_lost(ps_world *world, const ps_instance *self);

/* psi_carrier_enter, once a frame. */
void psi_ball_follow_carrier(ps_world *world, ps_instance *self);

/* ---- ball_bounce.c */

/* A step of one pixel in the room. */
psi_offset psi_ball_side(const ps_instance *self, psi_side side);

/* A bit for each psi_side on which it touches something. `request` may be NULL, here and below. */
uint32_t psi_ball_sides(ps_world *world, ps_instance *self, const ps_move_request *request);

void psi_ball_feel(ps_world *world, ps_instance *self, const ps_move_request *request,
                   psi_surfaces *touched);

/* The velocity, relative to its carrier, of a surface that comes at it; or else zero. The ground
 * carries it instead, and a still wall only holds back what is carried. */
ps_vec psi_ball_surface_motion(const ps_ball *me, const psi_surfaces *touched, int32_t i);

/* Slower than this into something, it settles and does not bounce. */
double psi_ball_settling_speed(const ps_ball *me);

/* A velocity turned away from all the surfaces. `elapsed` is the share of the frame gone. */
ps_vec psi_ball_rebound(const ps_instance *self, const psi_surfaces *touched, ps_vec velocity,
                        double elapsed);

/* Turns the velocity of a ball that is alone away from the surfaces that it has felt. */
void psi_ball_bounce(ps_world *world, ps_instance *self, double elapsed, psi_surfaces *touched);

/* ---- ball_sleep.c */

/* Whether it sleeps, and nothing has moved it or given it speed. */
bool psi_ball_undisturbed(const ps_world *world, const ps_instance *self);

/* The same, and nothing has changed round it. */
bool psi_ball_stays_asleep(ps_world *world, ps_instance *self);

/* Counts a frame in which it has moved, which wakes it if it slept. */
void psi_ball_count_stillness(const ps_world *world, ps_instance *self);

/* Whether it has stayed in one place for long enough to sleep, or will have in `ahead` frames. */
bool psi_ball_is_drowsy(const ps_ball *me, int32_t ahead);

/* The most pixels that a ball goes down as it falls asleep. Steep sides can hold it a little short
 * of the bottom. */
enum { PSI_MOST_SINK = 8 };

/* `next` is the next in the ring of those that sleep together, or 0 when it is alone. */
void psi_ball_sleep(ps_world *world, ps_instance *self, uint32_t sides, ps_id next);

/* For a ball that is alone, at the end of its move. */
void psi_ball_doze(ps_world *world, ps_instance *self, const psi_surfaces *touched);

/* ---- ball_groups.c */

/* Moves every ball that touches another in this frame, and marks it as moved. `first` is the ball
 * whose end step it is, which is awake whatever its `support` says. */
void psi_move_ball_groups(ps_world *world, ps_instance *first);

#endif
