/* Runs the group of tests that the argument names, or all of them. */
#include "twins.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *only = argc > 1 ? argv[1] : NULL;
    int failures = 0, groups = 0;
    if (!only || !strcmp(only, "contacts")) groups++, failures += run_contact_tests();
    if (!only || !strcmp(only, "nearest")) groups++, failures += run_nearest_tests();
    if (!only || !strcmp(only, "neighbours")) groups++, failures += run_neighbour_tests();
    if (!only || !strcmp(only, "rays")) groups++, failures += run_ray_tests();
    if (!only || !strcmp(only, "steady")) groups++, failures += run_steady_tests();
    if (!only || !strcmp(only, "transforms")) groups++, failures += run_transform_tests();
    if (!groups) fprintf(stderr, "there is no group of tests named %s\n", only);
    return failures || !groups;
}
