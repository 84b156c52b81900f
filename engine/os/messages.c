#include "os/messages.h"
#include "base/utf8.h"
#include "os/files.h"

#include <string.h>

enum { LONGEST = 3 * PSI_PATH_SIZE };

void psi_make_plain(char *text) {
    psi_mend_utf8(text);
    for (; *text; text++)
        if ((uint8_t)*text < ' ' || *text == 127) *text = '?';
}

void psi_say(FILE *stream, const char *file, int32_t line, const char *format, ...) {
    char text[LONGEST];
    snprintf(text, sizeof text, "%.*s%s%.0d%s", PSI_PATH_SIZE, file, line ? ":" : "", line,
             *file ? ": " : "");
    va_list values;
    va_start(values, format);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), format, values);
    va_end(values);
    psi_make_plain(text);
    fprintf(stream, "%s\n", text);
}

void psi_print_message(FILE *stream, const char *file, int32_t line, const char *message) {
    psi_say(stream, file, line, "%s", message);
}

void psi_print_error(FILE *stream, const ps_error *error) {
    psi_print_message(stream, error->file, error->line, error->cause);
}
