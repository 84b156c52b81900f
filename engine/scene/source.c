#include "scene/source.h"
#include "base/names.h"
#include "scene/hints.h"
#include "scene/saved.h"

#include <stdlib.h>
#include <string.h>

/* Each include counts as at least this much, which stops a few files from multiplying. */
enum { LEAST_FILE_BYTES = 4096 };

typedef struct {
    psi_source *source;
    const ps_level_options *options;
    psi_words words;
    ps_error *error;
} lexer;

static bool own(const lexer *in, char *text) {
    if (text && PSI_PUSH(in->source->owned, text, in->error)) return true;
    free(text);
    return false;
}

static void unify_line_ends(char *text) {
    char *out = text;
    for (; *text; text++)
        if (*text != '\r' || text[1] != '\n') *out++ = (char)(*text == '\r' ? '\n' : *text);
    *out = '\0';
}

static char *next_line(char *line) {
    char *end = line + strcspn(line, "\n");
    return end + (*end != '\0');
}

static bool is_end(const char *line) {
    line = psi_skip_spaces(line);
    if ((line[0] | 32) != 'e' || (line[1] | 32) != 'n' || (line[2] | 32) != 'd') return false;
    const char *after = psi_skip_spaces(line + 3);
    return !*after || *after == '\n' || (after > line + 3 && *after == '#');
}

static bool read_block(const lexer *in, psi_statement *statement, char **rest, int32_t *line) {
    statement->block = *rest;
    for (; **rest && !is_end(*rest); ++*line) *rest = next_line(*rest);
    if (!**rest)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "this '%s' block has no 'end'",
                        statement->type->keyword);
    char *end = *rest;
    *rest = next_line(end);
    *end = '\0';
    ++*line;
    return true;
}

static bool read_file(lexer *in, const char *path, char *text, int32_t depth);

static bool read_include(lexer *in, const char *holder, int32_t depth) {
    char path[PSI_PATH_SIZE];
    if (in->words.list.count != 2 || in->words.unclosed)
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "write: include FILE, in double quotes if it has spaces");
    if (depth == PSI_MAX_INCLUDE_DEPTH)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT,
                        "includes form a cycle, or go past the limit of %d deep",
                        PSI_MAX_INCLUDE_DEPTH);
    if (!psi_path_from(holder, in->words.list.items[1], path, in->error)) return false;
    const size_t first = in->source->statements.count;
    if (!read_file(in, path, NULL, depth + 1))
        return psi_blame_reference(in->error, "included file");
    in->source->statements.items[first - 1].path_word = 1;
    in->source->statements.items[first - 1].included = in->source->statements.count - first;
    return true;
}

static bool find_keyword(lexer *in, psi_statement *statement) {
    const int limit = strncmp(statement->text, "saved ", 6) ? PSI_MAX_LINE : PSI_MAX_SAVED_LINE;
    if (strlen(statement->text) > (size_t)limit)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT, "the line is past the limit of %d bytes", limit);
    if (in->source->statements.count == PSI_MAX_STATEMENTS)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT, "a scene is limited to %d lines",
                        PSI_MAX_STATEMENTS);
    if (!psi_split(&in->words, statement->text, in->error)) return false;
    if (!in->words.list.count) return true;
    if (psi_same_word(in->words.list.items[0], "end"))
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "this 'end' has no 'tiles' or 'mask' block to close");
    statement->type = psi_statement_type_named(in->words.list.items[0], in->error);
    if (!statement->type && !psi_hint_lookalike(in->error, statement->text))
        psi_hint_statement(in->error, in->words.list.items[0]);
    return statement->type != NULL;
}

static bool read_lines(lexer *in, const char *file, char *rest, int32_t depth) {
    for (int32_t line = 1; *rest; line++) {
        char *text = rest;
        rest = next_line(text);
        text[strcspn(text, "\n")] = '\0';
        psi_statement statement = {.line = line, .file = file, .text = psi_skip_spaces(text)};
        bool ok = find_keyword(in, &statement);
        if (ok && statement.type && statement.type->block)
            ok = read_block(in, &statement, &rest, &line);
        ok = ok && PSI_PUSH(in->source->statements, statement, in->error);
        if (ok && psi_has_keyword(&statement, "include")) ok = read_include(in, file, depth);
        if (!ok) return psi_fail_at(in->error, file, statement.line);
    }
    return true;
}

static bool read_file(lexer *in, const char *path, char *text, int32_t depth) {
    if (!text && in->options->opened) in->options->opened(in->options->context, path);
    if (!text) text = psi_read_text(path, in->error);
    if (!own(in, text)) return false;
    char *file = psi_copy_text(path, in->error);
    if (!own(in, file)) return false;
    const size_t size = strlen(text);
    in->source->bytes += size > LEAST_FILE_BYTES ? size : LEAST_FILE_BYTES;
    if (in->source->bytes > PSI_MAX_FILE_BYTES)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT,
                        "a scene and all that it includes are limited to %d MiB",
                        PSI_MAX_FILE_BYTES >> 20);
    unify_line_ends(text);
    return read_lines(in, file, text, depth);
}

bool psi_source_read(psi_source *source, const char *path, char *text,
                     const ps_level_options *options, ps_error *error) {
    lexer in = {.source = source, .options = options, .error = error};
    const bool ok = read_file(&in, path, text, 0);
    psi_words_free(&in.words);
    return ok || psi_fail_at(error, path, 0);
}

bool psi_source_append(psi_source *source, const char *keyword, char *text, ps_error *error) {
    const psi_statement last = source->statements.items[source->statements.count - 1];
    const psi_statement statement = {.type = psi_statement_type_named(keyword, NULL),
                                     .line = last.line + 1,
                                     .file = last.file,
                                     .text = text};
    return own(&(lexer){.source = source, .error = error}, text) &&
           PSI_PUSH(source->statements, statement, error);
}

void psi_source_free(psi_source *source) {
    for (size_t i = 0; i < source->owned.count; i++) free(source->owned.items[i]);
    free(source->owned.items);
    free(source->statements.items);
}
