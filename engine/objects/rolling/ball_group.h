/* Balls that touch, or are about to, move as a group. The first ball that is awake in a frame finds
 * all the groups and moves them. A group's frame is cut into parts in which no ball goes more than
 * about a pixel. In each part the contacts are found from the masks, their velocities are solved
 * together, and then the balls step into free pixels, so that they never overlap.
 *
 * Everything is done in creation order, never from left to right, so a mirrored scene gives the
 * mirrored result. */
#ifndef PSI_OBJECTS_BALL_GROUP_H
#define PSI_OBJECTS_BALL_GROUP_H

#include "objects/rolling/ball.h"

typedef struct psi_pair psi_pair;
typedef struct psi_member psi_member;

/* A ball, as it is in one frame. */
struct psi_member {
    ps_instance *self;
    ps_ball *me;
    const ps_mask *mask;
    ps_rect box;      /* measured from its origin */
    psi_offset start; /* where it began */
    int32_t reach;    /* how far from there it may go: `pairs` has all that it could then touch */
    psi_pair *pairs;  /* oldest other ball first */
    bool lopsided;    /* its mask is the disc, scaled */
    bool asleep, lost;
    bool waits; /* its type does not run the ball's end step, so it is not to be moved */
    const psi_member *group; /* the first of its group, once it has one */

    /* The rest is set only in a group. */
    ps_vec velocity, change;
    ps_vec held;   /* the push that the surfaces have given it in this frame */
    ps_vec driven; /* the velocity at which they come at it */
    double settling_speed;
    psi_offset steps; /* those left in this part */
    bool falls_across;
    int32_t knocks; /* how many it is taking at once */
    bool open;      /* no surface is within its reach */
    bool stepped;   /* since its contacts were last found */
    psi_surfaces touched;
};

/* Two balls within reach of each other. */
struct psi_pair {
    psi_member *a, *b; /* `a` is the older */
    psi_pair *next_of_a, *next_of_b;
    bool seen, touching, overlapping;
    bool claimed;          /* both wanted the pixel between them */
    ps_vec normal;         /* from `b` to `a` */
    double push, friction; /* the speed that it has given `a` in this frame, out and along */
    double knock;          /* the push of a bounce */
    double grip;           /* the most friction for a unit of push */
};

static inline psi_member *psi_other_in(const psi_pair *pair, const psi_member *member) {
    return pair->a == member ? pair->b : pair->a;
}

static inline psi_pair *psi_next_pair(const psi_pair *pair, const psi_member *member) {
    return pair->a == member ? pair->next_of_a : pair->next_of_b;
}

/* Each list has room for all the world's balls, or all its pairs. */
typedef struct {
    psi_member **members;
    psi_member **outer;  /* those that touch a surface */
    psi_pair **pairs;    /* of two members */
    psi_pair **contacts; /* those that touch */
    size_t count, outer_count, pair_count, contact_count;
    psi_member **movers; /* these two are for passing use */
    psi_pair **knocks;
} psi_group;

/* All the balls of a world, in its scratch memory. */
typedef struct {
    psi_member *members; /* oldest first */
    size_t count;
    psi_group group; /* the one that is being moved */
} psi_balls;

/* ---- ball_pairs.c */

/* Sleepers that nothing awake could set off may get no pairs. `first` is awake, whatever its
 * `support` says. False when memory runs out. */
bool psi_find_ball_pairs(ps_world *world, const ps_instance *first, psi_balls *balls);

/* From the origin of `b` to that of `a`. */
static inline psi_offset psi_pair_offset(const psi_pair *pair) {
    return (psi_offset){pair->a->self->x - pair->b->self->x, pair->a->self->y - pair->b->self->y};
}

/* From the middle of `b` to that of `a`, at such an offset. */
static inline ps_vec psi_pair_line(const psi_pair *pair, psi_offset at) {
    const ps_rect a = pair->a->box, b = pair->b->box;
    return (ps_vec){at.x + a.x - b.x + (a.w - b.w) / 2.0, at.y + a.y - b.y + (a.h - b.h) / 2.0};
}

bool psi_pair_overlaps(const psi_pair *pair, psi_offset at);

/* Whether a step towards each other would overlap. With `slack` it may be a diagonal one, of so
 * many pixels. */
bool psi_pair_touches(const psi_pair *pair, psi_offset at, int32_t slack);

/* Whether they would touch on their way, if nothing turned them. */
bool psi_pair_will_touch(const psi_pair *pair);

/* Whether both were in a group in the last frame, and are not yet clear of each other. */
bool psi_pair_is_parting(const psi_pair *pair, int64_t frame);

/* Takes the push that the two had in their last frame. False when they did not touch then. */
bool psi_pair_recall(psi_pair *pair);
void psi_pair_remember(const psi_pair *pair);

/* ---- ball_contacts.c */

/* Whether the two touch at the start of a frame. */
bool psi_pair_find_touch(psi_pair *pair);

/* Finds the surfaces that it touches. */
void psi_member_feel(ps_world *world, psi_member *member);

/* Fills `outer` and `contacts`. */
void psi_group_list_contacts(psi_group *group);

/* Looks again at all that has stepped. False when nothing has changed. */
bool psi_group_update_contacts(ps_world *world, psi_group *group);

/* A group that stands on one surface has that for its carrier, however its balls came there. Gives
 * whether it stands on any. */
bool psi_group_share_carrier(const psi_group *group);

/* ---- ball_solve.c */

/* Bounces the balls that come together fast. */
void psi_group_knock(const psi_group *group, double elapsed);

/* Applies the pushes that the contacts remember, as far as they still help. */
void psi_group_warm_start(const psi_group *group);

/* Finds the pushes that leave no ball moving into another, or into a surface. */
void psi_group_solve(const psi_group *group);

/* ---- ball_steps.c */

bool psi_member_can_reach(const psi_member *member, psi_offset way);

/* Takes a pixel, if it is free. */
bool psi_member_step(ps_world *world, psi_member *member, psi_offset way);

/* What carries balls knows nothing of their contacts, and may take one into another that is held
 * back. This holds that one back too, as far as no surface is in the way. */
void psi_group_hold_back(ps_world *world, const psi_group *group);

/* Moves each ball for one part of the frame. */
void psi_group_step(ps_world *world, const psi_group *group, int32_t parts);

#endif
