#include "app/commands/sound_check.h"
#include "app/devices/sound.h"
#include "app/load.h"

void psi_check_sound_files(const psi_arguments *arguments) {
    const ps_game *game = arguments->game;
    for (const ps_named_file *it = game->sounds; arguments->check && it && it->name; it++) {
        char path[PSI_PATH_SIZE];
        if (!it->file || !*it->file)
            psi_say(stderr, arguments->program, 0, "warning: the sound '%s' names no file",
                    it->name);
        else if (!psi_find_resource(game, it->file, path))
            psi_say(stderr, path, 0, "warning: the file of the sound '%s' is missing", it->name);
    }
}

typedef struct {
    const ps_game *game;
    const char *path;
    FILE *messages;
    psi_names heard;
} listener;

static void hear(void *context, const ps_audio_request *request) {
    listener *it = context;
    ps_error error;
    if (!request->name || psi_names_find(&it->heard, request->name) >= 0) return;
    psi_names_add(&it->heard, request->name, NULL);
    if (!psi_sound_named(it->game, request->name, &error))
        psi_say(it->messages, it->path, 0, "warning: frame %lld: %s", (long long)request->frame,
                error.cause);
}

/* A request is heard only if the game lists the sound and has its file. */
static psi_verdict check_tested_sounds(const ps_game *game, const psi_scene *scene,
                                       FILE *messages) {
    psi_verdict verdict = PSI_PASSED;
    for (size_t i = 0; i < scene->sounds.count; i++) {
        const psi_tested_sound *it = &scene->sounds.items[i];
        char path[PSI_PATH_SIZE];
        ps_error error;
        const ps_named_file *sound = psi_sound_named(game, it->name, &error);
        if (!sound) {
            psi_print_message(messages, it->file, it->line, error.cause);
            return PSI_BAD_INPUT;
        }
        if (sound->file && *sound->file && psi_find_resource(game, sound->file, path)) continue;
        psi_say(messages, it->file, it->line, "the file of the sound '%s' is missing", it->name);
        verdict = PSI_FAILED;
    }
    return verdict;
}

psi_verdict psi_run_test_with_sounds(const ps_game *game, psi_scene *scene,
                                     const psi_test_options *test) {
    const psi_verdict sounds = check_tested_sounds(game, scene, test->messages);
    if (sounds == PSI_BAD_INPUT) return sounds;
    listener it = {game, scene->path, .messages = test->messages};
    scene->audio = test->self_check ? hear : NULL;
    scene->sound_context = &it;
    const psi_verdict verdict = psi_run_test(scene, test);
    scene->audio = NULL;
    scene->sound_context = NULL;
    psi_names_free(&it.heard);
    return verdict ? verdict : sounds;
}
