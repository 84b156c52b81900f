/* Writes whatever a reader could not have worked out from the frames before. */
#include "base/number.h"
#include "pixelstep/pause.h"
#include "trace/trace.h"

#include <stdlib.h>

enum { FIELDS_IN_A_LINE = 8, MOST_COMPARED = 64 };

/* A line that is begun only when it has something to say. */
typedef struct {
    psi_tracer *tracer;
    const ps_world *world;
    const char *label;
    const ps_instance *instance; /* NULL for the world */
    bool begun;
    psi_field_set shown; /* which of x and y it gives */
} line;

static ps_error *first_error(psi_tracer *tracer) {
    return tracer->error.status == PS_OK ? &tracer->error : NULL;
}

/* Where up to `most` more bytes and a NUL can go, or NULL after an error. */
static char *open_end(psi_tracer *tracer, size_t most) {
    return tracer->error.status == PS_OK &&
                   PSI_RESERVE(tracer->text, tracer->text.count + most + 1, &tracer->error)
               ? tracer->text.items + tracer->text.count
               : NULL;
}

static void close_end(psi_tracer *tracer, char *end) {
    *end = '\0';
    tracer->text.count = (size_t)(end - tracer->text.items);
    if (tracer->text.count > PSI_MAX_FILE_BYTES)
        psi_set_error(&tracer->error, PS_ERROR_LIMIT,
                      "the golden trace would be past the limit of %d MiB",
                      PSI_MAX_FILE_BYTES >> 20);
}

static inline void put(psi_tracer *tracer, const char *text) {
    const size_t length = strlen(text);
    char *end = open_end(tracer, length);
    if (end) close_end(tracer, (char *)memcpy(end, text, length + 1) + length);
}

static inline void put_word(psi_tracer *tracer, const char *before, const char *word) {
    put(tracer, before);
    char *end = open_end(tracer, PSI_ESCAPED_BYTES * strlen(word));
    if (end) close_end(tracer, psi_escape_word(end, word, ""));
}

static inline void put_number(psi_tracer *tracer, const char *before, double number) {
    put(tracer, before);
    char *end = open_end(tracer, PSI_NUMBER_SIZE);
    if (end) close_end(tracer, end + strlen(psi_format_number(number, end)));
}

static void put_field(psi_tracer *tracer, const char *name, const psi_cell *value) {
    put_word(tracer, " ", name);
    if (value->text)
        put_word(tracer, "=", value->text);
    else
        put_number(tracer, "=", value->number);
    if (value->rate == 0) return;
    put_word(tracer, " ", name);
    put_number(tracer, "+=", value->rate);
}

/* After a name, the editor's id lets a reader follow the instance should another take the name. */
static void put_arrival(const line *out) {
    char buffer[PSI_LABEL_SIZE];
    const char *by_id =
        psi_goes_by_name(out->world, out->instance)
            ? psi_editor_label(out->world->assets, psi_placement_of(out->instance), buffer)
            : NULL;
    put_word(out->tracer, "", psi_instance_kind(out->instance)->name);
    if (by_id) put_word(out->tracer, " ", strrchr(by_id, '@'));
}

static void begin(line *out, const char *verb) {
    if (out->begun) return;
    out->begun = true;
    put_number(out->tracer, "", (double)out->world->state.frame);
    put(out->tracer, " ");
    put(out->tracer, out->label);
    if (verb) put(out->tracer, verb);
    if (!out->instance) return;
    if (verb) put_arrival(out);
    if (out->shown & psi_field_bit(PSI_CELL_X)) put_number(out->tracer, " x=", out->instance->x);
    if (out->shown & psi_field_bit(PSI_CELL_Y)) put_number(out->tracer, " y=", out->instance->y);
}

static psi_cell lasting(psi_tracer *tracer, psi_cell cell) {
    if (!cell.text) return cell;
    const int32_t number = psi_names_add(&tracer->texts, cell.text, first_error(tracer));
    cell.text = number < 0 ? "" : tracer->texts.list.items[number];
    return cell;
}

static void state(line *out, const char *name, psi_cell *cell, psi_cell live) {
    begin(out, NULL);
    put_field(out->tracer, name, &live);
    *cell = lasting(out->tracer, live);
}

/* A change that comes twice in a row is taken for a rate. */
static inline void follow(line *out, const char *name, psi_cell *cell, psi_cell live) {
    const double before = cell->number, guess = cell->guess;
    psi_cell_advance(cell);
    cell->guess = 0;
    if (psi_cell_is(cell, live)) return;
    const double change = live.number - before, tidy = psi_nearest(change * 1e9) / 1e9;
    if (guess != 0 && before + guess == live.number)
        live.rate = guess;
    else if (isfinite(change))
        live.guess = before + tidy == live.number ? tidy : change;
    state(out, name, cell, live);
}

