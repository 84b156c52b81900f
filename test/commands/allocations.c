/* Fails each allocation in turn while a scene is read, run, traced, compared and checked. Every
 * failure must come back as a message, with nothing leaked. It runs in a copy of the fixtures. */
#include "app/load.h"
#include "check/test_run.h"
#include "unit/world/allocator.h"

#include <stdlib.h>

static const char SCENE[] =
    "include v1-shared.setup\n"
    "tiles 4\n.ab#\n####\nend\n"
    "solid polygon 0 0 3 0 0 3\n"
    "saved n 1\nsaved t \"a\"\nsaved t \"b\"\nat 0 expect saved t == \"b\"\n"
    "solid image v1-block.png 12 0\n"
    "spawn body a x=4 y=-4 mask=wedge xscale=2 gravity=1\n"
    "spawn block b x=-40\n"
    "at 1 set a.angle 90\n"
    "at 1 carve ellipse 0 4 4 4\n"
    "at 2 destroy b\n"
    "during 0..3 expect a exists\n"
    "label 0 0 A caption\n";

/* The engine frees what realpath allocates, so that has to be counted too. */
char *real_realpath(const char *path, char *result) __asm__("__real_realpath");
char *counted_realpath(const char *path, char *result) __asm__("__wrap_realpath");

char *counted_realpath(const char *path, char *result) {
    char *found = real_realpath(path, result);
    allocator.blocks += found && !result;
    return found;
}

typedef struct {
    const char *name, *extra;
    psi_test_options trial;
    psi_verdict verdict;
} attempt;

static psi_verdict try_once(const attempt *it, FILE *messages) {
    const ps_game game = {.name = "none"};
    const ps_level_options options = ps_default_level_options();
    psi_test_options trial = it->trial;
    trial.messages = messages;
    psi_scene scene;
    const bool opened = psi_open_scene(&scene, &game, "trial.scene", NULL, &options);
    if (!opened) psi_print_error(messages, &scene.error);
    const psi_verdict verdict = opened ? psi_run_test(&scene, &trial) : PSI_BAD_INPUT;
    psi_close_scene(&scene);
    return verdict;
}

/* A cache may do without its memory, and the run then ends as it would have. */
static bool survives(const attempt *it, int64_t fail_at, bool for_good) {
    char said[4096] = "";
    FILE *messages = fmemopen(said, sizeof said - 1, "w");
    if (!messages) return false;
    allocator = (test_allocator){.fail_at = fail_at, .for_good = for_good};
    const psi_verdict verdict = try_once(it, messages);
    fclose(messages);
    const bool told = fail_at && verdict == PSI_BAD_INPUT && strstr(said, "out of memory");
    if ((told || verdict == it->verdict) && !allocator.blocks) return true;
    printf("%s, failing allocation %lld: status %d, %lld blocks leaked, and it said: %s\n",
           it->name, (long long)fail_at, (int)verdict, (long long)allocator.blocks, said);
    return false;
}

static bool survives_all(const attempt *it) {
    FILE *file = fopen("trial.scene", "w");
    if (!file) return false;
    fprintf(file, "%s%s", SCENE, it->extra);
    if (fclose(file) != 0 || !survives(it, 0, false)) return false;
    const int64_t count = allocator.calls;
    bool ok = true;
    for (int64_t i = 1; ok && i <= count; i++)
        ok = survives(it, i, false) && (i % 8 || survives(it, i, true));
    printf("%s: %lld allocations\n", it->name, (long long)count);
    return ok;
}

int main(void) {
    const attempt attempts[] = {
        {"update and check", "", {.update = true, .self_check = true}, PSI_PASSED},
        {"mismatch", "at 2 set a.vx 3\n", {.golden = true}, PSI_FAILED},
    };
    for (size_t i = 0; i < PSI_COUNT(attempts); i++)
        if (!survives_all(&attempts[i])) return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
