/* `spawn`, and the shapes that instances are given. */
#include "base/utf8.h"
#include "level/budget.h"
#include "scene/reader.h"

#include <stdlib.h>

/* Marks each name in the room, so that one used twice is seen without a search. */
static bool claim_name(psi_reader *in, const char *name) {
    for (; in->claimed < in->room->placements.count; in->claimed++) {
        const int32_t number = in->room->placements.items[in->claimed].name;
        while (number >= 0 && in->taken.count <= (size_t)number)
            if (!PSI_PUSH(in->taken, false, in->error)) return false;
        if (number >= 0) in->taken.items[number] = true;
    }
    const int32_t number = psi_names_find(&in->assets->instance_names, name);
    return number < 0 || (size_t)number >= in->taken.count || !in->taken.items[number] ||
           PSI_FAIL(in->error, PS_ERROR_INPUT,
                    "the name '%.100s' is used already; names are unique", name);
}

static bool read_assignment(psi_reader *in, const psi_kind *kind) {
    const char *field = psi_take(in, "a field");
    const psi_variable *variable = psi_variable_named(kind, field, in->error);
    if (!variable) return false;
    if (!psi_take_if(in, "="))
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "write %s=VALUE", variable->name);
    const psi_placement *placement = &in->room->placements.items[in->room->placements.count - 1];
    for (size_t i = placement->first_assignment; i < in->room->assignments.count; i++)
        if (in->room->assignments.items[i].variable == variable)
            return PSI_FAIL(in->error, PS_ERROR_INPUT, "'%s' is given twice", variable->name);
    psi_value value;
    return psi_take_value(in, variable, &value) &&
           psi_assign(in->assets, in->room, variable, value, in->error);
}

/* So that a mask past the limits is an error on its own line. */
static bool check_shape(psi_reader *in, const ps_instance *self) {
    return psi_spend_on_instance(&in->budget, in->assets, self, &in->shapes, in->error);
}

bool psi_read_spawn(psi_reader *in) {
    const char *type = psi_take(in, "a type");
    if (type && psi_names_find(&in->assets->type_names, type) < 0 && !psi_need_game(in))
        return false;
    const psi_kind *kind = type ? psi_kind_named(in->assets, type, in->error) : NULL;
    const psi_names *types = &in->assets->type_names;
    if (type && !kind)
        psi_hint_choices(in->error, (const char *const *)types->list.items, types->list.count);
    const char *name = kind ? psi_take(in, "a name") : NULL;
    if (!name) return false;
    in->misshapen = !*name || psi_take_if(in, "=");
    if (in->misshapen) return PSI_FAIL(in->error, PS_ERROR_INPUT, "the name is missing");
    if (!psi_is_utf8(name, strlen(name)))
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "the name cannot be read");
    if (!claim_name(in, name) || !psi_place(in->assets, in->room, kind, name, in->error))
        return false;
    while (psi_peek(in))
        if (!read_assignment(in, kind)) return false;
    const psi_room *room = in->room;
    const ps_instance self =
        psi_placed_instance(room, &room->placements.items[room->placements.count - 1]);
    return check_shape(in, &self);
}

static bool reshapes(const psi_action *action) {
    if (action->verb != PSI_SET || action->target.variable->is_alarm) return false;
    const size_t offset = action->target.variable->offset;
    return offset >= offsetof(ps_instance, sprite) && offset <= offsetof(ps_instance, angle);
}

/* What each named instance of the room starts as. Those of other rooms stay zero. */
static void first_shapes(const psi_room *room, ps_instance *by_name) {
    for (size_t i = 0; i < room->placements.count; i++) {
        const psi_placement *placement = &room->placements.items[i];
        if (placement->name >= 0) by_name[placement->name] = psi_placed_instance(room, placement);
    }
}

bool psi_check_reshaping(psi_reader *in) {
    const psi_scene *scene = in->scene;
    ps_instance *shapes = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < scene->actions.count; i++) {
        const psi_action *action = &scene->actions.items[i];
        if (!reshapes(action)) continue;
        if (!shapes) {
            shapes = psi_alloc(in->assets->instance_names.list.count, sizeof *shapes, in->error);
            if (!shapes) return false;
            first_shapes(in->room, shapes);
        }
        ps_instance *shape = &shapes[action->target.name];
        if (shape->xscale == 0) continue; /* it is in another room */
        psi_write(shape, action->target.variable, action->target.value);
        in->statement = &scene->source.statements.items[action->statement];
        ok = check_shape(in, shape) || psi_fail_statement(in);
    }
    free(shapes);
    return ok;
}
