/* Only the fields that both the trace and the game have are compared, so a trace stays good when a
 * type gains or loses one. */
#include "trace/trace.h"

#include <stdlib.h>

enum {
    MOST_FIELDS_NAMED = 4,
    /* Past the first difference a trace is followed only for the picture's sake. This is how many
     * cells that may take, beyond a share for each instance that is running anyway. */
    BUDGET = 1 << 25,
    SHARE = 256
};

static void PSI_PRINTF(2, 3) add(psi_difference *difference, const char *format, ...) {
    const size_t used = strlen(difference->message);
    va_list values;
    va_start(values, format);
    vsnprintf(difference->message + used, sizeof difference->message - used, format, values);
    va_end(values);
}

/* False when one was found already. */
static bool claim(const psi_comparer *it, psi_difference *difference, int32_t line) {
    if (difference->found) return false;
    *difference = (psi_difference){true, it->old.frame, .line = line ? line : it->old.line};
    return true;
}

static void PSI_PRINTF(2, 3) set_cause(psi_difference *difference, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(difference->cause, sizeof difference->cause, format, values);
    va_end(values);
}

static const char *shown(const char *text) { return *text ? text : "empty"; }

static void add_field(const psi_comparer *it, psi_difference *difference, const char *owner,
                      const char *name, const psi_cell *old, psi_cell new) {
    char was[PSI_LABEL_SIZE], is[PSI_LABEL_SIZE];
    const char *old_text = psi_cell_text(old, was), *new_text = psi_cell_text(&new, is);
    const bool leads = !*difference->message;
    add(difference, "%s%.100s.%.100s was %.260s%s%s, and is now %.260s", leads ? "" : "; ", owner,
        name, shown(old_text), leads ? " in " : "", leads ? it->source : "", shown(new_text));
}

static ps_rect box_at(ps_rect box, ps_vec place) {
    return psi_rect_at(box, psi_floor(place.x), psi_floor(place.y));
}

/* Either may be NULL. */
static void set_subject(psi_difference *difference, const psi_record *record, ps_world *world,
                        const ps_instance *instance) {
    const ps_rect box = instance ? psi_local_box(world, instance) : record->seen.box;
    difference->label = record ? record->label : NULL;
    difference->id = ps_id_of(instance);
    if (record) difference->old_box = box_at(box, psi_record_place(record));
    if (instance) difference->new_box = box_at(box, (ps_vec){instance->x, instance->y});
}

/* One is NULL, or their types differ. An instance that only one of the runs ever has changes no
 * path by being there, so the search for a parting goes on. */
static void note_presence(psi_comparer *it, const psi_record *record, ps_world *world,
                          const ps_instance *instance, bool in_both) {
    char buffer[PSI_LABEL_SIZE];
    psi_difference *difference = in_both ? &it->parting : &it->first;
    if (!claim(it, difference, record ? record->line : 0)) return;
    const char *type = instance ? psi_instance_kind(instance)->name : NULL;
    add(difference, "%.200s was %s%.100s in %s, and is now %s%.100s",
        instance ? psi_label(world, instance, buffer) : record->label, record ? "a " : "",
        record ? record->type->name : "not there", it->source, type ? "a " : "",
        type ? type : "not there");
    if (record && type)
        set_cause(difference, "a %.100s is now a %.100s", record->type->name, type);
    else if (type)
        set_cause(difference, in_both ? "a %.100s lasts longer" : "there is a new %.100s", type);
    else if (record)
        set_cause(difference, in_both ? "a %.100s is gone sooner" : "a %.100s is missing",
                  record->type->name);
    set_subject(difference, record, world, instance);
    if (!it->first.found) it->first = *difference;
}

/* A map's object has a mask or a sprite of its own, numbered across all of the game's rooms. A
 * change to another room changes the number and nothing else. */
static bool is_own_asset(const psi_variable *variable, const psi_cell *cell) {
    const bool asset = variable->type == PSI_MASK || variable->type == PSI_SPRITE;
    return asset && cell->text && strncmp(cell->text, PSI_OWN_ASSET, strlen(PSI_OWN_ASSET)) == 0;
}

/* A value that an instance arrives with is a setting, and is worth telling in full. */
static void blame_field(const psi_comparer *it, psi_difference *difference,
                        const psi_record *record, size_t cell, psi_cell live) {
    char was[PSI_LABEL_SIZE], is[PSI_LABEL_SIZE];
    const char *type = record->type->name, *field = record->type->fields.list.items[cell];
    const bool arrives = record->born == it->old.frame;
    if (arrives && cell > PSI_CELL_Y)
        set_cause(difference, "%.64s.%.64s was %.100s, and is now %.100s", type, field,
                  shown(psi_cell_text(&record->cells[cell], was)), shown(psi_cell_text(&live, is)));
    else if (cell < PSI_MOTION_CELLS)
        set_cause(difference, "a %.100s %s", type,
                  arrives ? "starts elsewhere" : "moves differently");
    else
        set_cause(difference, "%.100s.%.100s changes differently", type, field);
}

