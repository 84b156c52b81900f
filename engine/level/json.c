/* Reads JSON with Jansson, once it is known to fit in memory. */
#include "level/budget.h"
#include "level/tree.h"

#include <errno.h>
#include <string.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

static char *skip_space(char *at) {
    while (is_space(*at)) at++;
    return at;
}

/* The bracket that closes a list of plain digits, or NULL for any other list. */
static char *end_of_ids(char *at) {
    do {
        const char *first = at = skip_space(at + 1);
        while (*at >= '0' && *at <= '9') at++;
        if (at == first) return NULL;
        at = skip_space(at);
    } while (*at == ',');
    return *at == ']' ? at : NULL;
}

/* As a list, a layer's tiles would take ten times the memory of its cells. This makes each such
 * list a string of CSV, in place. Its line ends go after it, so that errors keep their lines. */
static void fold_layers(char *text) {
    while ((text = strstr(text, "\"data\"")) != NULL) {
        text = skip_space(text + strlen("\"data\""));
        char *out = *text == ':' ? skip_space(text + 1) : text;
        char *end = *text == ':' && *out == '[' ? end_of_ids(out) : NULL;
        if (!end) continue;
        size_t lines = 0;
        *out++ = '"';
        for (const char *at = out; at < end; at++) {
            lines += *at == '\n';
            if (!is_space(*at)) *out++ = *at;
        }
        *out++ = '"';
        memset(out, ' ', (size_t)(end + 1 - out));
        memset(out, '\n', lines);
    }
}

static int64_t bytes_as_tree(const char *text) {
    int64_t bytes = 0;
    for (bool quoted = false; *text; text++) {
        if (*text == '\\' && text[1]) {
            text++;
        } else if (*text == '"') {
            quoted = !quoted;
            bytes += 16;
        } else if (!quoted) {
            bytes += *text == '{'   ? PSI_OBJECT_BYTES
                     : *text == '[' ? PSI_LIST_BYTES + PSI_VALUE_BYTES
                     : *text == ':' ? PSI_MEMBER_BYTES
                     : *text == ',' ? PSI_VALUE_BYTES
                                    : 0;
        }
    }
    return bytes;
}

json_t *psi_parse_json(char *text, const char *path, int64_t *memory, ps_error *error) {
    fold_layers(text);
    if (!psi_afford(memory, bytes_as_tree(text), error)) return NULL;
    json_error_t fault = {0};
    errno = 0;
    json_t *root = json_loads(text, 0, &fault);
    if (root) return root;
    /* Jansson reports some failed allocations as bad tokens. */
    if (fault.text[0] && errno != ENOMEM)
        psi_set_error(error, PS_ERROR_INPUT, "bad JSON: %s%s", fault.text,
                      json_error_code(&fault) == json_error_invalid_utf8 ? "; save it as UTF-8"
                                                                         : "");
    else
        psi_no_memory(error);
    psi_set_place(error, path, psi_max(fault.line, 0));
    return NULL;
}