/* The rest follow from other fields, and would only add a line to every frame. */
static bool is_traced(const psi_variable *variable) {
    if (variable->is_alarm) return true;
    return psi_is_stored(variable) && variable->offset != offsetof(ps_instance, xprevious) &&
           variable->offset != offsetof(ps_instance, yprevious) &&
           variable->offset != offsetof(ps_instance, image_index);
}

static psi_cell live_cell(psi_tracer *tracer, const ps_world *world, const ps_instance *instance,
                          const psi_variable *variable) {
    char buffer[PSI_LABEL_SIZE];
    return lasting(tracer, psi_cell_of(&tracer->trace_state, world, instance, variable, buffer));
}

/* The value that most of a kind's first instances have, if several do, or else its default. So a
 * value that a create event works out from a default is written once, and not for each. */
static psi_cell usual_value(psi_tracer *tracer, const ps_world *world, const psi_kind *kind,
                            const psi_variable *variable) {
    psi_cell values[MOST_COMPARED], leader = {0};
    size_t count = 0, lead = 0, votes = 0;
    PSI_EACH (world, kind->type, instance) {
        if (count == MOST_COMPARED) break;
        if (psi_instance_kind(instance) != kind) continue;
        const psi_cell value = values[count++] = live_cell(tracer, world, instance, variable);
        if (!lead) leader = value;
        lead = psi_cell_is(&leader, value) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < count; i++) votes += psi_cell_is(&leader, values[i]);
    return votes > 1 && 2 * votes > count ? leader
                                          : live_cell(tracer, world, kind->defaults, variable);
}

/* Describes a kind's first `count` variables, where they differ from `common`. A field's line
 * depends on its number alone, so that a change to one moves no other. */
static psi_trace_type *describe(psi_tracer *tracer, const ps_world *world, const char *name,
                                const psi_kind *kind, size_t count, const psi_trace_type *common) {
    ps_error *error = &tracer->error;
    psi_trace_type *type = psi_trace_type_named(&tracer->trace_state, name, error);
    if (!type || type->kind) return type;
    type->kind = kind;
    put_word(tracer, "type ", name);
    for (size_t i = 0, row = SIZE_MAX; i < count; i++) {
        const psi_variable *variable = &kind->variables.items[i];
        const char *field = variable->name;
        if (!is_traced(variable) || variable->hides) continue;
        /* A game's field takes the place of the one that it hides, as it does for a reader. */
        if (variable->hidden) variable = psi_variable_named(kind, field, NULL);
        const size_t cell = type->variables.count;
        const bool ignored = common && psi_is_ignored(tracer->scene, kind, field);
        const bool inherited = common && cell < common->defaults.count;
        const psi_cell initial = common && cell >= PSI_MOTION_CELLS
                                     ? usual_value(tracer, world, kind, variable)
                                     : live_cell(tracer, world, kind->defaults, variable);
        const psi_cell unwritten = inherited ? common->defaults.items[cell] : initial;
        if (!psi_trace_add_field(&tracer->trace_state, type, field, ignored ? unwritten : initial,
                                 error) ||
            !psi_trace_match_field(type, ignored ? NULL : variable, error))
            return NULL;
        if (ignored || (inherited && psi_cell_is(&unwritten, initial))) continue;
        if (row != SIZE_MAX && row != cell / FIELDS_IN_A_LINE) put_word(tracer, "\ntype ", name);
        row = cell / FIELDS_IN_A_LINE;
        put_field(tracer, field, &initial);
    }
    put(tracer, "\n");
    return type;
}

static psi_record *introduce(psi_tracer *tracer, const ps_world *world,
                             const ps_instance *instance) {
    psi_trace_state *trace_state = &tracer->trace_state;
    const psi_kind *kind = psi_instance_kind(instance);
    const psi_trace_type *common =
        describe(tracer, world, PSI_COMMON_TYPE, world->assets->kinds.items[0],
                 psi_common_variable_count, NULL);
    psi_trace_type *type =
        common ? describe(tracer, world, kind->name, kind, kind->variables.count, common) : NULL;
    const char *label = type ? psi_trace_label(trace_state, world, instance, &tracer->error) : NULL;
    psi_record *record =
        label ? psi_trace_add_record(trace_state, label, type, world->state.frame, &tracer->error)
              : NULL;
    if (record) record->id = instance->id;
    return record;
}

/* The changed cells among cells `from` to `to` - 1. */
static void write_fields(line *out, psi_record *record, psi_field_set changed, size_t from,
                         size_t to) {
    char buffer[PSI_LABEL_SIZE];
    const bool is_new = record->born == out->world->state.frame;
    for (size_t i = psi_next_field(changed, from); i < to; i = psi_next_field(changed, i + 1)) {
        const psi_variable *variable = record->type->variables.items[i];
        if (!variable) continue;
        const psi_cell live =
            psi_cell_of(&out->tracer->trace_state, out->world, out->instance, variable, buffer);
        psi_cell *cell = &record->cells[i];
        if (!is_new && i != PSI_CELL_CX && i != PSI_CELL_CY)
            follow(out, record->type->fields.list.items[i], cell, live);
        else if (!psi_cell_is(cell, live))
            state(out, record->type->fields.list.items[i], cell, live);
        if (cell->rate != 0 || cell->guess != 0) record->changing |= psi_field_bit(i);
    }
}

