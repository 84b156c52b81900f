/* libFuzzer's way into one target, which the build names. */
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ps_error error = {0};
    TARGET(bytes, size, &error);
    return 0;
}
