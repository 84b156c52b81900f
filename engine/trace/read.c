/* Plays a golden trace into a trace state, a frame at a time. */
#include "base/number.h"
#include "trace/trace.h"

#include <stdlib.h>

#define DAMAGED(error, format, ...)                                                                \
    PSI_FAIL(error, PS_ERROR_INPUT,                                                                \
             "the golden trace is damaged: " format                                                \
             "; restore it, or record it again with --update",                                     \
             __VA_ARGS__)

static char *take_line(psi_trace_reader *in) {
    char *line = in->rest, *end = line + strcspn(line, "\r\n");
    in->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    in->line++;
    return line;
}

static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

/* Words are too short for strspn to pay. */
static char *take_word(char **line) {
    char *word = *line;
    while (is_space(*word)) word++;
    char *end = word;
    while (*end && !is_space(*end)) end++;
    *line = end + (*end != '\0');
    *end = '\0';
    return word;
}

static char *unescape(char *word) {
    char *out = strchr(word, '%');
    if (!out) return word;
    for (const char *at = out; *at; at++) {
        const bool escaped = *at == '%' && at[1] && at[2];
        const char digits[] = {at[escaped], at[2 * escaped], '\0'};
        const bool valid = escaped && strspn(digits, "0123456789ABCDEFabcdef") == 2;
        *out++ = (char)(valid ? strtol(digits, NULL, 16) : *at);
        at += valid ? 2 : 0;
    }
    *out = '\0';
    return word;
}

typedef struct {
    const char *name;
    psi_cell value;
    bool is_rate;
} field;

static bool read_field(char *word, field *result, ps_error *error) {
    char *sign = strchr(word, '=');
    if (!sign || sign == word) return DAMAGED(error, "'%.60s' is not field=value", word);
    *result = (field){.value.text = unescape(sign + 1), .is_rate = sign[-1] == '+'};
    sign[-result->is_rate] = '\0';
    result->name = unescape(word);
    if (psi_parse_number(result->value.text, &result->value.number, NULL)) return true;
    result->value.number = NAN;
    return !result->is_rate || DAMAGED(error, "'%.60s' is not a rate", result->value.text);
}

static void set_cell(psi_cell *cell, const field *from) {
    if (from->is_rate)
        cell->rate = from->value.number;
    else
        *cell = from->value;
}

static bool inherit(psi_trace_state *trace_state, psi_trace_type *type, ps_error *error) {
    const psi_trace_type *common = psi_trace_type_named(trace_state, PSI_COMMON_TYPE, error);
    for (size_t i = 0; common && i < common->defaults.count; i++)
        if (!psi_trace_add_field(trace_state, type, common->fields.list.items[i],
                                 common->defaults.items[i], error))
            return false;
    return common != NULL;
}

static bool read_type(psi_trace_reader *in, char *line, ps_error *error) {
    static const char *const motion[PSI_MOTION_CELLS] = {"x", "y", "vx", "vy", "cx", "cy"};
    psi_trace_type *type =
        psi_trace_type_named(&in->trace_state, unescape(take_word(&line)), error);
    if (!type || (!type->defaults.count && !inherit(&in->trace_state, type, error))) return false;
    if (type->used) return DAMAGED(error, "the type '%.60s' is described too late", type->name);
    for (char *word; *(word = take_word(&line));) {
        field next;
        if (!read_field(word, &next, error)) return false;
        const size_t count = type->defaults.count;
        const int32_t cell = psi_names_find(&type->fields, next.name);
        if (next.is_rate ||
            (cell < 0 && count < PSI_MOTION_CELLS && strcmp(next.name, motion[count]) != 0))
            return DAMAGED(error, "the field '%.60s' is out of place", next.name);
        if (cell >= 0)
            type->defaults.items[cell] = next.value;
        else if (!psi_trace_add_field(&in->trace_state, type, next.name, next.value, error))
            return false;
    }
    return true;
}

static bool read_facts(psi_trace_reader *in, char *line, ps_error *error) {
    in->facts_line = in->line;
    for (char *word; *(word = take_word(&line));) {
        field next;
        if (!read_field(word, &next, error)) return false;
        const int32_t fact = psi_find_word(psi_fact_names, next.name);
        if (fact < 0) return DAMAGED(error, "the world has no field '%.60s'", next.name);
        set_cell(&in->facts[fact], &next);
    }
    return true;
}

static psi_record *read_arrival(psi_trace_reader *in, const char *label, const char *name,
                                ps_error *error) {
    psi_record *holder = psi_trace_find_record(&in->trace_state, label);
    if (holder && holder->alias && strcmp(holder->alias, label) == 0)
        psi_trace_drop_alias(&in->trace_state, holder); /* that one has come from another room */
    psi_trace_type *type = psi_trace_type_named(&in->trace_state, name, error);
    const bool ok = type &&
                    (type->defaults.count >= PSI_MOTION_CELLS ||
                     DAMAGED(error, "the type '%.60s' is not described", name)) &&
                    (!psi_trace_find_record(&in->trace_state, label) ||
                     DAMAGED(error, "'%.60s' is there already", label));
    return ok ? psi_trace_add_record(&in->trace_state, label, type, in->frame, error) : NULL;
}

/* `id` starts with its '@'. */
static bool read_alias(psi_trace_reader *in, psi_record *record, char *id, ps_error *error) {
    char label[PSI_LABEL_SIZE];
    snprintf(label, sizeof label, "%.64s%.65s", record->type->name, unescape(id));
    const char *alias = psi_trace_word(&in->trace_state, label, false, error);
    return alias && psi_trace_add_alias(&in->trace_state, record, alias, error);
}

