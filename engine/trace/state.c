#include "trace/state.h"
#include "base/number.h"
#include "world/accel/accel.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)PSI_LABEL_SIZE >= (int)PSI_NUMBER_SIZE, "one buffer serves for both");

enum { AHEAD = 4 };

static void free_record(psi_record *record) {
    free(record->shadow);
    free(record);
}

void psi_trace_state_free(psi_trace_state *trace_state) {
    for (size_t i = 0; i < trace_state->types.count; i++) {
        psi_trace_type *type = trace_state->types.items[i];
        psi_names_free(&type->fields);
        free(type->defaults.items);
        free(type->variables.items);
        free(type->layout.words.items);
        free(type);
    }
    for (size_t i = 0; i < trace_state->records.count; i++)
        free_record(trace_state->records.items[i]);
    psi_names_free(&trace_state->type_names);
    psi_names_free(&trace_state->labels);
    free(trace_state->types.items);
    free(trace_state->by_label.items);
    free(trace_state->records.items);
    free(trace_state->word.items);
}

static bool within(size_t count, int32_t limit, const char *what, ps_error *error) {
    return count <= (size_t)limit ||
           PSI_FAIL(error, PS_ERROR_LIMIT, "a golden trace is limited to %d %s", limit, what);
}

psi_trace_type *psi_trace_type_named(psi_trace_state *trace_state, const char *name,
                                     ps_error *error) {
    const int32_t number = psi_names_add(&trace_state->type_names, name, error);
    if (number < 0 || !within((size_t)number + 1, PSI_MAX_TRACED_TYPES, "types", error))
        return NULL;
    if ((size_t)number < trace_state->types.count) return trace_state->types.items[number];
    psi_trace_type *type = psi_alloc(1, sizeof *type, error);
    if (!type || !PSI_PUSH(trace_state->types, type, error)) {
        free(type);
        return NULL;
    }
    type->name = trace_state->type_names.list.items[number];
    return type;
}

bool psi_trace_add_field(psi_trace_state *trace_state, psi_trace_type *type, const char *name,
                         psi_cell initial, ps_error *error) {
    return within(++trace_state->fields, PSI_MAX_TRACED_FIELDS, "fields over all its types",
                  error) &&
           psi_names_add(&type->fields, name, error) >= 0 &&
           PSI_PUSH(type->defaults, initial, error);
}

bool psi_trace_match_field(psi_trace_type *type, const psi_variable *variable, ps_error *error) {
    const size_t cell = type->variables.count;
    const bool drifts = cell < PSI_MOTION_CELLS && psi_field_bit(cell) & PSI_DRIFT_SET;
    if (variable && drifts) type->drifting |= psi_field_bit(cell);
    return PSI_PUSH(type->variables, variable, error) &&
           (!variable || drifts || psi_layout_add(&type->layout, cell, variable, error));
}

/* Its number, or -1. */
static int32_t add_label(psi_trace_state *trace_state, const char *label, ps_error *error) {
    const int32_t number = psi_names_add(&trace_state->labels, label, error);
    const bool is_new = number >= 0 && (size_t)number == trace_state->by_label.count;
    return !is_new || PSI_PUSH(trace_state->by_label, NULL, error) ? number : -1;
}

psi_record *psi_trace_add_record(psi_trace_state *trace_state, const char *label,
                                 psi_trace_type *type, int64_t frame, ps_error *error) {
    const size_t count = type->defaults.count;
    if (!within(trace_state->cells += count, PSI_MAX_CELLS_AT_ONCE, "values in one frame", error) ||
        !within(trace_state->cells_ever += count, PSI_MAX_CELLS_EVER,
                "values over all its instances", error))
        return NULL;
    const int32_t number = add_label(trace_state, label, error);
    if (number < 0) return NULL;
    psi_record *record = psi_alloc(1, sizeof *record + count * sizeof(psi_cell), error);
    if (!record || !PSI_PUSH(trace_state->records, record, error)) {
        free(record);
        return NULL;
    }
    record->type = type;
    record->label = trace_state->labels.list.items[number];
    record->place = trace_state->records.count - 1;
    record->born = frame;
    memcpy(record->cells, type->defaults.items, count * sizeof(psi_cell));
    type->used = true;
    return trace_state->by_label.items[number] = record;
}

bool psi_trace_add_alias(psi_trace_state *trace_state, psi_record *record, const char *alias,
                         ps_error *error) {
    const int32_t number = add_label(trace_state, alias, error);
    if (number < 0 || trace_state->by_label.items[number]) return number >= 0;
    record->alias = trace_state->labels.list.items[number];
    trace_state->by_label.items[number] = record;
    return true;
}

void psi_trace_drop_alias(psi_trace_state *trace_state, psi_record *record) {
    if (!record->alias) return;
    trace_state->by_label.items[psi_names_find(&trace_state->labels, record->alias)] = NULL;
    record->alias = NULL;
}

psi_record *psi_trace_find_record(const psi_trace_state *trace_state, const char *label) {
    const int32_t number = psi_names_find(&trace_state->labels, label);
    return number < 0 ? NULL : trace_state->by_label.items[number];
}

