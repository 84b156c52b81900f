/* Which of a trace's instances, types and fields are which of the game's. */
#include "trace/trace.h"

/* The record with a label, unless another living instance has it. */
static psi_record *available(const psi_trace_state *trace_state, const ps_world *world,
                             const ps_instance *instance, const char *label) {
    psi_record *record = label ? psi_trace_find_record(trace_state, label) : NULL;
    const bool held = record && record->id != instance->id && psi_by_id(world, record->id);
    return held ? NULL : record;
}

/* Whether the editor's object that had a record's name is still there, and has lost the name. */
static bool lives_unnamed(psi_trace_state *trace_state, const ps_world *world,
                          const psi_record *record, const psi_kind *kind) {
    PSI_EACH (world, kind->type, other) {
        if (psi_goes_by_name(world, other) || psi_placement_of(other) < 0) continue;
        const char *label = psi_trace_label(trace_state, world, other, NULL);
        if (label && strcmp(label, record->alias) == 0) return true;
    }
    return false;
}

/* A name counts for more than an id in the editor, unless objects share it: then it goes to
 * whichever comes first in the file, and so may have passed from one to another. */
bool psi_match_instance(psi_trace_state *trace_state, const ps_world *world,
                        const ps_instance *instance, psi_record **record, ps_error *error) {
    char buffer[PSI_LABEL_SIZE];
    const char *label = psi_trace_label(trace_state, world, instance, error);
    if (!label) return false;
    *record = available(trace_state, world, instance, label);
    if (trace_state->version == 1 || !psi_goes_by_name(world, instance) ||
        (*record && (*record)->id == instance->id) ||
        !psi_editor_label(world->assets, psi_placement_of(instance), buffer))
        return true;
    label = psi_trace_word(trace_state, buffer, false, error);
    psi_record *by_id = available(trace_state, world, instance, label);
    if (by_id == *record) return label != NULL;
    if (!*record || (by_id && !by_id->alias) ||
        ((*record)->alias &&
         lives_unnamed(trace_state, world, *record, psi_instance_kind(instance))))
        *record = by_id;
    return label != NULL;
}

bool psi_match_type(psi_comparer *comparer, psi_trace_type *type, const psi_kind *kind,
                    ps_error *error) {
    type->kind = kind;
    for (size_t i = 0; i < type->fields.list.count; i++) {
        const char *name = type->fields.list.items[i];
        const psi_variable *variable = psi_variable_named(kind, name, NULL);
        if (variable && !psi_is_stored(variable)) variable = NULL;
        if (!variable) {
            char both[200];
            snprintf(both, sizeof both, "%.90s.%.90s", type->name, name);
            if (psi_names_add(&comparer->lost_fields, both, error) < 0) return false;
        }
        if (psi_is_ignored(comparer->scene, kind, name)) variable = NULL;
        if (!psi_trace_match_field(type, variable, error)) return false;
    }
    return true;
}
