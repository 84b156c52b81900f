/* Searching for input that makes a test true. */
#ifndef PSI_SOLVE_SOLVE_H
#define PSI_SOLVE_SOLVE_H

#include "scene/scene.h"
#include "scene/trails.h"

/* The actions held in each frame, from the first that is searched. */
typedef PSI_ARRAY(uint32_t) psi_route;

typedef struct {
    int64_t frames_run;
    size_t places;
    bool shrinking;
} psi_progress;

typedef struct psi_hooks psi_hooks;

typedef struct {
    const psi_scene *scene;
    int32_t from; /* the last frame that keeps the scene's input */
    uint64_t seed;
    /* Asked every so often; false stops the search. Nothing else depends on the time. */
    bool (*go_on)(void *context, psi_progress progress);
    void *context;
    int32_t wanted_seat;    /* from 1; with 0 it finds the hero's */
    const psi_hooks *hooks; /* NULL, unless it is after something other than the scene's goal */
    bool any_route;         /* the first that is found will do, however long */

    int32_t seat; /* the hero's, from 0; the others keep the scene's input */
    PSI_ARRAY(const psi_check *) constraints; /* each `always` and `during`, by first frame */
    int32_t least_frames;                     /* where the last range ends */
    const psi_check
        *obstacle;    /* one that some try broke, if any did; best, after it met the goal */
    int32_t hopeless; /* the frame, plus one, in which it broke before there was any choice */
    bool found;
    bool stopped;       /* by go_on; a route that was found is then not as short as it might be */
    psi_route route;    /* ends as soon as the goal has held and no range is open */
    psi_trails reached; /* a mark at each place that it got to in the first room */
    psi_progress progress;
    ps_error error;
} psi_search;

/* Looks for a route to the scene's goal. False on an error. Free the search either way. */
bool psi_solve(psi_search *search);
void psi_search_free(psi_search *search);

/* The world after so many frames of the scene's own input, or sooner if that breaks a constraint.
 * NULL on an error. */
ps_world *psi_search_replay(psi_search *search, int32_t frames);

/* Whether the scene's own input reaches the goal within its length, and breaks no constraint. */
bool psi_still_reaches(psi_search *search);

/* Writes the statements of the route's input, and its length. */
void psi_write_route_input(FILE *stream, const psi_search *search);

/* Writes the scene with the route as its input. `goal` is the text of a new goal, or NULL. Checks
 * and changes that do not fit the route become comments, and `dropped` hears of each. */
bool psi_write_route(const psi_search *search, const char *path, const char *goal,
                     void (*dropped)(const psi_statement *statement), ps_error *error);

#endif
