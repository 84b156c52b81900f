#include "os/pack.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PACK_BYTES = 1 << 30 };
#define MARK UINT64_C(0x316b636170737870) /* "pxspack1" */

typedef struct {
    uint64_t count, size, mark;
} trailer;

/* It is set once, before any world is made, and then only read. */
static psi_pack mounted;

static const psi_pack_entry *find(const psi_pack *pack, const char *path) {
    const uint64_t key = psi_mix_text(0, path);
    for (size_t i = 0; i < pack->entries.count; i++)
        if (pack->entries.items[i].key == key) return &pack->entries.items[i];
    return NULL;
}

bool psi_pack_add(psi_pack *pack, const char *path, const void *bytes, size_t size,
                  ps_error *error) {
    if (find(pack, path)) return true;
    psi_pack_entry entry = {psi_mix_text(0, path), pack->bytes.count, size};
    for (size_t i = 0; i < pack->entries.count; i++) {
        const psi_pack_entry old = pack->entries.items[i];
        if (old.size != size || memcmp(pack->bytes.items + old.offset, bytes, size) != 0) continue;
        entry.offset = old.offset;
        return PSI_PUSH(pack->entries, entry, error);
    }
    if (pack->bytes.count + size > MAX_PACK_BYTES / 2)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "an export is limited to %d MiB of files",
                        MAX_PACK_BYTES >> 21);
    if (!PSI_RESERVE(pack->bytes, pack->bytes.count + size + 1, error)) return false;
    memcpy(pack->bytes.items + entry.offset, bytes, size);
    pack->bytes.items[entry.offset + size] = '\0';
    pack->bytes.count += size + 1;
    return PSI_PUSH(pack->entries, entry, error);
}

void psi_offer_file(const char *path,
                    void (*add)(void *context, const char *path, const void *bytes, size_t size),
                    void *context) {
    size_t size = 0;
    char *bytes = psi_read_file(path, &size, NULL);
    if (bytes) add(context, path, bytes, size);
    free(bytes);
}

bool psi_pack_save(const psi_pack *pack, const char *path, ps_error *error) {
    const size_t index = pack->entries.count * sizeof(psi_pack_entry);
    const trailer end = {pack->entries.count, pack->bytes.count + index + sizeof end, MARK};
    psi_output output;
    if (!psi_output_open(&output, path, error)) return false;
    fwrite(pack->bytes.items, 1, pack->bytes.count, output.stream);
    fwrite(pack->entries.items, 1, index, output.stream);
    fwrite(&end, sizeof end, 1, output.stream);
    return psi_output_commit(&output, error);
}

void psi_pack_free(psi_pack *pack) {
    free(pack->bytes.items);
    free(pack->entries.items);
    *pack = (psi_pack){0};
}

static bool read_pack(psi_pack *pack, FILE *stream, trailer end) {
    if (end.size > MAX_PACK_BYTES || end.size < sizeof end ||
        end.count > (end.size - sizeof end) / sizeof(psi_pack_entry))
        return false;
    const size_t count = (size_t)end.count,
                 size = (size_t)end.size - sizeof end - count * sizeof(psi_pack_entry);
    if (!count || !size || fseek(stream, -(long)end.size, SEEK_END) != 0 ||
        !PSI_RESERVE(pack->bytes, size, NULL) || !PSI_RESERVE(pack->entries, count, NULL) ||
        fread(pack->bytes.items, 1, size, stream) != size ||
        fread(pack->entries.items, sizeof(psi_pack_entry), count, stream) != count)
        return false;
    for (const psi_pack_entry *it = pack->entries.items; it < pack->entries.items + count; it++)
        if (it->offset >= size || it->size >= size - it->offset ||
            pack->bytes.items[it->offset + it->size])
            return false;
    pack->entries.count = count;
    return true;
}

bool psi_mount_pack(ps_error *error) {
    FILE *stream = psi_has_pack() ? NULL : psi_open_program();
    if (!stream) return true;
    trailer end;
    const bool has_one = fseek(stream, -(long)sizeof end, SEEK_END) == 0 &&
                         fread(&end, sizeof end, 1, stream) == 1 && end.mark == MARK;
    const bool ok = !has_one || read_pack(&mounted, stream, end);
    fclose(stream);
    if (!ok) psi_pack_free(&mounted);
    return ok || PSI_FAIL(error, PS_ERROR_FILE, "the game's files are damaged; download it again");
}

bool psi_has_pack(void) { return mounted.entries.count > 0; }

const char *psi_packed(const char *path, size_t *size) {
    const psi_pack_entry *entry = find(&mounted, path);
    if (entry && size) *size = (size_t)entry->size;
    return entry ? mounted.bytes.items + entry->offset : NULL;
}
