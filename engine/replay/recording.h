/* A history written as an ordinary scene. */
#ifndef PSI_REPLAY_RECORDING_H
#define PSI_REPLAY_RECORDING_H

#include "replay/history.h"

/* Writes all of a history, as a scene of so many frames. */
bool psi_write_history(const psi_history *history, const char *path, int32_t frames,
                       ps_error *error);

/* How many of its edits a scene has no words for. They are written as comments. */
size_t psi_unwritable_live_edits(const psi_history *history);

/* A file that is a whole scene after each update, so a crash loses nothing. */
typedef struct {
    const char *path;
    FILE *stream;
    uint32_t revision; /* the history's; 0 has the next update write everything */
    int32_t settled;   /* the input up to this frame is final, and ends at `offset` */
    long offset;
    PSI_ARRAY(char) tail; /* what an update found after `offset`, to put back if it fails */
} psi_recording;

/* Call it before running a frame that was just added. After a failure the file is as it was, and
 * there is nothing to close. */
bool psi_recording_update(psi_recording *recording, const psi_history *history, ps_error *error);
bool psi_recording_close(psi_recording *recording, const psi_history *history, ps_error *error);

#endif
