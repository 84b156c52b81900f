/* `export`: hands over to export/main.py, which drives the compilers. Python comes with meson. */
#include "app/command.h"
#include "app/commands/installation.h"
#include "base/text.h"
#include "os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SCRIPT "export/main.py"

enum { MOST_WORDS = 16 };

typedef struct {
    char *items[MOST_WORDS + 1];
    size_t count;
    bool failed;
} words;

/* A value is joined to its flag, so that none can pass for a flag itself. NULL adds nothing. */
static void add(words *to, const char *flag, const char *value) {
    psi_text text = {0};
    if (!value) return;
    psi_text_add(&text, "%s%s", flag, value);
    to->failed |= !(to->items[to->count++] = psi_text_finish(&text, NULL));
}

static psi_verdict export_command(const psi_arguments *arguments) {
    static const char *const targets[] = {"web", "windows", "linux", NULL};
    char script[PSI_PATH_SIZE], packages[PSI_PATH_SIZE];
    ps_error error;
    const int32_t target = psi_choose(targets, arguments->paths.items[0], "target", &error);
    if (target < 0)
        return psi_misuse(arguments, "%s (write export web, windows or linux)", error.cause);
    if (!arguments->output) return psi_misuse(arguments, "say where the game goes, with -o DIR");
    if (!psi_find_resource(arguments->game, SCRIPT, script))
        return psi_misuse(arguments, "run 'pixelstep export' in this game's folder");
    psi_package_folder(packages);
    char *program = psi_real_path("/proc/self/exe");
    words command = {.count = 0};
    add(&command, "", "python3");
    add(&command, "", "-B");
    add(&command, "", script);
    add(&command, "--target=", targets[target]);
    add(&command, "--project=", arguments->paths.count > 1 ? arguments->paths.items[1] : ".");
    add(&command, "--output=", arguments->output);
    add(&command, "--program=", program);
    add(&command, "--packages=", packages);
    add(&command, "--solid=", arguments->solid);
    add(&command, "--level=", arguments->level);
    add(&command, "--start=", arguments->start);
    add(&command, "--player=", arguments->player);
    add(&command, "--alpha", arguments->alpha ? "" : NULL);
    add(&command, "--tools", arguments->tools ? "" : NULL);
    if (program && !command.failed) psi_become(command.items);
    const psi_verdict verdict =
        program ? psi_misuse(arguments, "export needs python3, which cannot be run: %s",
                             strerror(errno))
                : psi_misuse(arguments, "export runs on Linux; on Windows, use WSL for it");
    for (size_t i = 0; i < command.count; i++) free(command.items[i]);
    free(program);
    return verdict;
}

static const psi_flag flags[] = {
    {"--output", "DIR", "where the game goes, with DIR.zip beside it; also -o",
     PSI_TAKES_WORD(output)},
    {"--tools", "", "keep the inspector, rewinding and slow motion, for play-testers",
     PSI_SETS(tools)},
    PSI_MAP_FLAGS,
    PSI_ADDED_PLAYER_FLAGS,
    {0},
};

const psi_command psi_export_command = {
    .name = "export",
    .usage = "TARGET [PROJECT]",
    .summary = "build a game, a map or a scene for players: web, windows or linux",
    .least_paths = 1,
    .most_paths = 2,
    .needs = SCRIPT,
    .flags = flags,
    .run = export_command,
};