static bool read_change(psi_trace_reader *in, char *line, ps_error *error) {
    const char *label = take_word(&line);
    if (strcmp(label, "*") == 0) return read_facts(in, line, error);
    char *word = take_word(&line);
    psi_record *record = psi_trace_find_record(&in->trace_state, label);
    if (strcmp(word, "is") == 0) {
        record = read_arrival(in, label, unescape(take_word(&line)), error);
        if (!record) return false;
        word = take_word(&line);
        if (*word == '@' && !strchr(word, '=')) {
            if (!read_alias(in, record, word, error)) return false;
            word = take_word(&line);
        }
    }
    if (!record) return DAMAGED(error, "'%.60s' is not there in frame %d", label, in->frame);
    record->line = in->line;
    if (strcmp(word, "gone") == 0) {
        psi_trace_remove_record(&in->trace_state, record);
        word = take_word(&line);
    }
    if (strcmp(word, "stops") == 0 || strcmp(word, "resumes") == 0) {
        record->stopped = *word == 's';
        word = take_word(&line);
    }
    for (; *word; word = take_word(&line)) {
        field next;
        if (!read_field(word, &next, error)) return false;
        const int32_t cell = psi_names_find(&record->type->fields, next.name);
        if (cell < 0)
            return DAMAGED(error, "the type '%.60s' has no field '%.60s'", record->type->name,
                           next.name);
        set_cell(&record->cells[cell], &next);
        record->changing |= psi_field_bit((size_t)cell);
        if (cell < PSI_MOTION_CELLS) record->stated |= 1U << cell;
    }
    return true;
}

static bool read_end(psi_trace_reader *in, char *line, ps_error *error) {
    const char *word = take_word(&line);
    if (!psi_parse_int(word, "", in->frame, PSI_MAX_FRAMES, &in->last_frame, NULL))
        return DAMAGED(error, "'%.60s' cannot be its last frame", word);
    while (!*(word = take_word(&line)) && *in->rest) line = take_line(in);
    return !*word || DAMAGED(error, "'%.60s' comes after its end", word);
}

static bool read_line(psi_trace_reader *in, ps_error *error) {
    char *line = take_line(in);
    const char *first = take_word(&line);
    if (!*first || *first == '#') return true;
    if (strcmp(first, "type") == 0) return read_type(in, line, error);
    if (strcmp(first, "end") == 0) return read_end(in, line, error);
    if (strncmp(first, "<<<<<<<", 7) == 0) return DAMAGED(error, "it has %s", "a merge conflict");
    return psi_parse_int(first, "", in->frame, in->frame, &(int32_t){0}, NULL)
               ? read_change(in, line, error)
               : DAMAGED(error, "a line cannot start with '%.60s' here", first);
}

static bool next_line_is_due(psi_trace_reader *in) {
    if (in->frame < in->next_frame) return false;
    const char *start = in->rest + strspn(in->rest, " \t");
    const long frame = *start >= '0' && *start <= '9' ? strtol(start, NULL, 10) : 0;
    in->next_frame = frame > PSI_MAX_FRAMES ? 0 : (int32_t)frame;
    return in->next_frame <= in->frame;
}

static void advance(psi_record *record) {
    const psi_field_set changing = record->changing;
    record->changing = 0;
    record->seen.before = psi_record_place(record);
    for (size_t i = psi_next_field(changing, 0); i < record->type->defaults.count;
         i = psi_next_field(changing, i + 1)) {
        psi_cell_advance(&record->cells[i]);
        if (record->cells[i].rate != 0) record->changing |= psi_field_bit(i);
    }
}

bool psi_trace_read_frame(psi_trace_reader *in, ps_error *error) {
    psi_trace_state *trace_state = &in->trace_state;
    in->frame++;
    for (size_t i = 0; i < PSI_FACTS; i++) psi_cell_advance(&in->facts[i]);
    for (size_t i = 0; i < trace_state->records.count; i++) {
        psi_prefetch_record(trace_state, i);
        advance(trace_state->records.items[i]);
    }
    while (in->last_frame < 0 && next_line_is_due(in))
        if (!(*in->rest ? read_line(in, error)
                        : DAMAGED(error, "it is cut short, with no %s", "'end'")))
            return psi_fail_at(error, in->path, in->line);
    psi_trace_state_sweep(trace_state);
    for (size_t i = 0; i < trace_state->records.count; i++) {
        psi_record *record = trace_state->records.items[i];
        psi_prefetch_record(trace_state, i);
        if (record->born < in->frame) psi_record_extrapolate(record);
        record->stated = 0;
    }
    return true;
}

static bool read_header(psi_trace_reader *in, ps_error *error) {
    char *line = take_line(in);
    while (!line[strspn(line, " \t")] && *in->rest) line = take_line(in);
    int32_t version = 0;
    if (strcmp(take_word(&line), "pixelstep") != 0 || strcmp(take_word(&line), "trace") != 0 ||
        !psi_parse_int(take_word(&line), "", 1, INT32_MAX, &version, NULL))
        return DAMAGED(error, "it does not start with '%s' and a version", PSI_TRACE_HEADER);
    in->trace_state.version = version;
    return version <= PSI_TRACE_VERSION ||
           PSI_FAIL(
               error, PS_ERROR_INPUT,
               "the golden trace has version %d, from a newer release; this one reads up to %d",
               version, PSI_TRACE_VERSION);
}

bool psi_trace_read_start(psi_trace_reader *in, char *text, const char *path, ps_error *error) {
    *in = (psi_trace_reader){.path = path, .frame = -1, .last_frame = -1};
    in->rest = text;
    psi_blank_facts(in->facts);
    return read_header(in, error) || psi_fail_at(error, path, in->line);
}
