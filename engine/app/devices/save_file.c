#include "app/devices/save_file.h"
#include "app/devices/screen.h"
#include "app/load.h"
#include "base/number.h"
#include "os/messages.h"
#include "os/pack.h"
#include "scene/hints.h"
#include "scene/saved.h"

#include <SDL.h>
#include <errno.h>

/* To a scene these two are comments, so it can include a save. */
#define HEADER "# pixelstep save "
#define FOOTER "# end"
enum { VERSION = 1 };

typedef enum { READABLE, DAMAGED, UNTOUCHABLE } condition;

/* The next line, without the spaces around it; NULL after the last. */
static char *take_line(char **rest) {
    if (!**rest) return NULL;
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) end--;
    *end = '\0';
    return (char *)psi_skip_spaces(line);
}

static bool read_value(psi_words *words, const char *line, psi_saved **values, ps_error *error) {
    if (strlen(line) > PSI_MAX_SAVED_LINE)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "the line is too long");
    if (!psi_split(words, line, error)) return false;
    if (!words->list.count) return true;
    if (words->unclosed || !psi_same_word(words->list.items[words->next++], "saved"))
        return PSI_FAIL(error, PS_ERROR_INPUT, "the line is not 'saved NAME VALUE'");
    return psi_take_saved_line(words, values, error) &&
           (words->next == words->list.count ||
            PSI_FAIL(error, PS_ERROR_INPUT, "the line goes on after its value"));
}

static bool read_values(char *rest, int32_t *number, psi_saved **values, ps_error *error) {
    psi_words words = {0};
    bool ok = true, ended = false;
    for (const char *line; ok && (line = take_line(&rest)) != NULL;) {
        ++*number;
        if (*line) ended = strcmp(line, FOOTER) == 0;
        ok = read_value(&words, line, values, error);
    }
    psi_words_free(&words);
    return ok &&
           (ended || PSI_FAIL(error, PS_ERROR_INPUT, "it is cut short, with no '" FOOTER "'"));
}

static condition read_text(char *text, size_t size, const char *path, psi_saved **values,
                           ps_error *error) {
    const bool has_nul = strlen(text) < size;
    int32_t version = 0, number = 0;
    const char *line = NULL;
    do number++;
    while ((line = take_line(&text)) != NULL && !*line);
    if (!line || strncmp(line, HEADER, strlen(HEADER)) != 0 ||
        !psi_parse_int(line + strlen(HEADER), "", 1, INT32_MAX, &version, NULL))
        psi_set_error(error, PS_ERROR_INPUT, "it does not start with '" HEADER "%d'", VERSION);
    else if (version > VERSION)
        psi_set_error(error, PS_ERROR_INPUT,
                      "it has version %d, from a newer release; this one reads up to %d", version,
                      VERSION);
    else if (has_nul)
        psi_set_error(error, PS_ERROR_INPUT, "it has a NUL byte");
    else if (read_values(text, &number, values, error))
        return READABLE;
    psi_set_place(error, path, number);
    return version > VERSION || error->status == PS_ERROR_MEMORY ? UNTOUCHABLE : DAMAGED;
}

static condition read_file(const char *path, psi_saved **values, ps_error *error) {
    if (!*path) {
        psi_set_error(error, PS_ERROR_FILE, "the user's data folder cannot be made");
        return UNTOUCHABLE;
    }
    if (!psi_name_is_taken(path) && errno == ENOENT) return READABLE;
    size_t size = 0;
    char *text = psi_read_file(path, &size, error);
    if (!text) return error->status == PS_ERROR_LIMIT ? DAMAGED : UNTOUCHABLE;
    const condition found = read_text(text, size, path, values, error);
    free(text);
    if (found != READABLE) psi_saved_assign(values, NULL);
    return found;
}

/* A game that saves in every frame must not fill the terminal. */
static void report(psi_save_file *file, const char *outcome, const ps_error *error) {
    const uint64_t hash = psi_mix_text(0, error->cause);
    if (hash != file->printed)
        psi_say(stderr, file->path, error->line, "%s: %s", outcome, error->cause);
    file->printed = hash;
    file->fault = *error;
}

/* Renames it, as in "save.damaged-2.txt": the first such name that nothing has. */
static bool set_aside(psi_save_file *file, ps_error *damage) {
    char aside[PSI_PATH_SIZE], ending[32];
    int32_t number = 0;
    do {
        snprintf(ending, sizeof ending, ".damaged-%d.txt", ++number);
        psi_swap_extension(file->path, ending, aside);
    } while (psi_name_is_taken(aside));
    if (!psi_replace_file(file->path, aside)) {
        psi_add_to_cause(damage, "; the file is damaged, and cannot be moved aside: %s",
                         strerror(errno));
        return false;
    }
    psi_add_to_cause(damage, "; the file is damaged, and is kept as %s", psi_file_name(aside));
    report(file, "not loaded", damage);
    return true;
}

/* Reads what is there. True when it may now be replaced. */
static bool examine(psi_save_file *file, psi_saved **values, ps_error *error) {
    const condition found = read_file(file->path, values, error);
    return found == READABLE || (found == DAMAGED && set_aside(file, error));
}

void psi_save_file_open(psi_save_file *file, const psi_arguments *arguments, const char *name) {
    const char *game = arguments->game->name ? arguments->game->name : arguments->program;
    char *folder =
        SDL_GetPrefPath("pixelstep", psi_has_pack() ? psi_packed(PSI_PACKED_NAME, NULL) : game);
    *file = (psi_save_file){.name = name};
    if (folder) snprintf(file->path, sizeof file->path, "%s%s", folder, name);
    SDL_free(folder);
    ps_error error;
    /* With no folder there is nothing to lose until something is saved. */
    if (!*file->path || examine(file, &file->values, &error)) return;
    psi_add_to_cause(&error, "; the file is left as it is, and nothing will be saved over it");
    report(file, "not loaded", &error);
}

static bool write_values(const psi_save_file *file, ps_error *error) {
    psi_text text = {0};
    psi_text_add(&text, HEADER "%d\n", VERSION);
    for (const ps_saved_value *it = psi_saved_list(file->values); it->name; it++) {
        psi_add_saved_line(&text, it);
        psi_text_add(&text, "\n");
    }
    psi_text_add(&text, FOOTER "\n");
    char *bytes = psi_text_finish(&text, error);
    const bool ok = bytes && psi_write_durably(file->path, bytes, strlen(bytes), error);
    free(bytes);
    return ok;
}

static void flush(psi_save_file *file) {
    psi_saved *old = NULL;
    ps_error error;
    /* The file may have changed since it was read. */
    file->unwritten = !examine(file, &old, &error) || !write_values(file, &error);
    psi_saved_assign(&old, NULL);
    /* A page is closed with no warning, and its writes wait for no disk. */
    file->resting = !PSI_IN_BROWSER;
    if (file->unwritten && !file->told) report(file, "not saved", &error);
    if (!file->unwritten) file->printed = 0;
    file->told = true;
}

void psi_save_file_set(psi_save_file *file, psi_saved *values) {
    if (psi_saved_hash(values) == psi_saved_hash(file->values)) return;
    psi_saved_assign(&file->values, values);
    file->unwritten = true;
    file->told = false;
    if (!file->resting) flush(file);
}

void psi_save_file_update(psi_save_file *file) {
    file->resting = false;
    if (file->unwritten) flush(file);
}

bool psi_save_file_close(psi_save_file *file) {
    psi_save_file_update(file);
    psi_saved_assign(&file->values, NULL);
    return !file->unwritten;
}
