#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

void psi_text_add(psi_text *text, const char *format, ...) {
    for (size_t wanted = 64; !text->failed;) {
        text->failed = !PSI_RESERVE(text->bytes, text->bytes.count + wanted, NULL);
        if (text->failed) return;
        const size_t room = text->bytes.capacity - text->bytes.count;
        va_list values;
        va_start(values, format);
        wanted = (size_t)vsnprintf(text->bytes.items + text->bytes.count, room, format, values) + 1;
        va_end(values);
        if (wanted > room) continue;
        text->bytes.count += wanted - 1;
        return;
    }
}

void psi_text_append(psi_text *text, const char *bytes, size_t size) {
    text->failed = text->failed || !PSI_RESERVE(text->bytes, text->bytes.count + size + 1, NULL);
    if (text->failed) return;
    if (size) memcpy(text->bytes.items + text->bytes.count, bytes, size);
    text->bytes.items[text->bytes.count += size] = '\0';
}

char *psi_text_finish(psi_text *text, ps_error *error) {
    psi_text_add(text, "%s", "");
    if (!text->failed) return text->bytes.items;
    free(text->bytes.items);
    psi_no_memory(error);
    return NULL;
}