void psi_trace_remove_record(psi_trace_state *trace_state, psi_record *record) {
    record->gone = trace_state->any_removed = true;
    trace_state->by_label.items[psi_names_find(&trace_state->labels, record->label)] = NULL;
    psi_trace_drop_alias(trace_state, record);
}

void psi_trace_state_sweep(psi_trace_state *trace_state) {
    if (!trace_state->any_removed) return;
    trace_state->any_removed = false;
    size_t kept = 0;
    for (size_t i = 0; i < trace_state->records.count; i++) {
        psi_record *record = trace_state->records.items[kept] = trace_state->records.items[i];
        record->place = kept;
        kept += !record->gone;
        if (!record->gone) continue;
        trace_state->cells -= record->type->defaults.count;
        free_record(record);
    }
    trace_state->records.count = kept;
}

char *psi_escape_word(char *out, const char *word, const char *marks) {
    for (; *word; word++) {
        const uint8_t byte = (uint8_t)*word;
        if (byte > ' ' && byte != '%' && byte != '=' && !(*marks && strchr(marks, byte))) {
            *out++ = *word;
            continue;
        }
        *out++ = '%';
        *out++ = "0123456789ABCDEF"[byte / 16];
        *out++ = "0123456789ABCDEF"[byte % 16];
    }
    *out = '\0';
    return out;
}

/* A name must not pass for the world, or for the label of an instance that has none. */
const char *psi_trace_word(psi_trace_state *trace_state, const char *word, bool is_name,
                           ps_error *error) {
    const char *marks = trace_state->version == 1 ? "#*" : "*@/+:";
    if (!PSI_RESERVE(trace_state->word, PSI_ESCAPED_BYTES * strlen(word) + 1, error)) return NULL;
    psi_escape_word(trace_state->word.items, word, is_name ? marks : "");
    return trace_state->word.items;
}

/* Version 1 knew an instance with no name by how many had been made before it. */
static const char *label_of(const psi_trace_state *trace_state, const ps_world *world,
                            const ps_instance *instance, char buffer[PSI_LABEL_SIZE]) {
    if (trace_state->version > 1) return psi_label(world, instance, buffer);
    if (psi_name_of(instance) >= 0)
        return world->assets->instance_names.list.items[psi_name_of(instance)];
    snprintf(buffer, PSI_LABEL_SIZE, "%.64s#%llu", psi_instance_kind(instance)->name,
             (unsigned long long)psi_serial_of(instance->id));
    return buffer;
}

const char *psi_trace_label(psi_trace_state *trace_state, const ps_world *world,
                            const ps_instance *instance, ps_error *error) {
    char buffer[PSI_LABEL_SIZE];
    const char *label = label_of(trace_state, world, instance, buffer);
    return psi_trace_word(trace_state, label, label != buffer, error);
}

void psi_record_extrapolate(psi_record *record) {
    for (int32_t axis = 0; axis < 2 && !record->stopped; axis++) {
        psi_cell *place = &record->cells[PSI_CELL_X + axis];
        psi_cell *remainder = &record->cells[PSI_CELL_CX + axis];
        const double speed = record->cells[PSI_CELL_VX + axis].number;
        const double sum = remainder->number + speed, step = psi_nearest(sum);
        if (speed == 0 || !(fabs(sum) < 1e9)) continue;
        if (!(record->stated >> (PSI_CELL_X + axis) & 1))
            *place = (psi_cell){.number = place->number + step};
        if (!(record->stated >> (PSI_CELL_CX + axis) & 1))
            *remainder = (psi_cell){.number = sum - step};
        record->drifted = true;
    }
}

void psi_prefetch_record(const psi_trace_state *trace_state, size_t index) {
    if (index + 2 * AHEAD < trace_state->records.count)
        psi_prefetch_bytes(trace_state->records.items[index + 2 * AHEAD],
                           sizeof(psi_record) + PSI_MOTION_CELLS * sizeof(psi_cell));
}

void psi_prefetch_pair(const psi_trace_state *trace_state, const ps_world *world, size_t index) {
    psi_prefetch_record(trace_state, index);
    if (index + AHEAD >= trace_state->records.count) return;
    const psi_record *record = trace_state->records.items[index + AHEAD];
    if (!record->shadow) return;
    psi_prefetch_bytes(record->shadow, record->type->layout.words.count * sizeof *record->shadow);
    psi_prefetch_instance(world, index + AHEAD, record->type->kind);
}

const char *psi_field_text(const psi_trace_state *trace_state, const ps_world *world,
                           const ps_instance *instance, const psi_variable *variable,
                           char buffer[PSI_LABEL_SIZE]) {
    if (variable->type != PSI_ID)
        return psi_format_value(world->assets, variable, psi_read(NULL, instance, variable),
                                buffer);
    /* The number in an id may differ between releases. */
    const ps_id id = *(const ps_id *)psi_place_of(instance, variable);
    const ps_instance *other = psi_by_id(world, id);
    return other ? label_of(trace_state, world, other, buffer) : id ? "gone" : "none";
}

const char *psi_cell_text(const psi_cell *cell, char buffer[PSI_LABEL_SIZE]) {
    return cell->text ? cell->text : psi_format_number(cell->number, buffer);
}
