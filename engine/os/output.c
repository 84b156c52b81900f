/* Writing a file so that a failure leaves the old one whole. */
#include "os/files.h"

#include <errno.h>
#include <stdlib.h>

bool psi_output_open(psi_output *output, const char *path, ps_error *error) {
    const psi_file_info old = psi_file_info_of(path);
    const bool exists = old.kind != PSI_NO_FILE, direct = exists && old.kind != PSI_PLAIN_FILE;
    /* A link stays a link: the file that it leads to is the one replaced. */
    char *real = exists && !direct ? psi_real_path(path) : NULL;
    if (exists && !direct && !real) return psi_fail_with_errno(path, "write", error);
    const int length = snprintf(output->path, PSI_PATH_SIZE, "%s", real ? real : path);
    free(real);
    output->draft[0] = '\0';
    if (!direct)
        snprintf(output->draft, sizeof output->draft, "%s.%ld.tmp", output->path, psi_process_id());
    errno = ENAMETOOLONG;
    output->stream =
        length < PSI_PATH_SIZE ? psi_open_file(direct ? path : output->draft, "wb") : NULL;
    if (!output->stream) return psi_fail_with_errno(path, "write", error);
    if (exists && !direct) psi_set_permissions(output->stream, old.permissions);
    return true;
}

void psi_output_abandon(psi_output *output) {
    if (output->stream) fclose(output->stream);
    output->stream = NULL;
    if (output->draft[0]) psi_remove_file(output->draft);
}

bool psi_output_commit(psi_output *output, ps_error *error) {
    const bool written = !ferror(output->stream);
    const bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    if (written && closed && (!output->draft[0] || psi_replace_file(output->draft, output->path)))
        return true;
    psi_fail_with_errno(output->path, "write", error);
    psi_output_abandon(output);
    return false;
}

bool psi_write_file(const char *path, const void *bytes, size_t size, ps_error *error) {
    psi_output output;
    if (!psi_output_open(&output, path, error)) return false;
    fwrite(bytes, 1, size, output.stream);
    return psi_output_commit(&output, error);
}

bool psi_write_durably(const char *path, const void *bytes, size_t size, ps_error *error) {
    psi_output output;
    if (!psi_output_open(&output, path, error)) return false;
    if (fwrite(bytes, 1, size, output.stream) == size && psi_sync_file(output.stream))
        return psi_output_commit(&output, error);
    psi_fail_with_errno(path, "write", error);
    psi_output_abandon(&output);
    return false;
}

bool psi_make_parents(const char *path, ps_error *error) {
    char parent[PSI_PATH_SIZE];
    for (const char *slash = path + psi_root_length(path); *slash; slash++) {
        if (!psi_is_separator(*slash)) continue;
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        if (!psi_make_folder(parent)) return psi_fail_with_errno(parent, "make the folder", error);
    }
    return true;
}
