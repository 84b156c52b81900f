/* A suite's failures, grouped by cause. */
#ifndef PSI_CHECK_FAILURES_H
#define PSI_CHECK_FAILURES_H

#include "check/jobs.h"
#include "check/outcome.h"

/* The topics of a test's notes. */
enum { PSI_NOTE_CAUSE = 'c', PSI_NOTE_PATHS = 'd', PSI_NOTE_PICTURE = 'p', PSI_NOTE_HTML = 'h' };

/* Call it in a job. */
void psi_send_outcome(const psi_outcome *outcome);

typedef struct {
    size_t job;
    psi_rank rank;
    const char *cause;
    size_t alike;      /* the failures of any rank that have its cause */
    size_t group_size; /* in the first of those with one rank and cause; 0 in the rest */
} psi_failure;

typedef PSI_ARRAY(psi_failure) psi_failures;

/* By rank, then with the commonest cause first, then in the jobs' order. */
bool psi_sort_failures(psi_failures *failures, const psi_result *results, size_t count,
                       ps_error *error);

#endif
