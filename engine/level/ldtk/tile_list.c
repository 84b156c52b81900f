/* A folded list has six numbers for each tile, each followed by a comma: px, src, f, and the alpha
 * in millionths. */
#include "level/ldtk/tile_list.h"

enum { NUMBERS = 6, FLIPS = 4, ALPHA = 5, OPAQUE = 1000000, MAX_DIGITS = 9 };

static const char *skip_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') at++;
    return at;
}

/* Each of these gives where it stopped, or NULL for text that it does not know. They take NULL. */
static const char *take_mark(const char *at, char mark) {
    if (at) at = skip_space(at);
    return at && *at == mark ? at + 1 : NULL;
}

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static const char *take_int(const char *at, int32_t *number) {
    if (!at) return NULL;
    at = skip_space(at);
    const bool negative = *at == '-';
    const char *first = at += negative;
    for (*number = 0; is_digit(*at) && at < first + MAX_DIGITS; at++)
        *number = *number * 10 + (*at - '0');
    if (negative) *number = -*number;
    return at == first || (*first == '0' && at > first + 1) ? NULL : at;
}

static const char *take_alpha(const char *at, int32_t *millionths) {
    at = take_int(at, millionths);
    if (!at || *millionths < 0 || *millionths > 1) return NULL;
    *millionths *= OPAQUE;
    if (*at != '.' || !is_digit(at[1]) || at[-2] == '-') return at;
    for (int32_t unit = OPAQUE / 10; unit && is_digit(*++at); unit /= 10)
        *millionths += unit * (*at - '0');
    return is_digit(*at) ? at + 1 : at;
}

/* One number or two. The second may be missing only if `either`. */
static const char *take_pair(const char *at, int32_t pair[2], bool either) {
    at = take_int(take_mark(at, '['), &pair[0]);
    if (!either || take_mark(at, ',')) at = take_int(take_mark(at, ','), &pair[1]);
    return take_mark(at, ']');
}

static const char *take_member(const char *at, int32_t numbers[NUMBERS]) {
    int32_t unused[2];
    const char *key = at = take_mark(at, '"');
    while (at && *at >= 'a' && *at <= 'z') at++;
    const size_t length = at ? (size_t)(at - key) : 0;
    at = length && *at == '"' ? take_mark(at + 1, ':') : NULL;
    if (!at) return NULL;
    if (length == 2 && memcmp(key, "px", 2) == 0) return take_pair(at, numbers, false);
    if (length == 3 && memcmp(key, "src", 3) == 0) return take_pair(at, numbers + 2, false);
    switch (length == 1 ? *key : '\0') {
    case 'f': return take_int(at, &numbers[FLIPS]);
    case 'a': return take_alpha(at, &numbers[ALPHA]);
    case 't': return take_int(at, unused);
    case 'd': return take_pair(at, unused, true);
    default: return NULL;
    }
}

static const char *take_tile(const char *at, int32_t numbers[NUMBERS]) {
    const int32_t usual[NUMBERS] = {INT32_MIN, 0, INT32_MIN, 0, 0, OPAQUE};
    memcpy(numbers, usual, sizeof usual);
    at = take_member(take_mark(at, '{'), numbers);
    while (take_mark(at, ',')) at = take_member(take_mark(at, ','), numbers);
    /* With both of these, its text is longer than what it is folded to. */
    return numbers[0] == INT32_MIN || numbers[2] == INT32_MIN ? NULL : take_mark(at, '}');
}

static char *put_int(char *out, int32_t number) {
    char digits[MAX_DIGITS + 1];
    size_t count = 0;
    if (number < 0) *out++ = '-';
    for (int32_t rest = psi_abs(number); rest || !count; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count) *out++ = digits[--count];
    *out++ = ',';
    return out;
}

static bool can_fold(const char *list) {
    int32_t numbers[NUMBERS];
    const char *at = take_tile(list + 1, numbers);
    while (take_mark(at, ',')) at = take_tile(take_mark(at, ','), numbers);
    return take_mark(at, ']') != NULL;
}

/* Its line ends go after it, so that errors keep their lines. Gives the end of the list. */
static char *fold(char *list) {
    char *out = list;
    const char *at = list;
    size_t lines = 0;
    do {
        int32_t numbers[NUMBERS];
        const char *end = skip_space(take_tile(at + 1, numbers));
        for (; at < end; at++) lines += *at == '\n';
        if (out == list) *out++ = '"';
        for (size_t i = 0; i < NUMBERS; i++) out = put_int(out, numbers[i]);
    } while (*at == ',');
    *out++ = '"';
    const size_t spare = (size_t)(at + 1 - out);
    memset(out, ' ', spare);
    memset(out, '\n', lines < spare ? lines : spare);
    return out + spare;
}

void psi_fold_tile_lists(char *text) {
    static const char *const keys[] = {"\"autoLayerTiles\"", "\"gridTiles\""};
    for (size_t i = 0; i < PSI_COUNT(keys); i++) {
        for (char *at = text; (at = strstr(at, keys[i])) != NULL;) {
            at += strlen(keys[i]);
            const char *inside = take_mark(take_mark(at, ':'), '[');
            if (inside && can_fold(inside - 1)) at = fold(at + (inside - 1 - at));
        }
    }
}

static bool next_in_tree(psi_tile_cursor *cursor, psi_listed_tile *tile) {
    if (cursor->next == psi_length(cursor->list)) return false;
    const psi_node item = psi_item(cursor->list, cursor->next++);
    *tile = (psi_listed_tile){psi_get_pair(item, "px"), psi_get_pair(item, "src"),
                              psi_get_int(item, "f", 0, 3, 0), psi_get_number(item, "a", 1)};
    return psi_node_ok(item);
}

bool psi_next_listed_tile(psi_tile_cursor *cursor, psi_listed_tile *tile) {
    const char *text = json_string_value(cursor->list.json);
    if (!text) return next_in_tree(cursor, tile);
    const char *at = text + cursor->next;
    if (!*at) return false;
    int32_t numbers[NUMBERS] = {0};
    for (size_t i = 0; i < NUMBERS; i++) at = take_mark(take_int(at, &numbers[i]), ',');
    if (!at) return PSI_NODE_FAIL(cursor->list, PS_ERROR_INPUT, "a layer's tiles must be a list");
    if (numbers[FLIPS] < 0 || numbers[FLIPS] > 3)
        return PSI_NODE_FAIL(cursor->list, PS_ERROR_LIMIT,
                             "f must be a whole number within the limits of 0 and 3");
    cursor->next = (size_t)(at - text);
    *tile = (psi_listed_tile){{numbers[0], numbers[1]},
                              {numbers[2], numbers[3]},
                              numbers[FLIPS],
                              (double)numbers[ALPHA] / OPAQUE};
    return true;
}
