/* libFuzzer's way into one target, which the build names. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ps_error error = {0};
    TARGET(bytes, size, &error);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    uint64_t random = seed;
    return seed % 3 ? fuzz_mutate(bytes, size, room, &random) : LLVMFuzzerMutate(bytes, size, room);
}
