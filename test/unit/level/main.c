/* An argument picks tests by name, with * and ? as in a shell. */
#include "support.h"

#include <dirent.h>
#include <unistd.h>

static bool link_fixture(const char *name) {
    char path[PSI_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    return symlink(path, name) == 0;
}

static bool remove_file(const char *name) { return remove(name) == 0; }

static bool for_each_in(const char *path, bool (*act)(const char *name)) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    bool ok = true;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        ok &= entry->d_name[0] == '.' || act(entry->d_name);
    closedir(folder);
    return ok;
}

int main(int argc, char **argv) {
    static int (*const groups[])(void) = {test_art,         test_solids,  test_spawns,  test_ldtk,
                                          test_errors,      test_saving,  test_limits,  test_memory,
                                          test_reported,    test_guesses, test_classes, test_tiles,
                                          test_tile_changes};
    char folder[] = SCRATCH "/scratch-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0 || !for_each_in(FIXTURES, link_fixture)) return 1;
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    int failures = 0;
    for (size_t i = 0; i < PSI_COUNT(groups); i++) failures += groups[i]();
    return !for_each_in(folder, remove_file) || remove(folder) != 0 || failures;
}
