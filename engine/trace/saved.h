/* What a golden trace says of the saved values: those that changed in a frame. */
#ifndef PSI_TRACE_SAVED_H
#define PSI_TRACE_SAVED_H

#include "world/io/saved.h"

typedef struct {
    psi_saved *before;
    char changes[256]; /* in the last frame that had any, as in `coins:3,name:"Ada",key:gone` */
} psi_trace_saved;

/* Call it at frame 0 and after each frame. It gives `changes`. */
const char *psi_trace_saved_frame(psi_trace_saved *trace, psi_saved *now);

#endif
