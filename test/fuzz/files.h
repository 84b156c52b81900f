/* Stands between the readers and the disk, so that a mutated path cannot leave the fixtures. */
#ifndef FUZZ_FILES_H
#define FUZZ_FILES_H

#include "pixelstep/base.h"

#define FUZZ_SCENES TEST_DIR "/scenes/levels/"
#define FUZZ_MAPS FUZZ_SCENES "maps/"

/* Until fuzz_withdraw, these bytes are the file at `path`, and only the tests' files exist. */
void fuzz_serve(const char *path, const uint8_t *bytes, size_t size);
void fuzz_withdraw(void);

#endif
