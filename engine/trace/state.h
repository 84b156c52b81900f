/* What a golden trace says of one frame. Between its lines every instance is taken to carry on as
 * it was going, so a trace needs a line only where something happens. The writer and the reader
 * each keep a trace state; the rules here are part of the format, and so must never change. */
#ifndef PSI_TRACE_STATE_H
#define PSI_TRACE_STATE_H

#include "world/access.h"
#include "world/changes.h"

#include <math.h>

enum {
    PSI_MAX_TRACED_TYPES = 4096,
    PSI_MAX_TRACED_FIELDS = 1 << 17, /* over all types */
    PSI_MAX_CELLS_AT_ONCE = 1 << 23,
    PSI_MAX_CELLS_EVER = 1 << 26
};

/* One field's value. */
typedef struct {
    const char *text; /* NULL for a plain number */
    double number;    /* NaN for text that is not a number */
    double rate;      /* added each frame */
    double guess;     /* the writer's idea of a rate to come */
} psi_cell;

/* Every type starts with these fields. */
enum {
    PSI_CELL_X,
    PSI_CELL_Y,
    PSI_CELL_VX,
    PSI_CELL_VY,
    PSI_CELL_CX,
    PSI_CELL_CY,
    PSI_MOTION_CELLS,
    PSI_PLACE_SET = 1 << PSI_CELL_X | 1 << PSI_CELL_Y,
    PSI_DRIFT_SET = PSI_PLACE_SET | 1 << PSI_CELL_CX | 1 << PSI_CELL_CY
};

/* A type, as the trace has it. */
typedef struct {
    const char *name;
    psi_names fields;
    PSI_ARRAY(psi_cell) defaults;
    bool used;
    const psi_kind *kind;                      /* NULL until it is matched with the game's */
    PSI_ARRAY(const psi_variable *) variables; /* by field; NULL for one that is lost or ignored */
    psi_layout layout;                         /* of those, but for the cells that drift */
    psi_field_set drifting;                    /* the cells that drift and are not ignored */
} psi_trace_type;

/* An instance. */
typedef struct {
    psi_trace_type *type;
    const char *label;
    const char *alias; /* for one that goes by its name: its label by the editor's id, or NULL */
    size_t place;      /* among the records */
    ps_id id;          /* of the live one, once they are matched */
    int64_t born;      /* a frame */
    bool gone;
    bool stopped;           /* so its velocity does not move it */
    int32_t line;           /* the last about it */
    uint32_t stated;        /* a bit for each motion cell that this frame's lines gave */
    bool drifted;           /* it has moved since its last line */
    psi_field_set changing; /* cells that have a rate or a guess, or that a line has just set */
    uint64_t *shadow;       /* of the live one */
    struct {
        int64_t frame;       /* the last in which it was matched, plus one */
        ps_rect box;         /* the live one's, from its origin */
        ps_vec before, live; /* its place a frame ago, in the trace and live */
    } seen;
    psi_cell cells[];
} psi_record;

typedef struct {
    int32_t version;
    psi_names type_names, labels;
    PSI_ARRAY(psi_trace_type *) types; /* by type name */
    PSI_ARRAY(psi_record *) by_label;  /* NULL for the gone */
    PSI_ARRAY(psi_record *) records;   /* oldest first */
    size_t fields, cells, cells_ever;
    bool any_removed;
    PSI_ARRAY(char) word;
} psi_trace_state;

void psi_trace_state_free(psi_trace_state *trace_state);

/* The type of that name, old or new. */
psi_trace_type *psi_trace_type_named(psi_trace_state *trace_state, const char *name,
                                     ps_error *error);
bool psi_trace_add_field(psi_trace_state *trace_state, psi_trace_type *type, const char *name,
                         psi_cell initial, ps_error *error);
/* Matches the type's next field with one of the game's, or with NULL. */
bool psi_trace_match_field(psi_trace_type *type, const psi_variable *variable, ps_error *error);

/* A new record with its type's defaults. The label must be free. */
psi_record *psi_trace_add_record(psi_trace_state *trace_state, const char *label,
                                 psi_trace_type *type, int64_t frame, ps_error *error);
/* Lets a record be found by a second label, unless that is taken. */
bool psi_trace_add_alias(psi_trace_state *trace_state, psi_record *record, const char *alias,
                         ps_error *error);
