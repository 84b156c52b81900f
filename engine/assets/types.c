/* Checks a type and works out what it inherits. */
#include "assets/cold.h"
#include "assets/reserved.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VARS_SIZE = 1 << 16 };
#define HIDDEN_NAME "builtin:%s"

static size_t bucket_of(const ps_type *type) {
    return (uintptr_t)type / sizeof *type % PSI_KIND_BUCKETS;
}

const psi_kind *psi_kind_of(const ps_assets *assets, const ps_type *type) {
    const psi_kind *likely = assets->kinds_by_address[bucket_of(type)];
    if (likely && likely->type == type) return likely;
    for (size_t i = 0; i < assets->kinds.count; i++)
        if (assets->kinds.items[i]->type == type) return assets->kinds.items[i];
    return NULL;
}

const psi_kind *psi_kind_named(const ps_assets *assets, const char *name, ps_error *error) {
    const int32_t exact = psi_names_find(&assets->type_names, name);
    if (exact >= 0) return assets->kinds.items[exact];
    for (size_t i = 0; i < assets->kinds.count; i++)
        if (psi_same_word(assets->kinds.items[i]->name, name)) return assets->kinds.items[i];
    if (error) psi_names_need(&assets->type_names, name, "type", error);
    return NULL;
}

void psi_kind_free(psi_kind *kind) {
    if (!kind) return;
    free(kind->variables.items);
    free(kind->blank);
    free(kind);
}

static void inherit_events(psi_kind *kind) {
    const ps_type *type = kind->type;
    ps_event_fn *const own[PSI_EVENTS] = {
        [PSI_BEGIN_STEP] = type->begin_step,
        [PSI_STEP] = type->step,
        [PSI_MOTION] = type->motion,
        [PSI_OUTSIDE_ROOM] = type->outside_room,
        [PSI_END_STEP] = type->end_step,
        [PSI_CREATE] = type->create,
        [PSI_ANIMATION_END] = type->animation_end,
        [PSI_CRUSH] = type->crush,
        [PSI_GAME_START] = type->game_start,
        [PSI_ROOM_START] = type->room_start,
        [PSI_ROOM_END] = type->room_end,
        [PSI_DESTROY] = type->destroy,
        [PSI_CLEAN_UP] = type->clean_up,
    };
    for (int32_t event = 0; event < PSI_EVENTS; event++) {
        const bool inherits = !own[event] && kind->parent;
        kind->handlers[event] = inherits ? kind->parent->handlers[event] : own[event];
        kind->owners[event] = inherits ? kind->parent->owners[event] : own[event] ? kind : NULL;
    }
    if (type->collisions) kind->owners[PSI_COLLISION] = kind;
    if (type->alarm) kind->owners[PSI_ALARM] = kind;
    if (type->draw) kind->owners[PSI_DRAW] = kind;
    if (type->draw_gui) kind->owners[PSI_DRAW_GUI] = kind;
}

static bool size_suits(const ps_field *field) {
    switch (field->kind) {
    case PS_FIELD_INT:
    case PS_FIELD_CHOICE: return field->size == sizeof(int32_t);
    case PS_FIELD_NUMBER:
    case PS_FIELD_ID: return field->size == sizeof(double);
    case PS_FIELD_BOOL: return field->size == sizeof(bool);
    case PS_FIELD_TEXT: return field->size > 1;
    default: return false;
    }
}

static const char *fault_of(const psi_kind *kind, const ps_field *field) {
    const psi_variable *namesake = psi_variable_named(kind, field->name, NULL);
    if (namesake && (!namesake->late || kind->type->built_in))
        return "is there already; PS_DEFAULT gives it a new default";
    if (!size_suits(field)) return "has a C type that does not suit its macro";
    if (field->kind == PS_FIELD_CHOICE && !(field->choices && field->choices[0]))
        return "has no choices";
    if (!(field->low <= field->high)) return "has a range that is backwards or not a number";
    if (field->offset + field->size > kind->vars_size) return "lies beyond vars_size";
    if (kind->parent && field->offset < kind->parent->vars_size)
        return "overlaps its parent's variables; start the struct with the parent's";
    return NULL;
}

