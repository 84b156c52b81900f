/* Splitting a scene's lines into words, and its blocks into rows. */
#include "scene/source.h"

#include <stdlib.h>
#include <string.h>

static bool is_operator(char letter) {
    return letter == '=' || letter == '!' || letter == '<' || letter == '>';
}

/* The bytes in the space at `text`, or 0. Text pasted from a page has no-break spaces. */
static size_t space_at(const char *text) {
    return *text == ' ' || *text == '\t' ? 1 : text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static bool copy_quoted(const char **text, char **out) {
    for (const char *at = *text + 1; *at; at++) {
        if (*at == '"' && *++at != '"') {
            *text = at;
            return true;
        }
        *(*out)++ = *at;
    }
    return false;
}

bool psi_split(psi_words *words, const char *text, ps_error *error) {
    words->list.count = words->next = 0;
    if (!PSI_RESERVE(words->letters, 2 * strlen(text) + 1, error)) return false;
    for (char *out = words->letters.items;; *out++ = '\0') {
        while (space_at(text)) text += space_at(text);
        if (!*text || *text == '#') return true;
        if (!PSI_PUSH(words->list, out, error)) return false;
        const bool operator_word = is_operator(*text);
        while (*text && *text != '#' && !space_at(text) && is_operator(*text) == operator_word) {
            if (*text != '"')
                *out++ = *text++;
            else if (!copy_quoted(&text, &out))
                return PSI_FAIL(error, PS_ERROR_INPUT, "a quote is opened and not closed");
        }
    }
}

void psi_words_free(psi_words *words) {
    free(words->letters.items);
    free(words->list.items);
}

void psi_write_word(FILE *stream, const char *word) {
    if (*word && !word[strcspn(word, " \t\"#=!<>\xa0")]) {
        fputs(word, stream);
        return;
    }
    fputc('"', stream);
    for (; *word; word++) {
        if (*word == '"') fputc('"', stream);
        fputc(*word == '\n' || *word == '\r' ? ' ' : *word, stream);
    }
    fputc('"', stream);
}

bool psi_next_row(psi_rows *rows) {
    while (*rows->rest) {
        const char *row = rows->rest, *end = strchr(row, '\n');
        rows->rest = end + 1;
        rows->line++;
        while (space_at(row)) row += space_at(row);
        while (end > row && (end[-1] == ' ' || end[-1] == '\t')) end--;
        rows->row = row;
        rows->length = (int32_t)(end - row);
        if (rows->length) return true;
    }
    return false;
}
