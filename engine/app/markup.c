#include "app/markup.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The bytes in the character at `text`, or 0 when it is not one that XML allows. */
static size_t character_size(const uint8_t *text, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80) return *text >= ' ' || *text == '\n' || *text == '\t';
    const size_t size = *text >= 0xf8   ? 0
                        : *text >= 0xf0 ? 4
                        : *text >= 0xe0 ? 3
                        : *text >= 0xc0 ? 2
                                        : 0;
    if (!size || size > left) return 0;
    uint32_t code = *text & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code >= least[size] && code <= 0x10ffff && !reserved ? size : 0;
}

void psi_write_escaped(FILE *stream, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        const size_t length = character_size((const uint8_t *)text, (size_t)(end - text));
        if (!length)
            fputs("\xef\xbf\xbd", stream);
        else if (strchr("<>&\"'", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fwrite(text, 1, length, stream);
        text += length ? length : 1;
    }
}
