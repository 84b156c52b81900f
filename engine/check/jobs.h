/* Runs jobs side by side, each in a process of its own, so that one that crashes or hangs takes
 * nothing else with it. */
#ifndef PSI_CHECK_JOBS_H
#define PSI_CHECK_JOBS_H

#include "base/text.h"
#include "check/crash_report.h"

enum { PSI_MAX_JOB_OUTPUT = 1 << 20 };

/* Text that a job sends to the first process, apart from what it prints. */
typedef struct {
    char topic;
    psi_text text;
} psi_job_note;

typedef struct {
    psi_verdict verdict;
    bool done;
    bool cut;                                  /* it printed more than is kept */
    char trouble[PSI_CRASH_REPORT_SIZE + 100]; /* how it ended, when it gave no verdict */
    double seconds;
    PSI_ARRAY(char) output;
    PSI_ARRAY(psi_job_note) notes;
} psi_result;

/* Call it in a job. */
void psi_send_note(char topic, const char *text);
/* The text of the next note on a topic from `*index` on, which it moves past that; or NULL. */
const char *psi_next_note(const psi_result *result, char topic, size_t *index);
/* The first note on a topic, or NULL. */
const char *psi_note_on(const psi_result *result, char topic);
void psi_result_free(psi_result *result);

typedef struct {
    size_t count;
    int32_t at_once;
    double timeout;
    const char *timeout_name; /* as the user knows it, for the message */
    psi_verdict (*work)(void *context, size_t job, psi_run_position *position);
    void (*finished)(void *context, size_t job); /* called in the jobs' order */
    /* Called often. `awaited` is the first job that is not finished. */
    void (*waiting)(void *context, size_t done, size_t awaited);
    void *context;
    psi_result *results; /* `count` of them, zeroed */
} psi_jobs;

bool psi_run_jobs(const psi_jobs *jobs, ps_error *error);

#endif
