/* Plays two traces side by side. Only the fields that the old one has are compared, so a trace
 * stays good when a type gains a field. */
#include "scene/trace.h"
#include "world/number.h"

#include <stdlib.h>

enum { MAX_FIELDS = 4096, MAX_VALUES = 1 << 24, MAX_STROKES = 1 << 22 };

typedef struct {
    const char *name, *value;
} field;

/* A type's defaults, an instance, or the world. */
typedef struct {
    field *fields;
    size_t count;
    const char *type; /* NULL when it is not there */
    int32_t line;
    int32_t x, y;
    bool placed;
} record;

typedef struct {
    char *rest;
    int32_t line;
    int32_t frame;      /* of the line that `rest` starts with */
    int32_t last_frame; /* -1 until the end is read */
    PSI_ARRAY(record) records;
    psi_trails *paths;
} side;

typedef struct {
    side sides[2];    /* old, new */
    psi_names labels; /* a type's has "*" before it */
    PSI_ARRAY(int32_t) touched;
    size_t values;
    psi_trace_difference *difference;
    ps_error *error;
} comparison;

static bool damaged(const comparison *compare, const char *cause) {
    return PSI_FAIL(compare->error, PS_ERROR_INPUT, "the golden trace is damaged: %s", cause);
}

static char *take_word(char **line) {
    char *word = *line + strspn(*line, " \t");
    *line = word + strcspn(word, " \t");
    if (**line) *(*line)++ = '\0';
    return word;
}

static int32_t number_for(comparison *compare, const char *prefix, const char *label) {
    char name[512];
    snprintf(name, sizeof name, "%s%s", prefix, label);
    const int32_t number = psi_names_add(&compare->labels, name, compare->error);
    for (side *it = compare->sides; number >= 0 && it < compare->sides + 2; it++)
        if (it->records.count == (size_t)number &&
            !PSI_PUSH(it->records, (record){0}, compare->error))
            return -1;
    return number;
}

/* Looks first at `hint`, where it nearly always is. */
static field *field_named(const record *of, const char *name, size_t hint) {
    for (size_t i = 0; i < of->count; i++)
        if (strcmp(of->fields[(hint + i) % of->count].name, name) == 0)
            return &of->fields[(hint + i) % of->count];
    return NULL;
}

static bool give_fields(comparison *compare, record *to, const field *from, size_t count,
                        size_t room) {
    compare->values += room;
    if (room > MAX_FIELDS || compare->values > MAX_VALUES)
        return PSI_FAIL(compare->error, PS_ERROR_LIMIT,
                        "the golden trace is past the limit of %d fields a type or %d in all",
                        MAX_FIELDS, MAX_VALUES);
    field *fields = psi_alloc(room, sizeof *fields, compare->error);
    if (!fields) return false;
    if (count) memcpy(fields, from, count * sizeof *fields);
    free(to->fields);
    to->fields = fields;
    to->count = count;
    return true;
}

static bool read_fields(const comparison *compare, record *into, char *line, bool defining) {
    for (char *name; *(name = take_word(&line));) {
        char *value = strchr(name, '=');
        if (!value) return damaged(compare, "a word has no '='");
        *value++ = '\0';
        field *found = defining ? &into->fields[into->count++] : field_named(into, name, 0);
        if (!found) return damaged(compare, "a field is not one of its type's");
        *found = (field){name, value};
    }
    return true;
}

static bool read_type(comparison *compare, side *from, char *line) {
    const char *name = take_word(&line);
    const int32_t number = number_for(compare, "*type ", name);
    size_t room = 0;
    for (const char *at = line; *at; at++) room += *at == '=';
    if (number < 0 || !give_fields(compare, &from->records.items[number], NULL, 0, room))
        return false;
    from->records.items[number].type = name;
    return read_fields(compare, &from->records.items[number], line, true);
}

