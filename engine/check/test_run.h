/* One whole run of a scene, with everything that can be checked along the way. */
#ifndef PSI_CHECK_TEST_RUN_H
#define PSI_CHECK_TEST_RUN_H

#include "check/outcome.h"
#include "os/messages.h"

/* How far a test has got, for whoever has to report a crash. */
typedef struct {
    const char *volatile stage;
    const ps_world *volatile world; /* the one that is running, or NULL */
} psi_run_position;

typedef struct {
    bool plain;      /* no fast path */
    bool golden;     /* compare with the golden trace, if there is one, and with the pictures */
    bool update;     /* write them */
    bool strict;     /* a field that the trace has and the game has not is a failure */
    bool self_check; /* look for state outside the world */
    FILE *messages;
    /* Called at frame 0 and after each frame. Returning false stops the run as bad. */
    bool (*each_frame)(void *context, ps_world *world, bool last);
    void *context;
    psi_run_position *position; /* may be NULL */
    psi_outcome *outcome;       /* likewise; zero it first, and free its pictures */
} psi_test_options;

psi_verdict psi_run_test(const psi_scene *scene, const psi_test_options *test);

#endif
