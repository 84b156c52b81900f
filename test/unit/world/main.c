/* An argument picks tests by name, with * and ? as in a shell. */
#include "support.h"

int main(int argc, char **argv) {
    static int (*const groups[])(void) = {test_assets,
                                          test_instances,
                                          test_events,
                                          test_inheritance,
                                          test_alarms,
                                          test_collisions,
                                          test_crowded_collisions,
                                          test_rooms,
                                          test_input,
                                          test_numbers,
                                          test_masks,
                                          test_queries,
                                          test_random_queries,
                                          test_drawing,
                                          test_camera,
                                          test_pause,
                                          test_snapshots,
                                          test_chaos,
                                          test_memory};
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    int failures = 0;
    for (size_t i = 0; i < PSI_COUNT(groups); i++) failures += groups[i]();
    return failures != 0;
}
