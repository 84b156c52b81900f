/* A pack holds an exported game's files, at the end of its program. A file is found by the hash of
 * its path, so a pack tells nothing of the machine that it was made on.
 *
 * It is the files' bytes, each followed by a NUL; then a key, an offset and a size for each path;
 * then the number of paths, the pack's size and a mark. Numbers are 64-bit, little-endian. */
#ifndef PSI_OS_PACK_H
#define PSI_OS_PACK_H

#include "os/files.h"

/* Paths in a pack start with this, and then the name of one of the folders that were packed. */
#define PSI_PACK_ROOT "(game)/"

typedef struct {
    uint64_t key, offset, size;
} psi_pack_entry;

typedef struct {
    PSI_ARRAY(char) bytes;
    PSI_ARRAY(psi_pack_entry) entries;
} psi_pack;

/* Adds bytes under a path, unless it has that path. Bytes that it has already are shared. */
bool psi_pack_add(psi_pack *pack, const char *path, const void *bytes, size_t size,
                  ps_error *error);
/* Hands a file's bytes to `add`. One that cannot be read is passed over, since its own reader will
 * say why, and who named it. */
void psi_offer_file(const char *path,
                    void (*add)(void *context, const char *path, const void *bytes, size_t size),
                    void *context);
bool psi_pack_save(const psi_pack *pack, const char *path, ps_error *error);
void psi_pack_free(psi_pack *pack);

/* Reads the program's own pack, if it has one. This is for the whole process, and only ps_main does
 * it. */
bool psi_mount_pack(ps_error *error);
bool psi_has_pack(void);
/* A file in that pack, with a NUL after it; or NULL. `size` may be NULL. */
const char *psi_packed(const char *path, size_t *size);

#endif