static psi_variable variable_for(const ps_field *field) {
    const bool is_int = field->kind == PS_FIELD_INT;
    psi_variable variable = {.name = field->name,
                             .type = (psi_field_type)field->kind,
                             .offset = sizeof(ps_instance) + field->offset,
                             .size = field->size,
                             .high = is_int ? INT32_MAX : 1e15,
                             .choices = field->choices};
    if (is_int || field->kind == PS_FIELD_NUMBER) variable.low = -variable.high;
    if (field->low < field->high) {
        /* A range may be open at one end, but a value must be finite and fit its C type. */
        const double least = is_int ? INT32_MIN : -DBL_MAX, most = is_int ? INT32_MAX : DBL_MAX;
        variable.low = field->low > least ? field->low : least;
        variable.high = field->high < most ? field->high : most;
    }
    return variable;
}

static bool declare(psi_kind *kind, const ps_field *field, ps_error *error) {
    const char *fault = fault_of(kind, field);
    if (fault)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the field '%s' of '%s' %s", field->name,
                        kind->type->name, fault);
    if (field->size > PSI_MAX_TEXT)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "the field '%s' of '%s' is past the limit of %d bytes of text", field->name,
                        kind->type->name, PSI_MAX_TEXT - 1);
    psi_variable variable = variable_for(field);
    psi_variable *namesake = (psi_variable *)psi_variable_named(kind, field->name, NULL);
    if (namesake) namesake->hidden = variable.hides = true;
    variable.late = kind->type->built_in && !psi_is_reserved_field(kind->type->name, field->name);
    return PSI_PUSH(kind->variables, variable, error);
}

static bool add_field(const ps_assets *assets, psi_kind *kind, const ps_field *field,
                      ps_error *error) {
    if (field->kind != PS_FIELD_DEFAULT && !declare(kind, field, error)) return false;
    const psi_variable *variable = psi_variable_named(kind, field->name, error);
    const psi_value value = {.number = field->initial};
    if (!variable) return false;
    /* A default of 0 is always allowed: it is how a child takes its parent's box away. */
    if (value.number != 0 && !psi_check_value(assets, variable, value, error)) return false;
    psi_write(&kind->blank->self, variable, value);
    const bool sizes = !variable->is_alarm && (variable->offset == offsetof(ps_instance, w) ||
                                               variable->offset == offsetof(ps_instance, h));
    kind->own_box |= sizes && !kind->type->built_in;
    return true;
}

static bool default_asset(const psi_names *names, const char *name, const char *what, int32_t *id,
                          ps_error *error) {
    if (name) *id = psi_names_need(names, name, what, error) + 1;
    return !name || *id;
}

static bool make_blank(const ps_assets *assets, psi_kind *kind, ps_error *error) {
    const ps_type *type = kind->type;
    psi_slot *blank = kind->blank = psi_alloc(1, psi_lone_size(kind), error);
    if (!blank) return false;
    if (kind->parent) {
        memcpy(blank, kind->parent->blank, kind->parent->slot_size);
    } else {
        *blank = (psi_slot){.alive = true};
        blank->self = (ps_instance){.xscale = 1,
                                    .yscale = 1,
                                    .image_speed = 1,
                                    .strength = 100,
                                    .visible = true,
                                    .move = ps_default_move_options()};
    }
    blank->kind = kind;
    kind->defaults = &blank->self;
    blank->moves |= type->moves;
    blank->solid = kind->solid;
    psi_cold *cold = psi_cold_of(blank);
    *cold = (psi_cold){.carried.frame = UINT32_MAX, .name = -1, .placement = -1, .birth.root = -1};
    for (int32_t i = 0; i < PS_ALARMS; i++)
        cold->alarms[i] = kind->parent ? psi_cold_of(kind->parent->blank)->alarms[i] : -1;
    if (type->material)
        blank->self.material = ps_assets_material_named(assets, type->material, error);
    if (type->material && !blank->self.material) return false;
    return default_asset(&assets->sprite_names, type->sprite, "sprite", &blank->self.sprite,
                         error) &&
           default_asset(&assets->mask_names, type->mask, "mask", &blank->self.mask, error);
}

