/* A Tiled world's patterns, which are PCRE2's as they are in Tiled. An export has neither that
 * library nor a folder to look in, so its pack holds what they matched. */
#include "base/number.h"
#include "level/world/world.h"
#include "os/pack.h"

#include <stdlib.h>

#ifdef PSI_HAS_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MAX_PATTERNS = 256, MATCH_STEPS = 100000, STEPS_IN_A_BYTE = 64 };

typedef struct {
    psi_map *map;
    psi_node pattern;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
} matcher;

/* A capture that is no number counts as 0, as in Tiled. */
static double coordinate(const matcher *it, const char *name, size_t capture,
                         const char *multiplier, const char *offset) {
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(it->match) + 2 * capture;
    char digits[PSI_NUMBER_SIZE] = "";
    int32_t number = 0;
    if (ends[0] != PCRE2_UNSET)
        snprintf(digits, sizeof digits, "%.*s", (int)(ends[1] - ends[0]), name + ends[0]);
    if (!psi_parse_int(digits, "", INT32_MIN, INT32_MAX, &number, NULL)) number = 0;
    return number * psi_get_number(it->pattern, multiplier, 1) +
           psi_get_number(it->pattern, offset, 0);
}

static bool try_name(const matcher *it, const char *name, json_t *found) {
    const int result =
        pcre2_match(it->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, it->match, it->limits);
    if (result == PCRE2_ERROR_NOMATCH)
        return psi_map_charge_memory(it->map, MATCH_STEPS / STEPS_IN_A_BYTE);
    if (result < 0)
        return PSI_NODE_FAIL(it->pattern, PS_ERROR_LIMIT,
                             "the pattern '%.200s' is past the limit of %d steps for one name",
                             psi_get_text(it->pattern, "regexp", ""), MATCH_STEPS);
    /* Tiled leaves drafts such as level.tmx.a1B2c3 while it saves, and editors leave level.tmx~. */
    if (!psi_is_map_file(name) || psi_is_world_file(name)) return true;
    json_t *entry = json_pack("{s:o, s:f, s:f}", "fileName", json_string_nocheck(name), "x",
                              coordinate(it, name, 1, "multiplierX", "offsetX"), "y",
                              coordinate(it, name, 2, "multiplierY", "offsetY"));
    return (json_array_append_new(found, entry) == 0 || psi_no_memory(&it->map->error)) &&
           psi_map_charge_memory(it->map, psi_tree_bytes(entry));
}

static bool check_pattern(const matcher *it, const char *text, int fault) {
    PCRE2_UCHAR cause[200];
    uint32_t captures = 0;
    if (!it->code) {
        pcre2_get_error_message(fault, cause, sizeof cause);
        return PSI_NODE_FAIL(it->pattern, PS_ERROR_INPUT, "the pattern '%.200s': %s", text,
                             (const char *)cause);
    }
    pcre2_pattern_info(it->code, PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures != 2)
        return PSI_NODE_FAIL(it->pattern, PS_ERROR_INPUT,
                             "the pattern '%.200s' needs two captures, for x and y, and has %u",
                             text, captures);
    return (it->match && it->limits) || psi_no_memory(&it->map->error);
}

static bool match_pattern(psi_map *map, psi_node pattern, const psi_paths *names, json_t *found) {
    const char *text = psi_get_text(pattern, "regexp", "");
    int fault = 0;
    const matcher it = {map, pattern,
                        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                      PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &fault, &(PCRE2_SIZE){0},
                                      NULL),
                        pcre2_match_data_create(3, NULL), pcre2_match_context_create(NULL)};
    bool ok = check_pattern(&it, text, fault);
    if (ok) pcre2_set_match_limit(it.limits, MATCH_STEPS);
    for (size_t i = 0; ok && i < names->count; i++) ok = try_name(&it, names->items[i], found);
    pcre2_match_context_free(it.limits);
    pcre2_match_data_free(it.match);
    pcre2_code_free(it.code);
    return ok && psi_node_ok(pattern);
}

static json_t *match_all(psi_map *map, psi_node patterns) {
    char folder[PSI_PATH_SIZE];
    psi_paths names = {0};
    json_t *found = psi_map_keep(map, json_array());
    if (psi_length(patterns) > MAX_PATTERNS)
        psi_node_error(patterns, PS_ERROR_LIMIT, "a world is limited to %d patterns", MAX_PATTERNS);
    bool ok = psi_node_ok(patterns) && psi_path_from(patterns.file, ".", folder, &map->error) &&
              psi_list_folder(folder, &names, &map->error);
    for (size_t i = 0; ok && i < psi_length(patterns); i++)
        ok = match_pattern(map, psi_item(patterns, i), &names, found);
    psi_paths_free(&names);
    return ok ? found : NULL;
}
#else
static json_t *match_all(psi_map *map, psi_node patterns) {
    (void)map;
    psi_node_error(patterns, PS_ERROR_INPUT,
                   "this build has no PCRE2, which patterns need; list the world's maps instead");
    return NULL;
}
#endif

enum { KEY_SIZE = 40 };

/* The result's path in a pack. */
static bool key_of(psi_map *map, psi_node root, char key[KEY_SIZE]) {
    char *text = json_dumps(root.json, JSON_COMPACT);
    if (!text) return psi_no_memory(&map->error);
    snprintf(key, KEY_SIZE, "(matched)/%016llx",
             (unsigned long long)psi_mix_text(psi_mix_text(0, psi_file_name(root.file)), text));
    free(text);
    return true;
}

const json_t *psi_match_patterns(psi_map *map, psi_node root) {
    const psi_node patterns = psi_member(root, "patterns");
    char key[KEY_SIZE];
    if (!psi_length(patterns)) return psi_map_keep(map, json_array());
    if (!key_of(map, root, key)) return NULL;
    const char *packed = psi_packed(key, NULL);
    if (packed) return psi_map_keep(map, json_loads(packed, 0, NULL));
    const json_t *found = match_all(map, patterns);
    if (!found || !map->options.inflated_) return found;
    char *text = json_dumps(found, JSON_COMPACT);
    if (!text) return psi_no_memory(&map->error), NULL;
    map->options.inflated_(map->options.context, key, text, strlen(text));
    free(text);
    return found;
}
