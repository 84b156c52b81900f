/* The warnings of `--check` about sounds, which need no window and no device. */
#ifndef PSI_APP_COMMANDS_SOUND_CHECK_H
#define PSI_APP_COMMANDS_SOUND_CHECK_H

#include "app/arguments.h"
#include "check/test_run.h"

/* With `--check`, names each sound in the game's list that has no file. */
void psi_check_sound_files(const psi_arguments *arguments);

/* psi_run_test, which with `--check` also names each sound that is asked for and not listed. */
psi_verdict psi_run_test_with_sounds(const ps_game *game, psi_scene *scene,
                                     const psi_test_options *test);

#endif