static bool read_change(comparison *compare, side *from, char *line) {
    static const field world[] = {{"room", ""}, {"random", ""}, {"terrain", ""}};
    const char *label = take_word(&line);
    const int32_t number = number_for(compare, "", label);
    if (number < 0 || !PSI_PUSH(compare->touched, number, compare->error)) return false;
    const bool arrives = strncmp(line, "is ", 3) == 0;
    if (arrives) take_word(&line);
    const int32_t type = arrives ? number_for(compare, "*type ", take_word(&line)) : number;
    if (type < 0) return false;
    record *it = &from->records.items[number];
    const record *defaults = &from->records.items[type];
    it->line = from->line;
    if (strcmp(label, "*") == 0 && !it->type) {
        it->type = "world";
        if (!give_fields(compare, it, world, PSI_COUNT(world), PSI_COUNT(world))) return false;
    }
    if (!defaults->type)
        return damaged(compare, "an instance or a type is used before it is introduced");
    if (arrives && !give_fields(compare, it, defaults->fields, defaults->count, defaults->count))
        return false;
    it->placed &= !arrives;
    it->type = strcmp(line, "gone") == 0 ? NULL : defaults->type;
    return !it->type || read_fields(compare, it, line, false);
}

static char *take_line(side *from) {
    char *line = from->rest, *end = line + strcspn(line, "\r\n");
    from->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    for (*end = '\0'; end > line && (end[-1] == ' ' || end[-1] == '\t');) *--end = '\0';
    from->line++;
    return line;
}

/* Reads the lines of one frame, and notes the frame of the next line. */
static bool read_frame(comparison *compare, side *from, int32_t frame) {
    while (from->last_frame < 0) {
        from->rest += strspn(from->rest, " \t");
        if (!*from->rest) return damaged(compare, "it has no 'end' line, so it is cut short");
        const long next = strtol(from->rest, NULL, 10);
        from->frame = (int32_t)(next < PSI_MAX_FRAMES ? next < 0 ? 0 : next : PSI_MAX_FRAMES);
        if (from->frame > frame) return true;
        char *line = take_line(from);
        const char *first = take_word(&line);
        int32_t own = 0;
        bool ok = true;
        if (strcmp(first, "type") == 0)
            ok = read_type(compare, from, line);
        else if (strcmp(first, "end") == 0)
            ok = psi_parse_int(take_word(&line), "the last frame", frame, PSI_MAX_FRAMES,
                               &from->last_frame, compare->error);
        else if (*first)
            ok = psi_parse_int(first, "the frame", frame, frame, &own, NULL)
                     ? read_change(compare, from, line)
                     : damaged(compare, "a line does not start with its frame");
        if (!ok) {
            from->last_frame = -1;
            return false;
        }
    }
    from->frame = INT32_MAX;
    return true;
}

static bool same_text(const char *a, const char *b) {
    double left = 0, right = 0;
    return strcmp(a, b) == 0 ||
           (psi_parse_number(a, &left, NULL) && psi_parse_number(b, &right, NULL) &&
            psi_double_bits(left) == psi_double_bits(right));
}

static bool records_differ(const record *old, const record *new, const char *label, char *text,
                           size_t size) {
    if (!old->type && !new->type) return false;
    if (!old->type || !new->type || strcmp(old->type, new->type) != 0) {
        snprintf(text, size, "%.200s was %.100s in the golden trace, and is now %.100s", label,
                 old->type ? old->type : "gone", new->type ? new->type : "gone");
        return true;
    }
    for (size_t i = 0; i < old->count; i++) {
        const field *now = field_named(new, old->fields[i].name, i);
        if (now && same_text(old->fields[i].value, now->value)) continue;
        snprintf(text, size, "%.200s.%.100s was %.200s in the golden trace, and is now %.200s",
                 strcmp(label, "*") == 0 ? "the world" : label, old->fields[i].name,
                 old->fields[i].value, now ? now->value : "not a field");
        return true;
    }
    return false;
}

