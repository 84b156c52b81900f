/* What the fuzzers call. Each target gives some bytes to one reader, uses what it read, and says
 * whether the reader took them. Paths in the bytes lead to the fixtures and nowhere else. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "pixelstep/base.h"

typedef bool fuzz_target(const uint8_t *bytes, size_t size, ps_error *error);

fuzz_target fuzz_scene, fuzz_trace, fuzz_tiled, fuzz_ldtk, fuzz_world, fuzz_aseprite;

#endif
