/* One frame of one instance: its probes, and the contacts that make none. Those are worked out
 * afterwards, from how it and the blocks around it have moved. */
#ifndef PSI_EXPLAIN_CONTACTS_H
#define PSI_EXPLAIN_CONTACTS_H

#include "explain/probe_log.h"

typedef enum {
    /* What a block does to it: */
    PSI_CARRIES,
    PSI_LEAVES_BEHIND,
    PSI_PUSHES,
    PSI_RUNS_OVER,
    PSI_CRUSHES,
    /* What a ball does at a surface: */
    PSI_BOUNCES,
    PSI_ROLLS
} psi_encounter_kind;

typedef struct {
    psi_encounter_kind kind;
    size_t after; /* so many of the probes */
    ps_motion from;
    psi_ivec place; /* where it leaves the mask */
    char block[PSI_LABEL_SIZE];
    ps_vec point, normal, velocity; /* of a ball, which leaves with that velocity */
    char fact[PSI_SENTENCE_SIZE], sentence[PSI_SENTENCE_SIZE];
} psi_encounter;

typedef struct {
    int64_t frame;
    char name[PSI_LABEL_SIZE];
    ps_motion before, after; /* around the whole frame */
    bool was_crushed, gone;
    psi_probe_log probe_log;
    PSI_ARRAY(psi_encounter) contacts; /* in order */
} psi_explained;

/* explained.c. Run one frame between the first two. Start from zeros, and use it for any number of
 * frames. Its probe log has no mask only if the instance went without making a probe. */
void psi_explain_begin(psi_explained *it, ps_world *world, const ps_instance *instance);
bool psi_explain_end(psi_explained *it, ps_error *error);
void psi_explained_free(psi_explained *it);

/* blocks.c */
/* Whether it is a block that the probe log's instance can meet. */
bool psi_is_block_for(const psi_probe_log *probe_log, const ps_instance *other);
bool psi_was_pushed(const psi_probe_log *probe_log);
bool psi_find_blocks(psi_explained *it, ps_error *error);

/* bounces.c */
bool psi_find_bounces(psi_explained *it, ps_error *error);

#endif
