#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

psi_file_info psi_file_info_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (psi_file_info){.kind = PSI_NO_FILE};
    return (psi_file_info){.kind = S_ISREG(status.st_mode)   ? PSI_PLAIN_FILE
                                   : S_ISDIR(status.st_mode) ? PSI_FOLDER
                                                             : PSI_DEVICE,
                           .size = status.st_size,
                           .volume = (uint64_t)status.st_dev,
                           .index = status.st_ino,
                           .modified = (uint64_t)status.st_mtim.tv_sec * 1000000000 +
                                       (uint64_t)status.st_mtim.tv_nsec,
                           .permissions = status.st_mode & 0777};
}

bool psi_name_is_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

FILE *psi_open_file(const char *path, const char *mode) { return fopen(path, mode); }

bool psi_truncate_file(FILE *stream) {
    return fflush(stream) == 0 && ftruncate(fileno(stream), ftell(stream)) == 0;
}

bool psi_sync_file(FILE *stream) { return fflush(stream) == 0 && fsync(fileno(stream)) == 0; }

void psi_set_permissions(FILE *stream, uint32_t permissions) {
    fchmod(fileno(stream), (mode_t)permissions);
}

bool psi_replace_file(const char *from, const char *to) { return rename(from, to) == 0; }

bool psi_remove_file(const char *path) { return remove(path) == 0; }

bool psi_make_folder(const char *path) { return mkdir(path, 0777) == 0 || errno == EEXIST; }

bool psi_read_folder(const char *path, bool (*take)(void *context, const char *name),
                     void *context) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder)) != NULL;)
        ok = take(context, entry->d_name);
    closedir(folder);
    return ok;
}

bool psi_is_separator(char letter) { return letter == '/'; }

size_t psi_root_length(const char *path) { return *path == '/'; }

char *psi_real_path(const char *path) { return realpath(path, NULL); }

void psi_start_program(int argc, char ***argv) {
    (void)argc, (void)argv;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* An exported page puts the game's pack at this path. */
FILE *psi_open_program(void) { return fopen("/proc/self/exe", "rb"); }

long psi_process_id(void) { return (long)getpid(); }

int32_t psi_core_count(void) { return (int32_t)sysconf(_SC_NPROCESSORS_ONLN); }

bool psi_stderr_is_terminal(void) { return isatty(STDERR_FILENO); }

double psi_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void psi_without_interruption(void (*work)(void *context), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    work(context);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
