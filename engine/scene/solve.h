/* Searching for input that makes a test true. */
#ifndef PSI_SOLVE_H
#define PSI_SOLVE_H

#include "scene/scene.h"
#include "scene/trails.h"

/* Some actions, held for a while. */
typedef struct {
    uint32_t held;
    int32_t frames;
} psi_leg;

typedef PSI_ARRAY(psi_leg) psi_route;

typedef struct {
    int64_t frames_run;
    size_t places;
} psi_progress;

typedef struct {
    const psi_scene *scene;
    const psi_test *goal;
    uint64_t seed;
    /* Asked every so often; false stops the search. Nothing else depends on the time. */
    bool (*go_on)(void *context, psi_progress progress);
    void *context;

    bool found;
    psi_route route;    /* ends on the first frame in which the goal holds */
    psi_trails reached; /* a mark at each place that it got to in the first room */
    psi_progress progress;
    ps_error error;
} psi_search;

/* False on an error. Free the route and the trails either way. */
bool psi_solve(psi_search *search);

/* Cuts a route down for as long as it still reaches the goal. */
bool psi_shrink(psi_search *search, ps_world *world);

/* Runs a leg until it ends or the goal holds, and gives the frames run; -1 on an error. */
int32_t psi_run_leg(psi_search *search, ps_world *world, psi_leg leg, bool *reached);

/* The instance whom the camera follows and the search steers: the first of `preferred`, which may
 * be NULL, or else the first player, runner or body. */
psi_slot *psi_protagonist(const ps_world *world, const ps_type *preferred);

/* Writes the scene with the route as its input. `goal` is the text of a new goal, or NULL. */
bool psi_write_route(const psi_search *search, const char *path, const char *goal, ps_error *error);

#endif
