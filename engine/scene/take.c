/* Taking a statement's words one at a time. */
#include "scene/reader.h"
#include "world/number.h"

#include <math.h>
#include <stdlib.h>

bool psi_begin_statement(psi_reader *in, size_t index) {
    in->statement = &in->scene->source.statements.items[index];
    if (!psi_split(&in->words, in->statement->text, in->error)) return false;
    in->words.next = 1;
    return true;
}

size_t psi_statement_index(const psi_reader *in) {
    return (size_t)(in->statement - in->scene->source.statements.items);
}

const char *psi_peek(const psi_reader *in) {
    return in->words.next < in->words.list.count ? in->words.list.items[in->words.next] : NULL;
}

bool psi_take_if(psi_reader *in, const char *word) {
    const bool there = psi_peek(in) && psi_same_word(psi_peek(in), word);
    in->words.next += there;
    return there;
}

const char *psi_take(psi_reader *in, const char *what) {
    if (psi_peek(in)) return in->words.list.items[in->words.next++];
    if (in->words.next)
        psi_set_error(in->error, PS_ERROR_INPUT, "%s is missing after '%.100s'", what,
                      in->words.list.items[in->words.next - 1]);
    else
        psi_set_error(in->error, PS_ERROR_INPUT, "%s is missing", what);
    return NULL;
}

bool psi_take_int(psi_reader *in, const char *what, int32_t low, int32_t high, int32_t *value) {
    const char *word = psi_take(in, what);
    return word && psi_parse_int(word, what, low, high, value, in->error);
}

bool psi_take_number(psi_reader *in, const char *what, double limit, double *value) {
    const char *word = psi_take(in, what);
    if (!word || !psi_parse_number(word, value, in->error)) return false;
    return fabs(*value) <= limit ||
           PSI_FAIL(in->error, PS_ERROR_LIMIT, "%s is %.60s, past the limit of %.0f", what, word,
                    limit);
}

int32_t psi_take_choice(psi_reader *in, const char *const *choices, const char *what) {
    const char *word = psi_take(in, what);
    const int32_t choice = word ? psi_choose(choices, word, what, in->error) : -1;
    if (choice >= 0 || strchr(in->error->cause, '?')) return choice;
    for (size_t i = 0; choices[i]; i++) {
        const size_t used = strlen(in->error->cause);
        snprintf(in->error->cause + used, sizeof in->error->cause - used, "%s%s",
                 i ? ", " : "; it is one of: ", choices[i]);
    }
    return -1;
}

bool psi_take_path(psi_reader *in, char path[PSI_PATH_SIZE]) {
    const char *word = psi_take(in, "a file");
    return word && psi_path_from(in->statement->file, word, path, in->error);
}

bool psi_take_key(psi_reader *in, const char *key) {
    const size_t start = in->words.next;
    if (psi_take_if(in, key) && psi_take_if(in, "=")) return true;
    in->words.next = start;
    return false;
}

bool psi_own(psi_reader *in, void *memory) {
    if (memory && PSI_PUSH(in->scene->owned, memory, in->error)) return true;
    free(memory);
    return false;
}

const char *psi_take_rest(psi_reader *in) {
    size_t size = 1;
    for (size_t i = in->words.next; i < in->words.list.count; i++)
        size += strlen(in->words.list.items[i]) + 1;
    char *text = psi_alloc(size, 1, in->error);
    if (!psi_own(in, text)) return NULL;
    for (size_t used = 0; psi_peek(in); in->words.next++)
        used += (size_t)snprintf(text + used, size - used, "%s%s",
                                 used && strcmp(psi_peek(in), "!") != 0 ? " " : "", psi_peek(in));
    return text;
}

bool psi_take_end(psi_reader *in) {
    return !psi_peek(in) ||
           PSI_FAIL(in->error, PS_ERROR_INPUT, "unexpected '%.100s' after '%.100s'", psi_peek(in),
                    in->words.list.items[in->words.next - 1]);
}

void psi_warn_at(const psi_reader *in, int32_t line, const char *message) {
    char place[PSI_PATH_SIZE + 16];
    snprintf(place, sizeof place, "%s:%d", in->statement->file, line);
    if (in->options->warn) in->options->warn(in->options->context, place, message);
}
