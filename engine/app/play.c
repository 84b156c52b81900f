#include "app/commands.h"
psi_verdict psi_play_command(const psi_arguments *a) {
    return psi_misuse(a, "there is no window yet");
}
psi_verdict psi_learn_command(const psi_arguments *a) {
    return psi_misuse(a, "there is no window yet");
}
