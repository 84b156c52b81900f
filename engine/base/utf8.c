#include "base/utf8.h"

size_t psi_character_size(const char *text, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (*bytes < 0x80) return 1;
    size_t size = 0;
    while (*bytes << size & 0x80) size++;
    if (size < 2 || size > 4 || size > left) return 0;
    uint32_t code = *bytes & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code >= least[size] && code <= 0x10ffff && !reserved ? size : 0;
}

bool psi_is_utf8(const char *text, size_t size) {
    for (size_t length = 1; size && length; text += length, size -= length)
        length = psi_character_size(text, size);
    return !size;
}

uint32_t psi_next_code(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    const size_t size = psi_character_size(*text, 4); /* it stops at a NUL */
    *text += size ? size : 1;
    if (size < 2) return size ? *bytes : PSI_REPLACEMENT;
    uint32_t code = *bytes & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) code = code << 6 | (bytes[i] & 0x3fU);
    return code;
}

const char *psi_encode(uint32_t code, char text[5]) {
    const size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    text[size] = '\0';
    for (size_t i = size - 1; i > 0; i--, code >>= 6) text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(size == 1 ? code : (0xff00U >> size & 0xff) | code);
    return text;
}

void psi_drop_cut_character(char *text) {
    const size_t length = strlen(text);
    for (size_t size = 1; size <= 3 && size <= length; size++) {
        char *start = text + length - size;
        if (((uint8_t)*start & 0xc0) == 0x80) continue;
        if (!psi_character_size(start, size)) *start = '\0';
        return;
    }
}

void psi_mend_utf8(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        const size_t size = psi_character_size(from, 4); /* it stops at a NUL */
        for (size_t i = 0; i < size; i++) *to++ = *from++;
        if (size) continue;
        do from++;
        while (((uint8_t)*from & 0xc0) == 0x80);
        *to++ = '?';
    }
    *to = '\0';
}