/* Of the changed cells among the first `count` fields, names a few that differ. True when it did.
 */
static bool compare_fields(const psi_comparer *it, psi_difference *difference,
                           const psi_record *record, psi_field_set changed, size_t count,
                           ps_world *world, const ps_instance *instance) {
    char buffer[PSI_LABEL_SIZE], label[PSI_LABEL_SIZE];
    size_t named = 0;
    for (size_t i = psi_next_field(changed, 0); i < count && named < MOST_FIELDS_NAMED;
         i = psi_next_field(changed, i + 1)) {
        const psi_variable *variable = record->type->variables.items[i];
        if (!variable) continue;
        const psi_cell live = psi_cell_of(&it->old.trace_state, world, instance, variable, buffer);
        if (psi_cell_is(&record->cells[i], live)) continue;
        if (is_own_asset(variable, &record->cells[i]) && is_own_asset(variable, &live)) continue;
        if (!named++) {
            claim(it, difference, record->line);
            blame_field(it, difference, record, i, live);
            set_subject(difference, record, world, instance);
        }
        add_field(it, difference, psi_label(world, instance, label), variable->name,
                  &record->cells[i], live);
    }
    return named;
}

static void follow_action(psi_comparer *it, ps_rect box) {
    enum { MARGIN = 24 };
    const ps_rect both = it->action.w ? psi_rect_around(it->action, box) : box;
    if (both.w <= PSI_CROP_W - 2 * MARGIN && both.h <= PSI_CROP_H - 2 * MARGIN) it->action = both;
}

static bool was_in_trace(psi_trace_state *trace_state, const ps_world *world,
                         const ps_instance *instance) {
    const char *label = psi_trace_label(trace_state, world, instance, NULL);
    return label && psi_names_find(&trace_state->labels, label) >= 0;
}

/* `next` is where its record nearly always is, and moves on past it. */
static bool compare_instance(psi_comparer *it, ps_world *world, const ps_instance *instance,
                             size_t *next, ps_error *error) {
    psi_trace_state *trace_state = &it->old.trace_state;
    const psi_kind *kind = psi_instance_kind(instance);
    psi_record *record =
        *next < trace_state->records.count ? trace_state->records.items[*next] : NULL;
    if ((!record || record->id != instance->id) &&
        !psi_match_instance(trace_state, world, instance, &record, error))
        return false;
    if (record) *next = record->place + 1;
    const ps_vec place = {instance->x, instance->y};
    const ps_rect box = psi_local_box(world, instance);
    const ps_vec from = record && record->id == instance->id
                            ? record->seen.live
                            : (ps_vec){instance->xprevious, instance->yprevious};
    if (it->room == ps_room_name(world) && !psi_add_stroke(&it->new_paths, box, from, place, error))
        return false;
    if (!record || (record->type->kind != kind && strcmp(record->type->name, kind->name) != 0)) {
        if (!it->parting.found)
            note_presence(it, record, world, instance,
                          record || was_in_trace(trace_state, world, instance));
        return true;
    }
    if (!record->type->kind && !psi_match_type(it, record->type, kind, error)) return false;
    record->id = instance->id;
    record->seen.frame = world->state.frame + 1;
    record->seen.box = box;
    record->seen.live = place;
    if (!it->first.found) {
        psi_field_set changed = 0;
        if (!psi_record_changes(record, instance, &changed, error)) return false;
        changed |= psi_record_deviations(record, instance);
        if (!changed || !compare_fields(it, &it->first, record, changed,
                                        record->type->variables.count, world, instance))
            return true;
    }
    if (!it->parting.found)
        compare_fields(it, &it->parting, record, PSI_PLACE_SET, PSI_CELL_VX, world, instance);
    if (instance->id == it->parting.id && it->room == ps_room_name(world))
        follow_action(it, box_at(box, place));
    return true;
}

static bool is_ignored(const psi_comparer *it, const psi_record *record) {
    const psi_kind *kind = it->scene->ignored.count
                               ? psi_kind_named(it->scene->assets, record->type->name, NULL)
                               : NULL;
    return kind && psi_is_ignored(it->scene, kind, NULL);
}

static bool old_is_in(const psi_comparer *it, const char *room) {
    return psi_cell_is(&it->old.facts[PSI_FACT_ROOM], (psi_cell){.text = room});
}

