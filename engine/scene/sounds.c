#include "scene/sounds.h"

bool psi_take_sound_test(psi_reader *in, psi_test *test) {
    static const char *const states[] = {"plays", "silent", NULL};
    psi_names *names = &in->assets->tested_sounds;
    in->form = "sound NAME plays, or sound NAME is silent";
    const char *name = psi_take(in, "the sound's name");
    const int32_t number = name ? psi_names_add(names, name, in->error) : -1;
    if (number < 0) return false;
    if (number >= PSI_MAX_TESTED_SOUNDS)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT, "a scene's tests are limited to %d sounds",
                        PSI_MAX_TESTED_SOUNDS);
    psi_take_if(in, "is");
    const int32_t state = psi_take_choice(in, states, "test");
    test->relation = state ? PSI_SILENT : PSI_PLAYS;
    test->left.name = test->right.name = -1;
    test->left.value = (psi_value){number, names->list.items[number]};
    const psi_tested_sound use = {test->left.value.text, in->statement->file, in->statement->line};
    return state >= 0 && PSI_PUSH(in->scene->sounds, use, in->error);
}

static bool plays(const ps_world *world, const psi_test *test) {
    const char *name = test->left.value.text;
    const psi_soundtrack *soundtrack = world->soundtrack;
    if (world->state.heard >> (int32_t)test->left.value.number & 1) return true;
    for (size_t i = 0; soundtrack && i < PSI_MAX_LOOPS; i++) {
        const psi_track *loop = &soundtrack->loops[i];
        if (psi_loop_is_on(world, loop) && loop->volume > 0 && strcmp(loop->name, name) == 0)
            return true;
    }
    return soundtrack && soundtrack->music.volume > 0 && strcmp(soundtrack->music.name, name) == 0;
}

bool psi_sound_test_holds(const ps_world *world, const psi_test *test) {
    return plays(world, test) == (test->relation == PSI_PLAYS);
}

void psi_describe_sound_test(const ps_world *world, const psi_test *test, char *text, size_t size) {
    snprintf(text, size, "the sound %.200s %s", test->left.value.text,
             plays(world, test) ? "plays" : "is silent");
}
