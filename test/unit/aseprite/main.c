#include "support.h"

#include <unistd.h>

int main(void) {
    return chdir(SCRATCH) != 0 || test_pixels() + test_animation() + test_errors() != 0;
}