static bool extend_old_paths(psi_comparer *it, ps_error *error) {
    if (!old_is_in(it, it->room)) return true;
    for (size_t i = 0; i < it->old.trace_state.records.count; i++) {
        const psi_record *record = it->old.trace_state.records.items[i];
        if (record->label == it->parting.label)
            follow_action(it, box_at(record->seen.box, psi_record_place(record)));
        if (record->born < it->old.frame && (record->id || !is_ignored(it, record)) &&
            !psi_add_stroke(&it->old_paths, record->seen.box, record->seen.before,
                            psi_record_place(record), error))
            return false;
    }
    return true;
}

static void compare_fact(const psi_comparer *it, psi_difference *difference, size_t fact) {
    if (psi_cell_is(&it->old.facts[fact], it->trace_world.facts[fact]) ||
        (fact == PSI_FACT_DRAWS && !it->trace_world.counts_draws) ||
        !claim(it, difference, it->old.facts_line))
        return;
    add_field(it, difference, "world", psi_fact_names[fact], &it->old.facts[fact],
              it->trace_world.facts[fact]);
    set_cause(difference, "world.%s differs", psi_fact_names[fact]);
}

/* The room comes first and the other facts last, so that the likeliest cause is named. */
static bool compare_all(psi_comparer *it, ps_world *world, ps_error *error) {
    if (!psi_trace_world_frame(&it->trace_world, world, error)) return false;
    compare_fact(it, &it->first, PSI_FACT_ROOM);
    compare_fact(it, &it->parting, PSI_FACT_ROOM);
    if (!it->parting.found) it->room = ps_room_name(world);
    size_t next = 0;
    PSI_EACH (world, NULL, instance) {
        if (psi_ignores(it->scene, instance)) continue;
        psi_prefetch_pair(&it->old.trace_state, world, next);
        if (!compare_instance(it, world, instance, &next, error)) return false;
    }
    for (size_t i = 0; i < it->old.trace_state.records.count && !it->parting.found; i++) {
        const psi_record *record = it->old.trace_state.records.items[i];
        if (record->seen.frame <= world->state.frame && !is_ignored(it, record))
            note_presence(it, record, world, NULL, record->id != 0);
    }
    for (size_t fact = 0; fact < PSI_FACTS; fact++) compare_fact(it, &it->first, fact);
    return true;
}

static bool can_follow(const psi_comparer *it) {
    return !psi_trace_is_over(&it->old) && it->budget > 0;
}

static bool follow(psi_comparer *it, ps_world *world, ps_error *error) {
    const size_t cells = it->old.trace_state.cells + PSI_FACTS,
                 share = world ? SHARE * world->living : 0;
    if ((it->first.found || !world) && cells > share) it->budget -= (int64_t)(cells - share);
    const char *room = it->room;
    if (!psi_trace_read_frame(&it->old, error) || (world && !compare_all(it, world, error)))
        return false;
    if (it->room != room) it->old_paths.count = it->new_paths.count = it->shared = 0;
    if (!world || it->parting.found) return extend_old_paths(it, error);
    it->shared = it->new_paths.count;
    return true;
}

bool psi_comparer_begin(psi_comparer *comparer, const psi_scene *scene, char *text,
                        const char *path, ps_error *error) {
    *comparer = (psi_comparer){.scene = scene,
                               .source = "the golden trace",
                               .budget = BUDGET,
                               .room = scene->assets->room_names.list.items[scene->room]};
    psi_trace_world_begin(&comparer->trace_world, scene);
    return psi_trace_read_start(&comparer->old, text, path, error);
}

bool psi_compare_frame(psi_comparer *comparer, ps_world *world, bool last, ps_error *error) {
    if (!(can_follow(comparer) ? follow(comparer, world, error)
                               : comparer->room != ps_room_name(world) ||
                                     psi_note_trails(&comparer->new_paths, world, error)))
        return false;
    if (!last) return true;
    while (can_follow(comparer))
        if (!follow(comparer, NULL, error)) return false;
    const int64_t frames = world->state.frame;
    if (comparer->old.last_frame == frames || !claim(comparer, &comparer->first, 0)) return true;
    const bool shorter = comparer->old.last_frame >= 0 && comparer->old.last_frame < frames;
    comparer->first.frame = (shorter ? comparer->old.last_frame : frames) + 1;
    set_cause(&comparer->first, "the scene is %s", shorter ? "longer" : "shorter");
    add(&comparer->first, "the scene now ends at frame %lld, and %s ", (long long)frames,
        comparer->source);
    if (comparer->old.last_frame < 0)
        add(&comparer->first, "goes on");
    else
        add(&comparer->first, "at frame %d", comparer->old.last_frame);
    return true;
}

void psi_comparer_free(psi_comparer *comparer) {
    psi_trace_state_free(&comparer->old.trace_state);
    psi_trace_world_free(&comparer->trace_world);
    psi_names_free(&comparer->lost_fields);
    free(comparer->old_paths.items);
    free(comparer->new_paths.items);
}
