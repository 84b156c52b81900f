/* The account of one instance's moves in one frame: its probes, and plain words for each. The
 * inspector, `explain` and its page all tell the same one. */
#ifndef PSI_ACCOUNT_H
#define PSI_ACCOUNT_H

#include "scene/scene.h"

enum { PSI_MAX_PROBES = 1 << 20, PSI_SENTENCE_SIZE = 240 };

typedef struct {
    ps_world *world;
    ps_id id;
    PSI_ARRAY(ps_probe) probes;
    bool cut_short;
    /* As they were at its first probe: */
    ps_mask *mask;
    ps_terrain *solids; /* terrain near it, with the solid instances painted in */
    ps_mover mover;
} psi_account;

/* Empties the account and has it hear an instance's next moves. An id of 0 hears nobody. */
void psi_account_listen(psi_account *account, ps_world *world, ps_id id);
void psi_account_free(psi_account *account);

/* The mover's steps in pseudocode, ending with NULL, and the line that a probe belongs to. */
const char *const *psi_pseudocode(ps_mover mover);
int32_t psi_code_line(ps_mover mover, const ps_probe *probe);

/* What was asked or done, with its coordinates: "solid at (11, 20)? yes". */
void psi_probe_fact(const ps_probe *probe, char text[PSI_SENTENCE_SIZE]);

/* What it means: "blocked at x+1, free one pixel up: climb". */
void psi_probe_sentence(const psi_account *account, size_t index, char text[PSI_SENTENCE_SIZE]);

/* Where the mask is shown for a probe. */
static inline ps_vec psi_probe_place(const ps_probe *probe) {
    return probe->kind == PS_PROBE_GATHER ? (ps_vec){probe->from.x, probe->from.y}
                                          : (ps_vec){probe->x, probe->y};
}

#endif
