#include "os/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

/* Always false. */
static bool set_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: errno = EACCES; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    default: errno = EINVAL; break;
    }
    return false;
}

/* Opens a file or a folder only to ask about it, which gets in no other program's way. */
static HANDLE look_at(const char *path) {
    HANDLE file =
        CreateFileW(psi_widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) set_errno();
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

static uint64_t join(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

psi_file_info psi_file_info_of(const char *path) {
    HANDLE file = look_at(path);
    if (!file) return (psi_file_info){.kind = PSI_NO_FILE};
    BY_HANDLE_FILE_INFORMATION found;
    const bool on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);
    if (!on_disk) return (psi_file_info){.kind = PSI_DEVICE};
    return (psi_file_info){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PSI_FOLDER : PSI_PLAIN_FILE,
        .size = (int64_t)join(found.nFileSizeHigh, found.nFileSizeLow),
        .volume = found.dwVolumeSerialNumber,
        .index = join(found.nFileIndexHigh, found.nFileIndexLow),
        .modified =
            join(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime)};
}

bool psi_name_is_taken(const char *path) {
    return GetFileAttributesW(psi_widen(path).text) != INVALID_FILE_ATTRIBUTES || set_errno();
}

FILE *psi_open_file(const char *path, const char *mode) {
    return _wfopen(psi_widen(path).text, psi_widen(mode).text);
}

bool psi_truncate_file(FILE *stream) {
    return fflush(stream) == 0 && _chsize(_fileno(stream), ftell(stream)) == 0;
}

bool psi_sync_file(FILE *stream) { return fflush(stream) == 0 && _commit(_fileno(stream)) == 0; }

/* A new file takes them from its folder. */
void psi_set_permissions(FILE *stream, uint32_t permissions) { (void)stream, (void)permissions; }

bool psi_replace_file(const char *from, const char *to) {
    return MoveFileExW(psi_widen(from).text, psi_widen(to).text, MOVEFILE_REPLACE_EXISTING) ||
           set_errno();
}

bool psi_remove_file(const char *path) { return _wremove(psi_widen(path).text) == 0; }

bool psi_make_folder(const char *path) {
    return psi_name_is_taken(path) || CreateDirectoryW(psi_widen(path).text, NULL) || set_errno();
}

bool psi_read_folder(const char *path, bool (*take)(void *context, const char *name),
                     void *context) {
    char pattern[PSI_PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%s/*", path);
    WIN32_FIND_DATAW entry;
    HANDLE folder = FindFirstFileW(psi_widen(pattern).text, &entry);
    if (folder == INVALID_HANDLE_VALUE) return set_errno();
    bool ok;
    do {
        char *name = psi_narrow(entry.cFileName);
        ok = name && take(context, name);
        free(name);
    } while (ok && FindNextFileW(folder, &entry));
    FindClose(folder);
    return ok;
}

bool psi_is_separator(char letter) { return letter == '/' || letter == '\\'; }

size_t psi_root_length(const char *path) {
    const bool drive = (path[0] | 32) >= 'a' && (path[0] | 32) <= 'z' && path[1] == ':';
    return drive && psi_is_separator(path[2]) ? 3 : psi_is_separator(*path);
}

char *psi_real_path(const char *path) {
    psi_wide wide;
    HANDLE file = look_at(path);
    if (!file) return NULL;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, PSI_PATH_SIZE, 0);
    if (!length) set_errno();
    CloseHandle(file);
    if (!length || length >= PSI_PATH_SIZE) return NULL;
    /* It starts with a mark that turns off the handling of forward slashes and of "..". */
    const bool network = wcsncmp(wide.text, L"\\\\?\\UNC\\", 8) == 0;
    if (network) wide.text[6] = L'\\';
    char *real = psi_narrow(wide.text + (network ? 6 : 4));
    for (char *at = real; at && (at = strchr(at, '\\')) != NULL;) *at = '/';
    return real;
}

/* A game that opens no console of its own still prints to the one that it was started from. */
static void attach_console(void) {
    const bool lacks[] = {_fileno(stdout) < 0 || _get_osfhandle(_fileno(stdout)) <= 0,
                          _fileno(stderr) < 0 || _get_osfhandle(_fileno(stderr)) <= 0};
    if (!lacks[0] && !lacks[1]) return;
    const char *device = AttachConsole(ATTACH_PARENT_PROCESS) ? "CONOUT$" : "NUL";
    if (lacks[0]) freopen(device, "w", stdout);
    if (lacks[1]) freopen(device, "w", stderr);
}

/* They last as long as the program. */
static void take_wide_arguments(int argc, char ***argv) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **narrow =
        wide && count == argc ? psi_alloc((size_t)count + 1, sizeof *narrow, NULL) : NULL;
    bool ok = narrow != NULL;
    for (int i = 0; ok && i < count; i++) ok = (narrow[i] = psi_narrow(wide[i])) != NULL;
    if (ok) *argv = narrow;
    LocalFree(wide);
}

static bool same_arguments(int argc, char **argv) {
    bool same = argc == __argc && __argv;
    for (int i = 1; same && i < argc; i++) same = strcmp(argv[i], __argv[i]) == 0;
    return same;
}

void psi_start_program(int argc, char ***argv) {
    attach_console();
    SetConsoleOutputCP(CP_UTF8);
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < PSI_COUNT(streams); i++)
        if (!_isatty(_fileno(streams[i]))) _setmode(_fileno(streams[i]), _O_BINARY);
    /* The C library's are in the system's code page. Any others came from SDL or the game, as
     * UTF-8. */
    if (same_arguments(argc, *argv)) take_wide_arguments(argc, argv);
}

FILE *psi_open_program(void) {
    psi_wide path;
    return GetModuleFileNameW(NULL, path.text, PSI_PATH_SIZE) ? _wfopen(path.text, L"rb") : NULL;
}

long psi_process_id(void) { return (long)GetCurrentProcessId(); }

int32_t psi_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

/* Only one that understands the codes with which a line of progress is rewritten. */
bool psi_stderr_is_terminal(void) {
    DWORD mode = 0;
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

double psi_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

void psi_without_interruption(void (*work)(void *context), void *context) {
    SetConsoleCtrlHandler(NULL, TRUE);
    work(context);
    SetConsoleCtrlHandler(NULL, FALSE);
}
