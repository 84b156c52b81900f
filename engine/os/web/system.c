/* Only what reading a scene asks for. */
#include "os/web/system.h"

#include <errno.h>

static void *program;
static size_t program_size;

void psi_web_set_program(void *bytes, size_t size) {
    program = bytes;
    program_size = size;
}

FILE *psi_open_program(void) { return fmemopen(program, program_size, "rb"); }

psi_file_info psi_file_info_of(const char *path) {
    (void)path;
    return (psi_file_info){.kind = PSI_NO_FILE};
}

bool psi_name_is_taken(const char *path) { return psi_real_path(path) != NULL; }

FILE *psi_open_file(const char *path, const char *mode) {
    (void)path, (void)mode;
    errno = ENOENT;
    return NULL;
}

bool psi_read_folder(const char *path, bool (*take)(void *context, const char *name),
                     void *context) {
    (void)take, (void)context;
    return psi_name_is_taken(path);
}

bool psi_is_separator(char letter) { return letter == '/'; }

size_t psi_root_length(const char *path) { return *path == '/'; }

char *psi_real_path(const char *path) {
    (void)path;
    errno = ENOENT;
    return NULL;
}
