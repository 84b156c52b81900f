#include "app/command.h"
#include "os/pack.h"

#include <errno.h>
#include <stdlib.h>

static psi_verdict obey(const psi_arguments *arguments) {
    const ps_game *game = arguments->game;
    if (arguments->help)
        psi_print_help(arguments, stdout);
    else if (arguments->version && game->version)
        printf("%s %s (pixelstep " PS_VERSION ")\n", game->name ? game->name : arguments->program,
               game->version);
    else if (arguments->version)
        puts("pixelstep " PS_VERSION);
    else
        return arguments->command->run(arguments);
    return PSI_PASSED;
}

int ps_main(int argc, char **argv, const ps_game *game) {
    psi_start_program(argc, &argv);
    const char *program = argc > 0 ? argv[0] : "pixelstep";
    psi_arguments arguments = {.game = game, .program = psi_file_name(program)};
    ps_error error;
    psi_verdict verdict = !psi_mount_pack(&error) ? psi_report_error(&arguments, &error)
                          : psi_parse_arguments(&arguments, argc, argv, &error)
                              ? obey(&arguments)
                              : psi_misuse(&arguments, "%s (see --help)", error.cause);
    /* An earlier failure's reason is long gone from errno, so one more write asks for it again. */
    if (ferror(stdout)) putchar('\n');
    if (fflush(stdout) != 0 || ferror(stdout))
        verdict = psi_misuse(&arguments, "cannot write to standard output: %s", strerror(errno));
    free(arguments.paths.items);
    return (int)verdict;
}
