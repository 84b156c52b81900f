/* Gives each seed to its fuzz target, whole and then cut short and altered in many places. A seed
 * that is refused whole has gone stale, and would leave the fuzzer at the reader's front door. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"
#include "os/files.h"

#include <stdlib.h>
#include <string.h>

enum { DAMAGES = 24, ROOM = 8192 };

static fuzz_target *target_for(const char *path) {
    if (psi_has_extension(path, ".scene")) return fuzz_scene;
    if (psi_has_extension(path, ".golden")) return fuzz_trace;
    if (psi_has_extension(path, ".aseprite")) return fuzz_aseprite;
    if (psi_has_extension(path, ".world") || psi_has_extension(path, ".memory")) return fuzz_world;
    return strstr(strrchr(path, '.'), ".ldtk") ? fuzz_ldtk : fuzz_tiled;
}

static bool replay(const char *path, ps_error *error) {
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)psi_read_file(path, &size, error);
    fuzz_target *target = target_for(path);
    const bool taken = bytes && size && target(bytes, size, error);
    uint64_t random = size;
    for (int32_t i = 0; taken && i < DAMAGES && size <= ROOM; i++) {
        static uint8_t copy[ROOM];
        memcpy(copy, bytes, size);
        const size_t length =
            i % 4 ? fuzz_mutate(copy, size, ROOM, &random) : psi_next_random(&random) % size;
        target(copy, length, &(ps_error){0});
    }
    free(bytes);
    return taken;
}

int main(int count, char **paths) {
    int failures = count < 2;
    for (int i = 1; i < count; i++) {
        ps_error error = {0};
        if (replay(paths[i], &error)) continue;
        fprintf(stderr, "%s: refused: %s:%d: %s\n", paths[i], error.file, error.line, error.cause);
        failures++;
    }
    return failures != 0;
}
