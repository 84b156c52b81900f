/* Reads JSON with Jansson, once it is known to be within the limits. */
#include "level/budget.h"
#include "level/ldtk/tile_list.h"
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

/* Its closing quote, or else the last byte of the text. */
static const char *end_of_string(const char *quote) {
    const char *at = quote + 1;
    for (; *at && *at != '"'; at++) at += *at == '\\' && at[1];
    return *at ? at : at - 1;
}

static int64_t bytes_for(char mark) {
    switch (mark) {
    case '{': return PSI_OBJECT_BYTES;
    case '[': return PSI_LIST_BYTES + PSI_VALUE_BYTES;
    case ':': return PSI_MEMBER_BYTES;
    case ',':
    case '"': return PSI_VALUE_BYTES;
    case '.':
    case 'e':
    case 'E': return 2 * PSI_VALUE_BYTES; /* strtod is slow */
    default: return 0;
    }
}

/* Checks the limits, and takes the size of the tree from `memory`. Syntax is left to Jansson. */
static bool weigh(const char *text, const char *path, int64_t *memory, ps_error *error) {
    int32_t keys[PSI_MAX_JSON_DEPTH + 1] = {0}, depth = 0, line = 1;
    int64_t bytes = 0;
    for (const char *at = text; *at; at++) {
        bytes += bytes_for(*at);
        if (*at == '"') {
            at = end_of_string(at);
        } else if (*at == '\n') {
            line++;
        } else if (*at == '}' || *at == ']') {
            depth -= depth > 0;
        } else if (*at == '{' || *at == '[') {
            if (depth == PSI_MAX_JSON_DEPTH) {
                psi_set_error(error, PS_ERROR_LIMIT, "values are nested past the limit of %d deep",
                              PSI_MAX_JSON_DEPTH);
                return psi_fail_at(error, path, line);
            }
            keys[++depth] = 0;
        } else if (*at == ':' && ++keys[depth] > PSI_MAX_KEYS) {
            psi_set_error(error, PS_ERROR_LIMIT, "an object is past the limit of %d keys",
                          PSI_MAX_KEYS);
            return psi_fail_at(error, path, line);
        }
    }
    return psi_charge_memory(memory, bytes, error);
}

json_t *psi_parse_json(char *text, const char *path, int64_t *memory, ps_error *error) {
    fold_layers(text);
    psi_fold_tile_lists(text);
    if (!weigh(text, path, memory, error)) return NULL;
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
