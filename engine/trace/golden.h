/* The golden trace beside a scene, and the picture of a mismatch. */
#ifndef PSI_TRACE_GOLDEN_H
#define PSI_TRACE_GOLDEN_H

#include "os/messages.h"
#include "trace/trace.h"

typedef struct {
    const psi_scene *scene;
    FILE *messages;
    char path[PSI_PATH_SIZE], picture[PSI_PATH_SIZE];
    char *text; /* NULL unless it is open */
    bool pictured;
    psi_comparer comparer;
} psi_golden;

void psi_golden_init(psi_golden *golden, const psi_scene *scene, FILE *messages);
void psi_golden_free(psi_golden *golden);

/* Gets the comparer ready, if the scene has a golden trace. */
bool psi_golden_open(psi_golden *golden, ps_error *error);

/* After the last frame: whether the run matched. If not, it says how, and draws the picture.
 * With `strict`, a field that the game has lost is a mismatch too. */
bool psi_golden_settle(psi_golden *golden, bool strict);

bool psi_golden_record(const psi_golden *golden, const psi_tracer *tracer, ps_error *error);

#endif
