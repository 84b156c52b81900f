/* Why a scene failed, and where to look. */
#ifndef PSI_CHECK_OUTCOME_H
#define PSI_CHECK_OUTCOME_H

#include "trace/trace.h"

/* Failures are reported in this order. */
typedef enum { PSI_PATHS_CHANGED, PSI_OTHER_FAILURE, PSI_PATHS_KEPT, PSI_RANKS } psi_rank;

typedef struct {
    psi_rank rank;
    char cause[PSI_CAUSE_SIZE]; /* empty unless the run differs from what --update kept */
    char paths[PSI_PATH_SIZE];  /* the picture of old and new paths, or empty */
    psi_paths pictures;         /* those that show how an `at N picture` differs */

    /* The moment to show. */
    bool has_moment, from_trace;
    int64_t frame;
    ps_rect room, focus;
    /* Whom to watch. Any may be missing: 0, -1 or empty. */
    ps_id id;
    int32_t name;
    char label[PSI_ESCAPED_BYTES * PSI_LABEL_SIZE]; /* in the golden trace */
} psi_outcome;

#endif
