#include "os/markup.h"
#include "base/utf8.h"

#include <string.h>

/* What stands for the next character, which it moves past. */
static const char *escape(const char **text, const char *end, char piece[8]) {
    const char *start = *text;
    const size_t length = psi_character_size(start, (size_t)(end - start));
    *text += length ? length : 1;
    if (!length || ((uint8_t)*start < ' ' && *start != '\n' && *start != '\t'))
        return "\xef\xbf\xbd";
    memcpy(piece, start, length);
    piece[length] = '\0';
    if (strchr("<>&\"'", *start)) snprintf(piece, 8, "&#%d;", *start);
    return piece;
}

void psi_write_escaped(FILE *stream, const char *text, size_t size) {
    char buffer[8];
    for (const char *end = text + size; text < end;) fputs(escape(&text, end, buffer), stream);
}

void psi_add_escaped(psi_text *markup, const char *text, size_t size) {
    char buffer[8];
    for (const char *end = text + size; text < end;) {
        const char *piece = escape(&text, end, buffer);
        psi_text_append(markup, piece, strlen(piece));
    }
}
