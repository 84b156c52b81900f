/* Runs the group of tests that the argument names, or all of them. */
#include "support.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(void);
    } groups[] = {
        {"classic", run_classic_tests}, {"fast-path", run_fast_path_tests},
        {"masks", run_mask_tests},      {"normals", run_normal_tests},
        {"reports", run_report_tests},  {"requests", run_request_tests},
        {"slopes", run_slope_tests},    {"terrain", run_terrain_tests},
        {"crowds", run_crowd_tests},    {"worlds", run_world_tests},
        {"math", run_math_tests},       {"crates", run_crate_tests},
        {"riders", run_rider_tests},    {"shapes", run_shape_tests},
        {"yards", run_yard_tests},      {"memo", run_memo_tests},
    };
    int failures = 0;
    bool found = false;
    for (size_t i = 0; i < COUNT(groups); i++) {
        if (argc > 1 && strcmp(argv[1], groups[i].name) != 0) continue;
        failures += groups[i].run();
        found = true;
    }
    if (!found) fprintf(stderr, "there is no group of tests named %s\n", argv[1]);
    return failures || !found;
}
