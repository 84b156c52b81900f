/* The old run is known only by its trace. To draw it, a copy of the live world is given the trace's
 * instances and fields. What a trace leaves out, such as the terrain, stays as it is now. */
#include "pixelstep/snapshot.h"
#include "trace/trace.h"

#include <stdlib.h>

typedef struct {
    psi_comparer *comparer;
    psi_trace_state *old;
    ps_world *stage;
    ps_id *ids; /* on the stage, by record; 0 for one that is left out */
    ps_error *error;
} staging;

static bool is_matched(const staging *it, const psi_record *record) {
    return record->seen.frame > ps_frame(it->stage);
}

static int by_id(const void *a, const void *b) {
    const ps_id left = *(const ps_id *)a, right = *(const ps_id *)b;
    return (left > right) - (left < right);
}

/* It uses `ids` for the matched ones, in order. */
static void remove_newcomers(const staging *it) {
    size_t count = 0;
    for (size_t i = 0; i < it->old->records.count; i++)
        if (is_matched(it, it->old->records.items[i]))
            it->ids[count++] = it->old->records.items[i]->id;
    qsort(it->ids, count, sizeof *it->ids, by_id);
    PSI_EACH (it->stage, NULL, instance) {
        if (!psi_ignores(it->comparer->scene, instance) &&
            !bsearch(&instance->id, it->ids, count, sizeof *it->ids, by_id))
            psi_remove_prop(it->stage, instance);
    }
}

static bool add_missing(const staging *it) {
    for (size_t i = 0; i < it->old->records.count; i++) {
        const psi_record *record = it->old->records.items[i];
        it->ids[i] = is_matched(it, record) ? record->id : 0;
        const psi_kind *kind =
            it->ids[i] ? NULL : psi_kind_named(it->stage->assets, record->type->name, NULL);
        if (!kind || psi_is_ignored(it->comparer->scene, kind, NULL)) continue;
        if (!record->type->kind && !psi_match_type(it->comparer, record->type, kind, it->error))
            return false;
        it->ids[i] = psi_add_prop(it->stage, kind);
    }
    return true;
}

static ps_id id_labelled(const staging *it, const char *text) {
    for (int32_t is_name = 0; is_name < 2; is_name++) {
        const char *label = psi_trace_word(it->old, text, is_name, NULL);
        const psi_record *record = label ? psi_trace_find_record(it->old, label) : NULL;
        if (record) return it->ids[record->place];
    }
    return 0;
}

/* A value that the field can no longer take is passed over. */
static void set_field(const staging *it, const ps_instance *instance, const psi_variable *variable,
                      const psi_cell *cell) {
    char buffer[PSI_LABEL_SIZE];
    const ps_assets *assets = it->stage->assets;
    psi_variable writable = *variable;
    psi_value value = {0};
    writable.read_only = false;
    if (psi_cell_is(cell, psi_cell_of(it->old, it->stage, instance, variable, buffer))) return;
    const char *text = psi_cell_text(cell, buffer);
    if (variable->type == PSI_ID)
        value.number = (double)id_labelled(it, text);
    else if (!psi_parse_value(assets, variable, text, &value, NULL) ||
             !psi_check_value(assets, &writable, value, NULL))
        return;
    psi_set(it->stage, instance, variable, value);
}

static void set_fields(const staging *it, const psi_record *record, const ps_instance *instance) {
    const ps_sprite_id before = is_matched(it, record) ? instance->sprite : 0;
    for (size_t i = 0; i < record->type->variables.count; i++)
        if (record->type->variables.items[i])
            set_field(it, instance, record->type->variables.items[i], &record->cells[i]);
    /* A trace has no `image_index`, so another sprite than the live one's plays by the clock. */
    const psi_sprite *sprite = psi_sprite_of(it->stage->assets, instance->sprite);
    if (!sprite || instance->sprite == before) return;
    const double steps = (double)it->stage->state.time * instance->image_speed * sprite->plan.speed;
    psi_set(it->stage, instance, psi_variable_named(record->type->kind, "image_index", NULL),
            (psi_value){.number = psi_abs(psi_floor(steps)) % sprite->plan.frames});
}

bool psi_restage(psi_comparer *comparer, ps_world *live, ps_world *stage, const char *label,
                 ps_id *subject, ps_error *error) {
    psi_trace_state *old = &comparer->old.trace_state;
    ps_snapshot *snapshot = ps_world_save(live, error);
    const staging it = {comparer, old, stage,
                        psi_alloc(old->records.count + 1, sizeof(ps_id), error), error};
    bool ok = snapshot && it.ids && ps_world_restore(stage, snapshot, error);
    const char *room = comparer->old.facts[PSI_FACT_ROOM].text;
    if (ok) psi_show_room(stage, room ? psi_names_find(&stage->assets->room_names, room) : -1);
    if (ok) remove_newcomers(&it);
    ok = ok && add_missing(&it);
    for (size_t i = 0; ok && i < old->records.count; i++)
        if (it.ids[i]) set_fields(&it, old->records.items[i], psi_by_id(stage, it.ids[i]));
    const psi_record *record = ok && label ? psi_trace_find_record(old, label) : NULL;
    *subject = record ? it.ids[record->place] : 0;
    ps_snapshot_destroy(snapshot);
    free(it.ids);
    return ok && psi_world_ok(stage, error);
}
