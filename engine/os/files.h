/* Reading and writing whole files, and the paths between them. */
#ifndef PSI_OS_FILES_H
#define PSI_OS_FILES_H

#include "os/system.h"

enum { PSI_MAX_FILE_BYTES = 64 << 20 };

/* Its bytes, with a NUL after them. One that is not on the disk may be in the program's pack. */
char *psi_read_file(const char *path, size_t *size, ps_error *error);

/* The same for UTF-8 text, less any byte-order mark. */
char *psi_read_text(const char *path, ps_error *error);

/* "cannot DOING: " and what errno says, at that path. */
void psi_set_errno_error(const char *path, const char *doing, ps_error *error);

static inline bool psi_fail_with_errno(const char *path, const char *doing, ps_error *error) {
    psi_set_errno_error(path, doing, error);
    return false;
}

/* A fault that has no line in its own file is reported at the line that names the file. This moves
 * the file's name into the cause, leaving the place for the caller to set. It is always false. */
bool psi_blame_reference(ps_error *error, const char *what);

/* A file that takes the place of the old one only once it is complete. */
typedef struct {
    FILE *stream;
    char path[PSI_PATH_SIZE];
    char draft[PSI_PATH_SIZE + 32]; /* empty for a device or a pipe, which is written directly */
} psi_output;

bool psi_output_open(psi_output *output, const char *path, ps_error *error);
bool psi_output_commit(psi_output *output, ps_error *error);
void psi_output_abandon(psi_output *output);
bool psi_write_file(const char *path, const void *bytes, size_t size, ps_error *error);
/* The same, but slower: even a power cut leaves the old file or the new one. */
bool psi_write_durably(const char *path, const void *bytes, size_t size, ps_error *error);
/* Makes each folder on the way to a file. */
bool psi_make_parents(const char *path, ps_error *error);

typedef PSI_ARRAY(char *) psi_paths;
/* Adds a copy of one path. */
bool psi_keep_path(psi_paths *paths, const char *path, ps_error *error);
void psi_paths_free(psi_paths *paths);
/* The names in a folder, in the order of their bytes, without the hidden ones. Free them either
 * way. */
bool psi_list_folder(const char *path, psi_paths *names, ps_error *error);

/* A path as `holder` writes it, with either kind of slash, as a path that we can open. */
bool psi_path_from(const char *holder, const char *path, char result[PSI_PATH_SIZE],
                   ps_error *error);

/* How a file that is to be written at `holder` should write the path of one that exists. */
bool psi_path_for(const char *holder, const char *path, char result[PSI_PATH_SIZE],
                  ps_error *error);

/* Whether two paths lead to one file that exists. */
bool psi_same_file(const char *a, const char *b);

/* What comes after its last slash. */
const char *psi_file_name(const char *path);

/* With its dot, in any letter case. */
bool psi_has_extension(const char *path, const char *extension);
void psi_swap_extension(const char *path, const char *extension, char result[PSI_PATH_SIZE]);

#endif