void psi_trace_drop_alias(psi_trace_state *trace_state, psi_record *record);
psi_record *psi_trace_find_record(const psi_trace_state *trace_state, const char *label);
void psi_trace_remove_record(psi_trace_state *trace_state, psi_record *record);
/* Frees the records that were removed. */
void psi_trace_state_sweep(psi_trace_state *trace_state);

/* Writes a word as a trace escapes it, in up to PSI_ESCAPED_BYTES a byte, and gives its end. The
 * `marks` are escaped too. */
enum { PSI_ESCAPED_BYTES = 3 };
char *psi_escape_word(char *out, const char *word, const char *marks);

/* Each of these is escaped, and good until the next call. */
const char *psi_trace_word(psi_trace_state *trace_state, const char *word, bool is_name,
                           ps_error *error);
const char *psi_trace_label(psi_trace_state *trace_state, const ps_world *world,
                            const ps_instance *instance, ps_error *error);

static inline void psi_cell_advance(psi_cell *cell) {
    if (cell->rate == 0) return;
    cell->number += cell->rate;
    cell->text = NULL;
}

static inline ps_vec psi_record_place(const psi_record *record) {
    return (ps_vec){record->cells[PSI_CELL_X].number, record->cells[PSI_CELL_Y].number};
}

/* Moves a record freely by its velocity, but for the cells that are stated. */
void psi_record_extrapolate(psi_record *record);

/* The cells that may differ from the live instance, if none did at the last call. It need not
 * include those that drift, for which there is psi_record_deviations. */
static inline bool psi_record_changes(psi_record *record, const ps_instance *instance,
                                      psi_field_set *changed, ps_error *error) {
    *changed = record->changing;
    return psi_find_changes(&record->shadow, &record->type->layout, instance, changed, error);
}

/* In a crowd, a pass over the records mostly waits for memory. These fetch what it will want a few
 * steps after `index`: a record's motion, and then its shadow copy and its instance as well. */
void psi_prefetch_record(const psi_trace_state *trace_state, size_t index);
void psi_prefetch_pair(const psi_trace_state *trace_state, const ps_world *world, size_t index);

/* A live field as text, which may be in `buffer`. */
const char *psi_field_text(const psi_trace_state *trace_state, const ps_world *world,
                           const ps_instance *instance, const psi_variable *variable,
                           char buffer[PSI_LABEL_SIZE]);

/* A live field: a plain number if it is one, or else that text. */
static inline psi_cell psi_cell_of(const psi_trace_state *trace_state, const ps_world *world,
                                   const ps_instance *instance, const psi_variable *variable,
                                   char buffer[PSI_LABEL_SIZE]) {
    const void *place = psi_place_of(instance, variable);
    if (variable->type == PSI_INT) return (psi_cell){.number = *(const int32_t *)place};
    if (variable->type == PSI_NUMBER && isfinite(*(const double *)place))
        return (psi_cell){.number = *(const double *)place};
    return (psi_cell){psi_field_text(trace_state, world, instance, variable, buffer), NAN, 0, 0};
}

static inline bool psi_cell_is(const psi_cell *cell, psi_cell live) {
    if (live.text) return cell->text && strcmp(cell->text, live.text) == 0;
    return cell->number == live.number && !signbit(cell->number) == !signbit(live.number);
}

/* Those of the cells that drift whose numbers are not the live instance's. */
static inline psi_field_set psi_record_deviations(const psi_record *record,
                                                  const ps_instance *instance) {
    const double live[] = {[PSI_CELL_X] = instance->x,
                           [PSI_CELL_Y] = instance->y,
                           [PSI_CELL_CX] = instance->cx,
                           [PSI_CELL_CY] = instance->cy};
    const psi_cell *cells = record->cells;
    const uint32_t same =
        (uint32_t)psi_cell_is(&cells[PSI_CELL_X], (psi_cell){.number = live[PSI_CELL_X]})
            << PSI_CELL_X |
        (uint32_t)psi_cell_is(&cells[PSI_CELL_Y], (psi_cell){.number = live[PSI_CELL_Y]})
            << PSI_CELL_Y |
        (uint32_t)psi_cell_is(&cells[PSI_CELL_CX], (psi_cell){.number = live[PSI_CELL_CX]})
            << PSI_CELL_CX |
        (uint32_t)psi_cell_is(&cells[PSI_CELL_CY], (psi_cell){.number = live[PSI_CELL_CY]})
            << PSI_CELL_CY;
    return record->type->drifting & ~(psi_field_set)same;
}

const char *psi_cell_text(const psi_cell *cell, char buffer[PSI_LABEL_SIZE]);

#endif
