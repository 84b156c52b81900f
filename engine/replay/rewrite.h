/* Writing a scene again with other input: for recordings, solved routes and the inspector. */
#ifndef PSI_REPLAY_REWRITE_H
#define PSI_REPLAY_REWRITE_H

#include "scene/scene.h"

typedef struct {
    int32_t last_frame; /* changes and checks that name a later one are left out */
    const bool *broken; /* by statement: checks to leave out. NULL leaves out all, and the goal */
    bool other_goal;
} psi_rewrite;

/* Writes the scene without its input and its length, with paths good for a file at `path`. A check
 * or a change that is left out stays as a comment when `broken` is given. */
bool psi_write_setup(FILE *stream, const char *path, const psi_scene *scene, psi_rewrite how,
                     ps_error *error);

/* Writes the lines that turn the input set for the frame before into that set for this one. */
void psi_write_input(FILE *stream, const ps_assets *assets, int64_t frame, psi_input before,
                     psi_input now);

#endif
