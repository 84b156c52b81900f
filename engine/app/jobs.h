/* Runs jobs side by side, each in a process of its own, so that one that crashes or hangs takes
 * nothing else with it. */
#ifndef PSI_JOBS_H
#define PSI_JOBS_H

#include "scene/trial.h"

typedef struct {
    psi_verdict verdict;
    bool done;
    char trouble[120]; /* how it ended, when it gave no verdict */
    double seconds;
    PSI_ARRAY(char) output; /* all that it printed */
} psi_result;

typedef struct {
    size_t count;
    int32_t at_once;
    double timeout;
    psi_verdict (*work)(void *context, size_t job);
    void (*finished)(void *context, size_t job); /* called in the jobs' order */
    void *context;
    psi_result *results; /* `count` of them, zeroed */
} psi_jobs;

bool psi_run_jobs(const psi_jobs *jobs, ps_error *error);

#endif
