/* What a golden trace says of the world itself, beside its instances. The terrain that a room
 * starts with is left out, so that editing a level spoils only the traces whose runs it changes. */
#ifndef PSI_TRACE_WORLD_H
#define PSI_TRACE_WORLD_H

#include "scene/scene.h"
#include "trace/saved.h"
#include "trace/state.h"

enum {
    PSI_FACT_ROOM,
    PSI_FACT_DRAWS,
    PSI_FACT_FILLED,
    PSI_FACT_CARVED,
    PSI_FACT_EDIT,
    PSI_FACT_SAVED,
    PSI_FACTS
};

extern const char *const psi_fact_names[PSI_FACTS + 1];

typedef struct {
    uint64_t seed;
    bool counts_draws; /* not when a type is ignored, since that may draw any number */
    int32_t room;
    ps_terrain *terrain; /* as it was a frame ago */
    char last_edit[64];
    psi_trace_saved saved;
    psi_cell facts[PSI_FACTS];
} psi_trace_world;

/* The facts before frame 0. */
void psi_blank_facts(psi_cell facts[PSI_FACTS]);

void psi_trace_world_begin(psi_trace_world *trace_world, const psi_scene *scene);
/* Brings the facts up to date. Call it at frame 0 and after each frame. */
bool psi_trace_world_frame(psi_trace_world *trace_world, const ps_world *world, ps_error *error);
void psi_trace_world_free(psi_trace_world *trace_world);

#endif
