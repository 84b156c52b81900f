/* The file that carries scenes to a build with no level readers: whole numbers as eight bytes, low
 * one first, and doubles by their bits. Only these two programs use it, so it has no version. */
#ifndef TEST_HASHES_STREAM_H
#define TEST_HASHES_STREAM_H

#include "scene/scene.h"

#include <stdlib.h>

static inline void need(bool ok, const char *cause) {
    if (ok) return;
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

typedef union {
    double number;
    int64_t bits;
} number_bits;

#endif
