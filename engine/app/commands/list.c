/* The commands of a full build, in the order of --help. */
#include "app/command.h"

extern const psi_command psi_run_command, psi_test_command, psi_render_command, psi_solve_command,
    psi_explain_command, psi_learn_command, psi_new_command, psi_export_command, psi_pack_command;
extern const psi_command psi_audit_command, psi_sweep_command;

const psi_command *const psi_commands[] = {
    &psi_play_command,
    &psi_run_command,
    &psi_test_command,
    &psi_render_command,
    &psi_solve_command,
    &psi_audit_command,
    &psi_sweep_command,
    &psi_explain_command,
    &psi_learn_command,
    &psi_new_command,
    &psi_export_command,
    &psi_pack_command,
    NULL,
};
