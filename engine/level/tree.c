#include "level/tree.h"
#include "base/names.h"
#include "base/number.h"
#include "level/budget.h"
#include "os/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A file's text is also in the parser's buffer, the tree, and a string that doubles as it grows. */
enum { TEXT_COPIES = 5 };

json_t *psi_read_tree(const char *path, int64_t *memory, ps_error *error) {
    char *text = psi_read_text(path, error);
    if (!text) return NULL;
    const char first = text[strspn(text, " \t\r\n")];
    json_t *root = NULL;
    if (first != '<' && first != '{') {
        psi_set_error(error, PS_ERROR_INPUT,
                      first ? "this is neither XML nor JSON" : "the file is empty");
    } else if (psi_charge_memory(memory, (int64_t)strlen(text) * TEXT_COPIES, error)) {
        root = first == '<' ? psi_parse_xml(text, path, memory, error)
                            : psi_parse_json(text, path, memory, error);
    }
    if (!root) psi_set_place(error, path, 1);
    free(text);
    return root;
}

int64_t psi_tree_bytes(const json_t *json) {
    int64_t bytes = PSI_VALUE_BYTES + (int64_t)json_string_length(json);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)json, key, member) {
        bytes += PSI_MEMBER_BYTES + (int64_t)strlen(key) + psi_tree_bytes(member);
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        bytes += psi_tree_bytes(json_array_get(json, i));
    return bytes;
}

static int32_t line_of(psi_node node) {
    return (int32_t)json_integer_value(json_object_get(node.json, "<line>"));
}

bool psi_node_blame(psi_node node) { return psi_fail_at(node.error, node.file, line_of(node)); }

bool psi_node_blame_reference(psi_node node, const char *what) {
    psi_blame_reference(node.error, what);
    return psi_node_blame(node);
}

void psi_node_error(psi_node node, ps_status status, const char *format, ...) {
    if (!psi_node_ok(node)) return;
    va_list arguments;
    va_start(arguments, format);
    psi_set_error_v(node.error, status, format, arguments);
    va_end(arguments);
    psi_node_blame(node);
}

const char *psi_get_text(psi_node node, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(node.json, key));
    return text ? text : fallback;
}

static double as_number(psi_node node, const json_t *value, const char *what, double limit,
                        double fallback) {
    if (!value || json_is_null(value)) return fallback;
    double number = json_number_value(value);
    ps_error fault;
    if (json_string_length(value) > PSI_MAX_NUMBER_BYTES) /* many things may share one */
        psi_node_error(node, PS_ERROR_LIMIT, "%s is past the limit of %d bytes for a number", what,
                       PSI_MAX_NUMBER_BYTES);
    else if (json_is_string(value) && !psi_parse_number(json_string_value(value), &number, &fault))
        psi_node_error(node, fault.status, "%s: %.900s", what, fault.cause);
    else if (!json_is_string(value) && !json_is_number(value))
        psi_node_error(node, PS_ERROR_INPUT, "%s must be a number", what);
    else if (fabs(number) > limit)
        psi_node_error(node, PS_ERROR_LIMIT, "%s is past the limit of %.0f", what, limit);
    else
        return number;
    return fallback;
}

double psi_get_number(psi_node node, const char *key, double fallback) {
    return as_number(node, json_object_get(node.json, key), key, PS_MAX_COORD, fallback);
}

double psi_item_number(psi_node node, size_t index, double fallback) {
    return as_number(node, json_array_get(node.json, index), "a list's item", PS_MAX_COORD,
                     fallback);
}

ps_vec psi_get_pair(psi_node node, const char *key) {
    const psi_node list = psi_member(node, key);
    return (ps_vec){psi_item_number(list, 0, 0), psi_item_number(list, 1, 0)};
}

int32_t psi_get_int(psi_node node, const char *key, int32_t low, int32_t high, int32_t fallback) {
    const double number = psi_get_number(node, key, fallback);
    if (number >= low && number <= high && number == (int32_t)number) return (int32_t)number;
    if (!psi_present(psi_member(node, key)))
        psi_node_error(node, PS_ERROR_INPUT, "'%s' is missing", key);
    else
        psi_node_error(node, PS_ERROR_LIMIT,
                       "%s must be a whole number within the limits of %d and %d", key, low, high);
    return low;
}

bool psi_as_gid(psi_node node, const json_t *value, uint32_t *gid) {
    const double number = as_number(node, value, "a tile id", UINT32_MAX, 0);
    char text[PSI_NUMBER_SIZE];
    *gid = number < 0 ? 0 : (uint32_t)number;
    if (*gid != number)
        psi_node_error(node, PS_ERROR_INPUT, "the tile id %s is out of range",
                       psi_format_number(number, text));
    return psi_node_ok(node);
}

int32_t psi_truth(const json_t *value) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", NULL};
    if (json_is_boolean(value)) return json_is_true(value);
    if (json_is_number(value)) return json_number_value(value) != 0;
    return json_is_string(value) ? psi_find_word(words, json_string_value(value)) % 2 : -1;
}

bool psi_get_bool(psi_node node, const char *key, bool fallback) {
    const int32_t truth = psi_truth(json_object_get(node.json, key));
    return truth < 0 ? fallback : truth;
}

uint32_t psi_get_colour(psi_node node, const char *key, uint32_t fallback) {
    const char *text = psi_get_text(node, key, "");
    if (!*text) return fallback;
    const char *digits = text + (*text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        psi_node_error(node, PS_ERROR_INPUT, "%s: '%.40s' is not a colour", key, text);
        return fallback;
    }
    const uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    return value << 8 | (length == 8 ? value >> 24 : 255);
}
