/* The parts of the search that solve.c puts together. */
#ifndef PSI_SOLVE_SEARCH_H
#define PSI_SOLVE_SEARCH_H

#include "physics/mover.h"
#include "pixelstep/snapshot.h"
#include "solve/solve.h"
#include "world/snapshot.h"

#include <math.h>

/* ---- step.c */

/* Runs one frame with these actions held. False on an error. */
bool psi_search_step(psi_search *search, ps_world *world, uint32_t held);

/* How many ranges have begun or ended. A place may be safe in one period and not in the next. */
uint64_t psi_search_period(const psi_search *search, const ps_world *world);

static inline bool psi_is_dead_end(const ps_world *world) { return world->state.goal.broken; }

static inline bool psi_has_arrived(const psi_search *search, const ps_world *world) {
    return world->state.goal.met && !psi_is_dead_end(world) &&
           world->state.frame >= search->least_frames;
}

static inline uint32_t psi_search_held(const psi_search *search, const ps_world *world) {
    return world->state.input.now.seats[search->seat].held;
}

static inline bool psi_search_may_go_on(psi_search *search) {
    search->stopped = search->stopped || !search->go_on(search->context, search->progress);
    return !search->stopped && search->error.status == PS_OK;
}

/* ---- hero.c: whom the input steers */

typedef struct {
    ps_id id;
    const ps_type *type; /* for when that instance has gone, as it does with its room */
    psi_ivec start;
    int32_t seat; /* from 0 */
} psi_hero;

/* Finds out by trying each action, and sets the search's seat. It leaves the world as it found it.
 */
bool psi_find_hero(psi_search *search, ps_world *world, psi_hero *hero);
const ps_instance *psi_hero_in(const ps_world *world, const psi_hero *hero);

/* (0, 0) for NULL. */
psi_ivec psi_middle_of(ps_world *world, const ps_instance *instance);

/* ---- observe.c: what the search sees of a world */

/* Ways of being new, from the most promising. */
typedef enum {
    PSI_NEW_PLACE,   /* the hero has not been here, moving like this */
    PSI_NEW_SUBGOAL, /* nor with these things picked up and switched */
    PSI_NEW_TIMING,  /* nor with the nearest moving thing where it is */
    PSI_NOVELTIES
} psi_novelty;

enum { PSI_MAX_SIGNS = 16 };

typedef struct {
    bool in_bounds, grounded, top_down;
    psi_ivec at;
    uint64_t stage,
        subgoal_stage; /* all but the hero: the room and its doors, and then its subgoals */
    uint64_t keys[PSI_NOVELTIES];
    uint64_t signs[PSI_MAX_SIGNS]; /* that something is going on: a switch set, an alarm running */
    int32_t sign_count;
    int32_t subgoals; /* how many things are gone or switched */
    double distance;  /* from the goal, roughly in pixels */
    double shortfall; /* the part of that which the goal itself measures */
    int32_t towards;  /* -1 or 1 */
} psi_observation;

static inline double psi_between(psi_ivec a, psi_ivec b) {
    return fabs((double)a.x - b.x) + fabs((double)a.y - b.y);
}

/* A hash of its flags and choices that are not at their defaults; 0 when all are. */
uint64_t psi_switches_of(const ps_instance *instance);
uint64_t psi_mix_cell(uint64_t key, psi_ivec at, int32_t side);
psi_observation psi_observe(const psi_search *search, ps_world *world, const psi_hero *steered);

/* ---- random_input.c: random input, like a person's at the keys */

typedef struct {
    uint32_t held;
    int32_t frames;
} psi_segment;

/* How one try is played. */
typedef struct {
    uint64_t *random;
    uint32_t extras;       /* the actions that it uses beside left, right and jump */
    uint32_t restlessness; /* the chance in 16 that a segment changes the input */
    int32_t longest, towards, waiting, segments;
} psi_play_style;

psi_play_style psi_pick_play_style(uint64_t *random, const ps_world *world,
                                   const psi_observation *seen);
psi_segment psi_next_segment(psi_play_style *play_style, uint32_t held);

/* ---- tree.c: all the input that led somewhere new, with snapshots of the latest */

typedef struct {
    int32_t parent; /* -1 for the start */
    psi_segment segment;
    int32_t next_saved;
    ps_snapshot *snapshot;
} psi_node;

typedef struct {
    psi_search *search;
    ps_world *world;
    PSI_ARRAY(psi_node) nodes;
    int32_t oldest,
        newest;   /* the ends of the chain of nodes with snapshots, which leaves out the start */
    size_t saved; /* its length */
    psi_tally memory; /* that its snapshots hold */
} psi_tree;

/* Node 0 is the world as it is. Free the tree either way. */
bool psi_tree_init(psi_tree *tree, psi_search *search, ps_world *world);
void psi_tree_free(psi_tree *tree);

/* The world is at this node: makes coming back to it quick. */
bool psi_tree_save(psi_tree *tree, int32_t node);
bool psi_tree_go(psi_tree *tree, int32_t node);

/* Makes the search's route the input that leads to a node. */
bool psi_tree_route(const psi_tree *tree, int32_t node);

/* ---- explore.c */

/* For a search that is steered from outside. It judges neither the scene's goal nor its
 * constraints. Any of these may be NULL. */
struct psi_hooks {
    /* After every frame. It may set `met` and `broken` in the world's notes. */
    void (*judge)(void *context, ps_world *world);
    /* After each frame that psi_explore plays for the first time. `node` is the segment so far,
     * which will be the tree's next. False makes this a dead end. */
    bool (*follow)(void *context, ps_world *world, const psi_tree *tree, psi_node node);
    /* Changes what psi_explore sees, and so where it heads. */
    void (*steer)(void *context, ps_world *world, psi_observation *seen);
    void *context;
};

typedef struct psi_guide psi_guide;

/* Searches on from the world, which it leaves as it was. With a guide it looks only for a
 * route that costs less than the one that there is, and only until `last_frame_run`. */
bool psi_explore(psi_search *search, ps_world *world, const psi_hero *hero, const psi_guide *guide,
                 int64_t last_frame_run);

/* Its frames, and some more for each key pressed or released. */
int32_t psi_route_cost(const psi_route *route);

/* ---- shrink.c */

/* Cuts the route down for as long as it still reaches the goal. The world is at its start. */
bool psi_shrink(psi_search *search, ps_world *world, const psi_hero *hero);

/* ---- solve.c */

/* Looks for a straighter route along the search's, and shrinks that. The world is at its start. */
bool psi_shorten(psi_search *search, ps_world *world, const psi_hero *hero);

#endif
