/* An argument picks tests by name, with * and ? as in a shell. */
#include "easel.h"

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return test_text() + test_fonts() + test_effects() + test_particles() != 0;
}
