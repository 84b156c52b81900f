/* `new`: copies the starter game. */
#include "app/commands.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, const char *cause, ps_error *error) {
    psi_set_error(error, PS_ERROR_FILE, "%s", cause);
    return psi_fail_at(error, path, 0);
}

static bool copy_file(const char *from, const char *to, ps_error *error) {
    size_t size = 0;
    char *bytes = psi_read_file(from, &size, error);
    const bool ok = bytes && psi_write_file(to, bytes, size, error);
    free(bytes);
    return ok;
}

/* Without `write`, it only checks that nothing is in the way. */
static bool copy(const char *from, const char *to, bool write, ps_error *error) {
    struct stat status;
    DIR *folder = opendir(from);
    const bool taken =
        folder ? stat(to, &status) == 0 && !S_ISDIR(status.st_mode) : lstat(to, &status) == 0;
    bool ok = !taken || refuse(to, "it exists already, so nothing was written", error);
    if (!folder) return ok && (!write || copy_file(from, to, error));
    if (ok && write && mkdir(to, 0777) != 0 && errno != EEXIST)
        ok = refuse(to, strerror(errno), error);
    for (const struct dirent *entry; ok && (entry = readdir(folder)) != NULL;) {
        char source[PSI_PATH_SIZE], target[PSI_PATH_SIZE];
        if (entry->d_name[0] == '.') continue;
        ok = snprintf(source, sizeof source, "%s/%s", from, entry->d_name) < PSI_PATH_SIZE &&
             snprintf(target, sizeof target, "%s/%s", to, entry->d_name) < PSI_PATH_SIZE;
        ok = ok ? copy(source, target, write, error) : refuse(to, strerror(ENAMETOOLONG), error);
    }
    closedir(folder);
    return ok;
}

static void make_parents(const char *path) {
    char parent[PSI_PATH_SIZE];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/')) != NULL;) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0777);
    }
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

/* A program that is not installed has pkg-config files in its build folder. */
static void print_next_steps(const char *folder) {
    char uninstalled[PSI_PATH_SIZE];
    char *base = SDL_GetBasePath();
    snprintf(uninstalled, sizeof uninstalled, "%smeson-uninstalled", base ? base : "");
    SDL_free(base);
    fputs("Your game is ready. To build, test and play it:\n\n  cd ", stdout);
    print_for_shell(folder);
    fputs("\n  meson setup build", stdout);
    if (access(uninstalled, F_OK) == 0) {
        fputs(" --pkg-config-path ", stdout);
        print_for_shell(uninstalled);
    }
    puts("\n  meson test -C build\n  build/game");
}

psi_verdict psi_new_command(const psi_arguments *arguments) {
    char starter[PSI_PATH_SIZE];
    const char *folder = arguments->paths.items[0];
    ps_error error;
    if (!psi_find_resource(arguments->game, "starter", starter))
        return psi_misuse(arguments, "this game has no starter to copy; run 'pixelstep new'");
    if (!*folder) return psi_misuse(arguments, "the folder's name is empty");
    if (!copy(starter, folder, false, &error)) return psi_complain(arguments, &error);
    make_parents(folder);
    if (!copy(starter, folder, true, &error)) return psi_complain(arguments, &error);
    print_next_steps(folder);
    return PSI_PASSED;
}