static bool build(const ps_assets *assets, psi_kind *kind, ps_error *error) {
    const psi_kind *parent = kind->parent;
    const ps_type *type = kind->type;
    const size_t inherited = parent ? parent->vars_size : 0;
    kind->vars_size = type->vars_size ? type->vars_size : inherited;
    if (kind->vars_size < inherited)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the variables of '%s' must start with its parent's",
                        type->name);
    if (kind->vars_size > MAX_VARS_SIZE)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "the variables of '%s' must fit in %d bytes",
                        type->name, MAX_VARS_SIZE);
    for (const ps_collision_event *event = type->collisions;
         event && (event->with || event->handler); event++)
        if (!event->with || !event->handler)
            return PSI_FAIL(error, PS_ERROR_INPUT,
                            "each collision event of '%s' needs both a type and a handler",
                            type->name);
    kind->slot_size =
        (sizeof(psi_slot) + kind->vars_size + PSI_CACHE_LINE - 1) / PSI_CACHE_LINE * PSI_CACHE_LINE;
    kind->solid = type->solid || (parent && parent->solid);
    kind->runs_paused = type->runs_paused || (parent && parent->runs_paused);
    kind->sleeps = type->sleeps || (parent && parent->sleeps);
    kind->own_box = parent && parent->own_box;
    inherit_events(kind);

    const psi_variable *variables = parent ? parent->variables.items : psi_common_variables;
    const size_t count = parent ? parent->variables.count : psi_common_variable_count;
    for (size_t i = 0; i < count; i++) {
        if (!PSI_PUSH(kind->variables, variables[i], error)) return false;
        if (!parent) kind->variables.items[i].late = !psi_is_reserved_field("", variables[i].name);
    }
    if (!make_blank(assets, kind, error)) return false;
    for (const ps_field *field = type->fields; field && field->name; field++)
        if (!add_field(assets, kind, field, error)) return false;
    return true;
}

static bool hide(ps_assets *assets, psi_kind *kind, ps_error *error) {
    char name[PSI_MAX_TEXT];
    snprintf(name, sizeof name, HIDDEN_NAME, kind->type->name);
    if (!psi_names_rename(&assets->type_names, (int32_t)kind->index, name, error)) return false;
    kind->name = assets->type_names.list.items[kind->index];
    return true;
}

bool psi_hide_type(ps_assets *assets, const char *name, ps_error *error) {
    for (size_t i = 0; i < assets->kinds.count; i++) {
        psi_kind *kind = assets->kinds.items[i];
        if (kind->late && psi_same_word(kind->name, name) && !hide(assets, kind, error))
            return false;
    }
    return true;
}

/* A game's type keeps its name, whether a late built-in one is added before it or after. */
static bool claim_type_name(ps_assets *assets, psi_kind *kind, ps_error *error) {
    const ps_type *type = kind->type;
    kind->late = type->built_in && !psi_is_reserved_type(type->name);
    if (!type->built_in && !psi_hide_type(assets, type->name, error)) return false;
    const psi_kind *namesake = kind->late ? psi_kind_named(assets, type->name, NULL) : NULL;
    char hidden[PSI_MAX_TEXT];
    snprintf(hidden, sizeof hidden, HIDDEN_NAME, type->name);
    if (!psi_claim_name(&assets->type_names, namesake ? hidden : type->name, "type", error))
        return false;
    kind->name = assets->type_names.list.items[kind->index];
    return true;
}

bool ps_assets_add_type(ps_assets *assets, const ps_type *type, ps_error *error) {
    if (!type || !type->name) return PSI_FAIL(error, PS_ERROR_INPUT, "a type needs a name");
    if (psi_kind_of(assets, type)) return true;
    int32_t ancestors = 0;
    for (const ps_type *above = type->parent; above; above = above->parent)
        if (++ancestors > PSI_MAX_ANCESTORS)
            return PSI_FAIL(error, PS_ERROR_LIMIT, "'%s' has a loop of parents, or more than %d",
                            type->name, PSI_MAX_ANCESTORS);
    if (type->parent && !ps_assets_add_type(assets, type->parent, error)) return false;

    psi_kind *kind = psi_alloc(1, sizeof *kind, error);
    if (!kind) return false;
    kind->type = type;
    kind->parent = psi_kind_of(assets, type->parent);
    kind->index = assets->kinds.count;
    if (!build(assets, kind, error) || !PSI_RESERVE(assets->kinds, kind->index + 1, error) ||
        !claim_type_name(assets, kind, error)) {
        psi_kind_free(kind);
        return false;
    }
    assets->kinds.items[assets->kinds.count++] = kind;
    assets->kinds_by_address[bucket_of(type)] = kind;
    assets->any_sleeps |= kind->sleeps;
    return true;
}