/* Without it, one that is stopped with some velocity would need a line in every frame. */
static void write_stop(const line *out, psi_record *record) {
    const ps_instance *self = out->instance;
    const bool stopped = ps_is_stopped(out->world, self) && (self->vx != 0 || self->vy != 0);
    if (stopped == record->stopped) return;
    record->stopped = stopped;
    begin(&(line){out->tracer, out->world, .label = record->label},
          stopped ? " stops\n" : " resumes\n");
}

static void write_instance(line *out, psi_record *record, bool last) {
    const bool is_new = record->born == out->world->state.frame;
    psi_cell *cells = record->cells;
    psi_field_set changed = 0;
    if (!psi_record_changes(record, out->instance, &changed, &out->tracer->error)) return;
    record->changing = 0;
    if (is_new)
        begin(out, " is ");
    else if (PSI_UNLIKELY(out->world->any_stopped || record->stopped))
        write_stop(out, record);
    if (changed) write_fields(out, record, changed, PSI_CELL_VX, PSI_CELL_CX);
    if (!is_new) psi_record_extrapolate(record);
    const psi_field_set deviations = psi_record_deviations(record, out->instance);
    changed |= deviations;
    if (changed) write_fields(out, record, changed, PSI_CELL_CX, record->type->variables.count);
    /* Where things end up is worth a line to whoever reads a diff. */
    if (deviations & PSI_PLACE_SET || (last && record->drifted && out->shown & PSI_PLACE_SET))
        begin(out, NULL);
    if (!out->begun) return;
    cells[PSI_CELL_X] = (psi_cell){.number = out->instance->x};
    cells[PSI_CELL_Y] = (psi_cell){.number = out->instance->y};
    record->drifted = false;
    put(out->tracer, "\n");
}

static void write_facts(psi_tracer *tracer, const ps_world *world) {
    line out = {tracer, world, .label = "*"};
    if (!psi_trace_world_frame(&tracer->trace_world, world, first_error(tracer))) return;
    for (size_t i = 0; i < PSI_FACTS; i++)
        follow(&out, psi_fact_names[i], &tracer->facts[i], tracer->trace_world.facts[i]);
    if (out.begun) put(tracer, "\n");
}

/* Both lists are oldest first, so the last record keeps its place only if all before it do. */
static bool none_has_gone(const psi_trace_state *trace_state, const ps_world *world) {
    const size_t count = trace_state->records.count;
    return count && psi_id_at(world, count - 1) == trace_state->records.items[count - 1]->id;
}

static void write_departures(psi_tracer *tracer, const ps_world *world) {
    if (!tracer->scene->ignored.count && none_has_gone(&tracer->trace_state, world)) return;
    for (size_t i = 0; i < tracer->trace_state.records.count; i++) {
        psi_record *record = tracer->trace_state.records.items[i];
        if (psi_by_id(world, record->id)) continue;
        begin(&(line){tracer, world, .label = record->label}, " gone\n");
        psi_trace_remove_record(&tracer->trace_state, record);
    }
    psi_trace_state_sweep(&tracer->trace_state);
}

void psi_tracer_begin(psi_tracer *tracer, const psi_scene *scene) {
    *tracer = (psi_tracer){.scene = scene, .trace_state.version = PSI_TRACE_VERSION};
    psi_trace_world_begin(&tracer->trace_world, scene);
    psi_blank_facts(tracer->facts);
    put_number(tracer, PSI_TRACE_HEADER " ", PSI_TRACE_VERSION);
    put(tracer, "\n");
}

bool psi_trace_frame(psi_tracer *tracer, const ps_world *world, bool last, ps_error *error) {
    write_facts(tracer, world);
    write_departures(tracer, world);
    size_t known = 0;
    PSI_EACH (world, NULL, instance) {
        if (tracer->error.status != PS_OK) break;
        if (psi_ignores(tracer->scene, instance)) continue;
        psi_prefetch_pair(&tracer->trace_state, world, known);
        psi_record *record = known < tracer->trace_state.records.count
                                 ? tracer->trace_state.records.items[known]
                                 : introduce(tracer, world, instance);
        if (record)
            write_instance(
                &(line){tracer, world, record->label, instance, false, record->type->drifting},
                record, last);
        known++;
    }
    if (last) put_number(tracer, "end ", (double)world->state.frame);
    if (last) put(tracer, "\n");
    if (tracer->error.status != PS_OK && error) *error = tracer->error;
    return tracer->error.status == PS_OK;
}

void psi_tracer_free(psi_tracer *tracer) {
    psi_trace_state_free(&tracer->trace_state);
    psi_trace_world_free(&tracer->trace_world);
    psi_names_free(&tracer->texts);
    free(tracer->text.items);
}
