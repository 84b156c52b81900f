/* Runs the group of tests that the argument names, or all of them. */
#include "support.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *only = argc > 1 ? argv[1] : NULL;
    int failures = 0, groups = 0;
    if (!only || !strcmp(only, "lone-balls")) groups++, failures += run_lone_ball_tests();
    if (!only || !strcmp(only, "piles")) groups++, failures += run_pile_tests();
    if (!only || !strcmp(only, "runners")) groups++, failures += run_runner_tests();
    if (!only || !strcmp(only, "sleep")) groups++, failures += run_sleep_tests();
    if (!groups) fprintf(stderr, "there is no group of tests named %s\n", only);
    return failures || !groups;
}
