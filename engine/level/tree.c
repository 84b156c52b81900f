#include "level/tree.h"
#include "level/files.h"
#include "world/names.h"
#include "world/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A tree takes many times its text's memory, so its size is bounded before it is built. */
static bool json_fits(const char *text, ps_error *error) {
    size_t nodes = 0, values = 0;
    for (; *text; text++) {
        nodes += *text == '{' || *text == '[';
        values += *text == ',' ? 1 : *text == ':' ? 2 : 0;
    }
    return (nodes <= PSI_MAX_NODES && values <= PSI_MAX_VALUES) ||
           PSI_FAIL(error, PS_ERROR_LIMIT,
                    "the file is past the limit of %d lists and objects or %d values",
                    PSI_MAX_NODES, PSI_MAX_VALUES);
}

static json_t *parse_json(const char *text, const char *path, ps_error *error) {
    json_error_t fault = {0};
    json_t *root = json_fits(text, error) ? json_loads(text, 0, &fault) : NULL;
    if (!root && fault.text[0]) psi_set_error(error, PS_ERROR_INPUT, "bad JSON: %s", fault.text);
    if (!root && error->status == PS_OK) psi_no_memory(error);
    if (!root) psi_set_place(error, path, psi_max(fault.line, 0));
    return root;
}

json_t *psi_read_tree(const char *path, ps_error *error) {
    char *text = psi_read_text(path, error);
    if (!text) return NULL;
    const char first = text[strspn(text, " \t\r\n")];
    json_t *root = NULL;
    if (first == '<') {
        root = psi_parse_xml(text, path, error);
    } else if (first == '{') {
        root = parse_json(text, path, error);
    } else {
        psi_set_error(error, PS_ERROR_INPUT,
                      first ? "this is neither XML nor JSON" : "the file is empty");
        psi_set_place(error, path, 1);
    }
    free(text);
    return root;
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
    if (json_is_string(value) && !psi_parse_number(json_string_value(value), &number, &fault))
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
    if (number < 0)
        psi_node_error(node, PS_ERROR_INPUT, "the tile id %.0f is out of range", number);
    *gid = number < 0 ? 0 : (uint32_t)number;
    return psi_node_ok(node);
}

int32_t psi_truth(const json_t *value) {
    static const char *const words[] = {"false", "true", "0", "1", NULL};
    if (json_is_boolean(value)) return json_is_true(value);
    if (json_is_number(value)) return json_number_value(value) != 0;
    return json_is_string(value) ? psi_choose(words, json_string_value(value), "", NULL) % 2 : -1;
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
