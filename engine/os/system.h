/* All that the engine asks of the operating system, but for processes. posix/ and windows/ each
 * have all of it. Paths are UTF-8, and a function that fails leaves its reason in errno. */
#ifndef PSI_OS_SYSTEM_H
#define PSI_OS_SYSTEM_H

#include "base/support.h"

#include <stdio.h>

enum { PSI_PATH_SIZE = 4096 };

/* ---- Files */

typedef enum { PSI_NO_FILE, PSI_PLAIN_FILE, PSI_FOLDER, PSI_DEVICE } psi_file_kind;

typedef struct {
    psi_file_kind kind; /* a pipe counts as a device */
    int64_t size;
    uint64_t volume, index; /* the same for every path to one file; 0 where that is not known */
    uint64_t modified;      /* in the system's own units */
    uint32_t permissions;
} psi_file_info;

/* Of what a path leads to. */
psi_file_info psi_file_info_of(const char *path);
/* Whether anything has the name, even a link that leads nowhere. If not, errno says why. */
bool psi_name_is_taken(const char *path);
/* fopen. The mode must have its 'b'. */
FILE *psi_open_file(const char *path, const char *mode);
/* Cuts a file off where the stream is. */
bool psi_truncate_file(FILE *stream);
/* Waits until what has been written is on the disk. */
bool psi_sync_file(FILE *stream);
void psi_set_permissions(FILE *stream, uint32_t permissions);
/* Renames a file, in one step even when `to` exists. */
bool psi_replace_file(const char *from, const char *to);
bool psi_remove_file(const char *path);
/* True too when it exists. */
bool psi_make_folder(const char *path);
/* Gives `take` each name in a folder, in no order. False when either fails. */
bool psi_read_folder(const char *path, bool (*take)(void *context, const char *name),
                     void *context);

/* ---- Paths */

bool psi_is_separator(char letter);
/* The bytes of "/" or "C:/" that start an absolute path; 0 for a relative one. */
size_t psi_root_length(const char *path);
/* An absolute path with no links and with forward slashes, which the caller frees; or NULL. */
char *psi_real_path(const char *path);

/* ---- The program */

/* Makes the arguments and the standard streams UTF-8 with plain line ends, and makes a closed pipe
 * or a full quota a failed write. */
void psi_start_program(int argc, char ***argv);
/* The running program's own file, to read; or NULL. */
FILE *psi_open_program(void);
long psi_process_id(void);
int32_t psi_core_count(void);
bool psi_stderr_is_terminal(void);
/* For time limits and pacing. No simulation sees it. */
double psi_seconds(void);
/* Ctrl+C waits until `work` has returned. */
void psi_without_interruption(void (*work)(void *context), void *context);

#endif
