/* A map file as a tree of JSON values. Tiled's XML is read into the shape of its JSON, so one
 * reader serves both. A value from XML is a string, whatever it stands for. */
#ifndef PSI_LEVEL_TREE_H
#define PSI_LEVEL_TREE_H

#include "base/support.h"

#include <jansson.h>

enum {
    PSI_MAX_NESTING = 128,
    PSI_MAX_JSON_DEPTH = 1024,
    /* In one JSON object, or one XML file. A hash table that outgrows the cache is slow to fill. */
    PSI_MAX_KEYS = 16384,
    PSI_MAX_NUMBER_BYTES = 512
};

/* About what each part of a tree takes, besides its text. */
enum { PSI_OBJECT_BYTES = 240, PSI_LIST_BYTES = 128, PSI_MEMBER_BYTES = 96, PSI_VALUE_BYTES = 48 };

/* Reads either kind, taking its size from `memory`; see psi_charge_memory. The root is an object.
 */
json_t *psi_read_tree(const char *path, int64_t *memory, ps_error *error);
json_t *psi_parse_xml(const char *text, const char *path, int64_t *memory, ps_error *error);
json_t *psi_parse_json(char *text, const char *path, int64_t *memory, ps_error *error);

/* About what a copy of a tree would take. */
int64_t psi_tree_bytes(const json_t *json);

/* A place in a tree. The getters leave the first fault in `error` and give the fallback, so a
 * reader can take several values and then check once. */
typedef struct {
    const json_t *json;
    const char *file;
    ps_error *error; /* never NULL */
} psi_node;

static inline bool psi_node_ok(psi_node node) { return node.error->status == PS_OK; }

static inline psi_node psi_node_of(psi_node near, const json_t *json) {
    return (psi_node){json, near.file, near.error};
}

static inline psi_node psi_member(psi_node node, const char *key) {
    return psi_node_of(node, json_object_get(node.json, key));
}

static inline psi_node psi_item(psi_node node, size_t index) {
    return psi_node_of(node, json_array_get(node.json, index));
}

static inline size_t psi_length(psi_node node) { return json_array_size(node.json); }

static inline bool psi_present(psi_node node) { return node.json && !json_is_null(node.json); }

/* Sets the error, unless there is one, at the node's file and line. */
void psi_node_error(psi_node node, ps_status status, const char *format, ...) PSI_PRINTF(3, 4);
#define PSI_NODE_FAIL(node, ...) (psi_node_error(node, __VA_ARGS__), false)

/* Puts an error that has no place yet at the node's. */
bool psi_node_blame(psi_node node);

/* For an error in another file, which this node names: says so, at this node. */
bool psi_node_blame_reference(psi_node node, const char *what);

const char *psi_get_text(psi_node node, const char *key, const char *fallback);
/* Within PS_MAX_COORD of zero. */
double psi_get_number(psi_node node, const char *key, double fallback);
double psi_item_number(psi_node node, size_t index, double fallback);
/* From [x, y]. What is missing is 0. */
ps_vec psi_get_pair(psi_node node, const char *key);
int32_t psi_get_int(psi_node node, const char *key, int32_t low, int32_t high, int32_t fallback);
bool psi_get_bool(psi_node node, const char *key, bool fallback);
/* From #RRGGBB or #AARRGGBB, with or without the #, to 0xRRGGBBAA. */
uint32_t psi_get_colour(psi_node node, const char *key, uint32_t fallback);

/* 1, 0, or -1 for a value that is neither. */
int32_t psi_truth(const json_t *value);
bool psi_as_gid(psi_node node, const json_t *value, uint32_t *gid);

#endif
