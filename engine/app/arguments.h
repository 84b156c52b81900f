/* The command line, as it was typed. Each flag of a command has a member here. */
#ifndef PSI_APP_ARGUMENTS_H
#define PSI_APP_ARGUMENTS_H

#include "base/support.h"
#include "pixelstep/app.h"

#include <stdio.h>

typedef struct psi_command psi_command;

typedef struct {
    const ps_game *game;
    const char *program;
    const psi_command *command;
    bool command_given;
    PSI_ARRAY(const char *) paths;

    const char *output, *junit, *filter, *goal, *instance, *html, *record, *solid, *level, *area;
    const char *start, *player, *report;
    bool help, version, trace, plain, hash, update, check, solids, trails, view, background, alpha;
    bool strict, inspect, fullscreen, mute, tools;
    bool exercises;
    const char *collect, *vary;
    bool first, solve;
    /* Those of the command are -1 when they are not given. */
    int32_t frame, from, last_frame, jobs, seed, seat, scale;
    double seconds, timeout, speed, effort, step;
} psi_arguments;

/* Free `paths.items` either way. */
bool psi_parse_arguments(psi_arguments *arguments, int argc, char **argv, ps_error *error);

void psi_print_help(const psi_arguments *arguments, FILE *stream);

#endif
