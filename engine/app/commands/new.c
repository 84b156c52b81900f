/* `new`: copies the starter game, or the exercises. */
#include "app/command.h"
#include "app/commands/installation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(const char *path, const char *cause, ps_error *error) {
    psi_set_error(error, PS_ERROR_FILE, "%s", cause);
    return psi_fail_at(error, path, 0);
}

/* Other hidden entries are left by editors and archivers. */
static bool keep_name(void *names, const char *name) {
    const bool wanted = *name != '.' || !strcmp(name, ".github") || !strcmp(name, ".gitignore");
    return !wanted || psi_keep_path(names, name, NULL);
}

static bool join(const char *folder, const char *name, char path[PSI_PATH_SIZE], ps_error *error) {
    return snprintf(path, PSI_PATH_SIZE, "%s%s", folder, name) < PSI_PATH_SIZE ||
           refuse(folder, strerror(ENAMETOOLONG), error);
}

/* Adds the files at `name` below `root`, each as "/scenes/a.scene". */
static bool list_files(const char *root, const char *name, psi_paths *files, ps_error *error) {
    if (strcmp(name, "/page") == 0) return true; /* the exercises' part of the course's page */
    char path[PSI_PATH_SIZE];
    if (!join(root, name, path, error)) return false;
    if (psi_file_info_of(path).kind != PSI_FOLDER) return psi_keep_path(files, name, error);
    psi_paths names = {0};
    bool ok = psi_read_folder(path, keep_name, &names) || psi_fail_with_errno(path, "open", error);
    for (size_t i = 0; ok && i < names.count; i++) {
        snprintf(path, sizeof path, "%s/%s", name, names.items[i]);
        ok = list_files(root, path, files, error);
    }
    psi_paths_free(&names);
    return ok;
}

static bool is_clear(const char *folder, const char *name, ps_error *error) {
    char path[PSI_PATH_SIZE];

    if (!join(folder, name, path, error)) return false;
    if (psi_name_is_taken(path))
        return refuse(path, "it exists already, so nothing was written", error);
    return errno == ENOENT || refuse(path, strerror(errno), error);
}

static bool copy_file(const char *starter, const char *folder, const char *name, ps_error *error) {
    char from[PSI_PATH_SIZE], to[PSI_PATH_SIZE];
    if (!join(starter, name, from, error) || !join(folder, name, to, error)) return false;
    size_t size = 0;
    char *bytes = psi_read_file(from, &size, error);
    const bool ok = bytes && psi_make_parents(to, error) && psi_write_file(to, bytes, size, error);
    free(bytes);
    return ok;
}

/* All of the files or none, since half a game would be in the way of the next try. */
static bool copy_starter(const char *starter, const char *folder, ps_error *error) {
    psi_paths files = {0};
    bool ok = list_files(starter, "", &files, error);
    for (size_t i = 0; ok && i < files.count; i++) ok = is_clear(folder, files.items[i], error);
    size_t written = 0;
    while (ok && written < files.count) {
        ok = copy_file(starter, folder, files.items[written], error);
        written += ok;
    }
    for (size_t i = 0; !ok && i < written; i++) {
        char path[PSI_PATH_SIZE];
        if (join(folder, files.items[i], path, NULL)) psi_remove_file(path);
    }
    psi_paths_free(&files);
    return ok;
}

static void print_for_shell(const char *word) {
    const bool plain =
        !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-")];
    if (*word == '-') fputs("./", stdout);
    if (!plain) putchar('\'');
    for (; *word; word++) {
        if (*word == '\'') fputs("'\\'", stdout);
        putchar(*word);
    }
    if (!plain) putchar('\'');
}

typedef struct {
    const char *resource, *ready, *commands;
} project;

static const project game = {"starter", "Your game is ready. To build, test and play it:",
                             "meson test -C build\n  build/game"};
static const project exercises = {
    "exercises", "The exercises are ready. TASKS.md says what to write. To mark the first:",
    "meson test -C build -v 1"};

static void print_next_steps(const project *made, const char *folder) {
    char packages[PSI_PATH_SIZE];
    psi_package_folder(packages);
    printf("%s\n\n  cd ", made->ready);
    print_for_shell(folder);
    fputs("\n  meson setup build --pkg-config-path ", stdout);
    print_for_shell(packages);
    printf("\n  %s\n", made->commands);
}

static psi_verdict new_command(const psi_arguments *arguments) {
    char starter[PSI_PATH_SIZE];
    const char *folder = arguments->paths.items[0];
    ps_error error;
    const project *made = arguments->exercises ? &exercises : &game;
    if (!psi_find_resource(arguments->game, made->resource, starter))
        return psi_misuse(arguments, "this game has no %s to copy; run 'pixelstep new'",
                          made->resource);
    if (!copy_starter(starter, folder, &error)) return psi_report_error(arguments, &error);
    print_next_steps(made, folder);
    return PSI_PASSED;
}

static const psi_flag flags[] = {
    {"--exercises", "", "write the course's exercises in C, and no game", PSI_SETS(exercises)},
    {0},
};

const psi_command psi_new_command = {
    .name = "new",
    .usage = "DIR",
    .summary = "start a game of your own",
    .least_paths = 1,
    .most_paths = 1,
    .needs = "starter",
    .flags = flags,
    .run = new_command,
};
