/* A file of saved values in the user's data folder; docs/saves.md has the format. Only a file that
 * this release can read is ever replaced. */
#ifndef PSI_APP_DEVICES_SAVE_FILE_H
#define PSI_APP_DEVICES_SAVE_FILE_H

#include "app/arguments.h"
#include "os/files.h"
#include "world/io/saved.h"

typedef struct {
    const char *name;
    char path[PSI_PATH_SIZE]; /* empty when the user has no data folder */
    psi_saved *values;        /* what it holds, or is to */
    bool unwritten;
    bool resting;     /* it has been written since the last psi_save_file_update */
    ps_error fault;   /* what the player should be told, until somebody clears it */
    uint64_t printed; /* a hash of the last fault that went to standard error */
    bool told;        /* that these values could not be written */
} psi_save_file;

/* Reads the game's file of that name. One that is missing or at fault gives no values. */
void psi_save_file_open(psi_save_file *file, const psi_arguments *arguments, const char *name);

/* Gives it new values. They are written at once, unless it is resting. */
void psi_save_file_set(psi_save_file *file, psi_saved *values);

/* Call it a few times a second. It writes what has had to wait, or has failed. */
void psi_save_file_update(psi_save_file *file);

/* False when values are lost. A file that is all zero is fine. */
bool psi_save_file_close(psi_save_file *file);

#endif