static bool extend_path(const comparison *compare, side *of, record *it) {
    const field *x = field_named(it, "x", 0), *y = field_named(it, "y", 1);
    psi_stroke stroke = {it->x, it->y, 0, 0};
    if (!it->type || !x || !y ||
        !psi_parse_int(x->value, "", -PS_MAX_COORD, PS_MAX_COORD, &stroke.x2, NULL) ||
        !psi_parse_int(y->value, "", -PS_MAX_COORD, PS_MAX_COORD, &stroke.y2, NULL))
        return true;
    const bool drawn = it->placed && of->paths->count < MAX_STROKES;
    it->x = stroke.x2, it->y = stroke.y2, it->placed = true;
    return !drawn || PSI_PUSH(*of->paths, stroke, compare->error);
}

static bool compare_frame(comparison *compare, int32_t frame, bool both_run) {
    psi_trace_difference *difference = compare->difference;
    for (size_t i = 0; i < compare->touched.count; i++) {
        const int32_t number = compare->touched.items[i];
        record *old = &compare->sides[0].records.items[number],
               *new = &compare->sides[1].records.items[number];
        char text[800];
        if (!extend_path(compare, &compare->sides[0], old) ||
            !extend_path(compare, &compare->sides[1], new))
            return false;
        if (difference->differ || !both_run ||
            !records_differ(old, new, compare->labels.list.items[number], text, sizeof text))
            continue;
        difference->differ = true;
        difference->line = old->line;
        difference->focus = (ps_rect){new->x, new->y, 1, 1};
        snprintf(difference->message, sizeof difference->message, "frame %d: %s", frame, text);
    }
    compare->touched.count = 0;
    return true;
}

static bool read_header(const comparison *compare, side *from) {
    const char *line = take_line(from);
    const size_t length = strlen(PSI_TRACE_HEADER " ");
    int32_t version = 0;
    if (strncmp(line, PSI_TRACE_HEADER " ", length) != 0 ||
        !psi_parse_int(line + length, "", 1, INT32_MAX, &version, NULL))
        return damaged(compare, "it does not start with '" PSI_TRACE_HEADER "' and a version");
    return version <= PSI_TRACE_VERSION ||
           PSI_FAIL(compare->error, PS_ERROR_INPUT,
                    "the golden trace has version %d, from a newer release", version);
}

static bool run(comparison *compare) {
    side *old = &compare->sides[0], *new = &compare->sides[1];
    if (!read_header(compare, old) || !read_header(compare, new)) return false;
    for (int32_t frame = 0; frame < INT32_MAX; frame = psi_min(old->frame, new->frame)) {
        if (!read_frame(compare, old, frame) || !read_frame(compare, new, frame)) return false;
        const bool ended = (old->last_frame >= 0 && frame > old->last_frame) ||
                           (new->last_frame >= 0 && frame > new->last_frame);
        if (!compare_frame(compare, frame, !ended)) return false;
    }
    psi_trace_difference *difference = compare->difference;
    if (difference->differ || old->last_frame == new->last_frame) return true;
    difference->differ = true;
    difference->line = old->line;
    snprintf(difference->message, sizeof difference->message,
             "the golden trace ends at frame %d, and the scene now at frame %d", old->last_frame,
             new->last_frame);
    return true;
}

bool psi_compare_traces(char *old_text, char *new_text, const char *path,
                        psi_trace_difference *difference, ps_error *error) {
    *difference = (psi_trace_difference){0};
    if (strcmp(old_text, new_text) == 0) return true;
    comparison compare = {.difference = difference, .error = error};
    compare.sides[0] = (side){.rest = old_text, .last_frame = -1, .paths = &difference->old_paths};
    compare.sides[1] = (side){.rest = new_text, .last_frame = -1, .paths = &difference->new_paths};
    const bool ok = run(&compare);
    for (side *it = compare.sides; it < compare.sides + 2; it++) {
        for (size_t i = 0; i < it->records.count; i++) free(it->records.items[i].fields);
        free(it->records.items);
    }
    psi_names_free(&compare.labels);
    free(compare.touched.items);
    return ok || psi_fail_at(error, path, compare.sides[0].line);
}
