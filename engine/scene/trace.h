/* Golden traces: all that changed in each frame of a run, as text. docs/testing.md has the format.
 */
#ifndef PSI_TRACE_H
#define PSI_TRACE_H

#include "scene/scene.h"
#include "scene/trails.h"

#define PSI_TRACE_HEADER "pixelstep trace"
enum { PSI_TRACE_VERSION = 1 };

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
    psi_list last; /* copies of the instances as they were, oldest first */
    PSI_ARRAY(const psi_kind *) described;
    int32_t room;
    uint64_t random, terrain;
} psi_tracer;

bool psi_tracer_begin(psi_tracer *tracer, ps_error *error);
/* Call it at frame 0 and after each frame. */
bool psi_trace_frame(psi_tracer *tracer, ps_world *world, ps_error *error);
/* After this `text` holds the trace. */
bool psi_tracer_end(psi_tracer *tracer, const ps_world *world, ps_error *error);
void psi_tracer_free(psi_tracer *tracer);

typedef struct {
    bool differ;
    int32_t line; /* in the old trace */
    char message[900];
    psi_trails old_paths, new_paths; /* of each origin */
    ps_rect focus;
} psi_trace_difference;

/* Compares two traces, cutting up their text. False when one cannot be read. */
bool psi_compare_traces(char *old_text, char *new_text, const char *path,
                        psi_trace_difference *difference, ps_error *error);

#endif
