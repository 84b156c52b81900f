/* Moving bodies other than by their own velocity: out of a solid's way, or along with what they
 * stand on. A blocking body that is moved does the same to others in its turn. If any of them has
 * nowhere to go, the whole chain is undone, so bodies never come to overlap.
 * Steps here are the room's. */
#ifndef PSI_WORLD_MOTION_DISPLACE_H
#define PSI_WORLD_MOTION_DISPLACE_H

#include "world/nearby.h"

/* The tops of the world's stacks at some moment. */
typedef struct {
    size_t undo, waiting, refused;
} psi_mark;

/* One step of whatever begins the movement, with all that follows from it. */
typedef struct {
    ps_world *world;
    psi_slot *cause; /* NULL for terrain */
    bool by_body;    /* the cause is not a block */
    psi_mark start;
    int32_t depth;
    ps_rect clear; /* an area in which the cause is known to be the only solid instance */
} psi_chain;

/* So many bodies can move each other in a line. The next one acts as a wall. */
enum { PSI_LONGEST_CHAIN = 256 };

static inline psi_mark psi_mark_now(const ps_world *world) {
    return (psi_mark){world->undo.count, world->waiting.count, world->refused.count};
}

static inline psi_chain psi_chain_begin(ps_world *world, psi_slot *cause, bool by_body) {
    return (psi_chain){world, cause, by_body, psi_mark_now(world), .depth = 0};
}

/* Carries the riders that other bodies held back, now that those may have gone. */
void psi_chain_finish(psi_chain *chain);

/* After that, either keeps what has been done since a mark, or puts every body back. */
void psi_keep_since(ps_world *world, psi_mark mark);
void psi_undo_since(ps_world *world, psi_mark mark);

/* Whether a body has been moved in a direction since a mark. */
bool psi_has_gone(const ps_world *world, psi_mark mark, const psi_slot *body, psi_ivec way);

/* The weight of all the bodies that have been moved since a mark. */
int64_t psi_weight_since(const ps_world *world, psi_mark mark);

/* A step that has failed is not tried again in the same chain, which keeps a jam cheap. */
bool psi_was_refused(const psi_chain *chain, const psi_slot *body, psi_ivec way);
void psi_refuse(psi_chain *chain, psi_slot *body, psi_ivec way);

/* Whether `other` stands on `body` with the same gravity, and so must go where it goes. */
bool psi_is_rider(ps_world *world, psi_slot *other, psi_slot *body);

/* Has a mover look past the bodies that it would take along or, with `all`, push aside. */
void psi_look_past(ps_world *world, psi_mover *move, psi_slot *body, bool all);
/* The same for one solid obstacle. No move chooses PS_CUSTOM, so that marks it. */
static inline void psi_overlook(ps_obstacle *obstacle) {
    obstacle->response = PS_IGNORE;
    obstacle->chosen = PS_CUSTOM;
}
/* Undoes both, and brings its obstacles to where their instances are now. */
void psi_look_again(ps_world *world, psi_mover *move);

/* Takes a body from where it is to where its mover has got to, vertically first unless it has
 * followed the ground down. False, with nothing changed, when a body in the way cannot yield. */
bool psi_displace(psi_chain *chain, psi_slot *body, const psi_mover *move);

/* Pushes a body out of a solid that has just stepped into it. `by` is NULL for terrain. */
bool psi_push_out(psi_chain *chain, psi_slot *body, psi_slot *by, psi_ivec way);

/* Pushes a body one pixel straight, even if it is then still inside `by`. */
bool psi_lift(psi_chain *chain, psi_slot *body, psi_slot *by, psi_ivec way);

/* False when something else has carried a rider that way. */
bool psi_may_carry(const psi_chain *chain, const psi_errand *errand);

/* Moves a rider after a carrier that has just stepped, unless something holds it back or has
 * carried it already. */
void psi_carry(psi_chain *chain, psi_slot *body, psi_slot *carrier, psi_ivec way);

/* A carrier has moved it, by carrying or by pushing it while it rode. */
void psi_note_carried(const psi_chain *chain, psi_slot *body, const psi_slot *carrier);

/* Lower for an instance that is further along `way`. */
int64_t psi_rank_from_front(ps_world *world, const ps_instance *instance, psi_ivec way);

/* Sorts part of world->found so that those furthest along `way` come first. */
void psi_sort_front_first(ps_world *world, size_t first, size_t end, psi_ivec way);

#endif
