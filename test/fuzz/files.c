#include "fuzz/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} served;

void fuzz_serve(const char *path, const uint8_t *bytes, size_t size) {
    served.path = path;
    served.bytes = bytes;
    served.size = size;
}

void fuzz_withdraw(void) { served.path = NULL; }

static bool is_fixture(const char *path) {
    char *real = realpath(path, NULL), *tests = realpath(TEST_DIR, NULL);
    const bool inside = real && tests && strncmp(real, tests, strlen(tests)) == 0;
    free(real);
    free(tests);
    return inside;
}

/* The linker sends every fopen here. */
FILE *real_open(const char *path, const char *mode) __asm__("__real_fopen64");
FILE *wrapped_open(const char *path, const char *mode) __asm__("__wrap_fopen64");

FILE *wrapped_open(const char *path, const char *mode) {
    if (served.path && strcmp(path, served.path) == 0)
        return fmemopen((void *)served.bytes, served.size, "rb");
    if (!served.path || (*mode == 'r' && is_fixture(path))) return real_open(path, mode);
    errno = ENOENT;
    return NULL;
}
