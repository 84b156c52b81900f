/* What `explain` has recorded, for its text and for its page. */
#ifndef PSI_EXPLAIN_H
#define PSI_EXPLAIN_H

#include "scene/account.h"

/* One frame of one instance. `before` and `after` are around the whole frame. */
typedef struct {
    int64_t frame;
    const char *name;
    const psi_account *account;
    ps_motion before, after;
} psi_explained;

/* A page is its start, then each frame, then its end. */
void psi_page_begin(FILE *stream, const char *scene_path, const char *name);
bool psi_page_frame(FILE *stream, const psi_explained *explained, ps_error *error);
void psi_page_end(FILE *stream);

#endif
