#include "solve/vary.h"
#include "scene/hints.h"

static const psi_kind *kind_of_named(const ps_assets *assets, int32_t name) {
    /* The scene's own room is the last. */
    for (int32_t i = (int32_t)assets->placed.count; name >= 0 && i-- > 0;) {
        const psi_placement *placement = psi_placement_numbered(assets, i);
        if (placement && placement->name == name) return placement->kind;
    }
    return NULL;
}

bool psi_find_varied(const ps_assets *assets, const char *text, psi_varied *varied,
                     ps_error *error) {
    char owner[PSI_MAX_TEXT];
    const char *dot = strrchr(text, '.');
    if (!dot)
        return PSI_FAIL(error, PS_ERROR_USAGE, "write NAME.field or TYPE.field, not '%.200s'",
                        text);
    snprintf(owner, sizeof owner, "%.*s", (int)(dot - text), text);
    *varied = (psi_varied){psi_names_find(&assets->instance_names, owner), NULL, NULL};
    const psi_kind *named = kind_of_named(assets, varied->name);
    const psi_kind *kind = psi_kind_named(assets, owner, named ? NULL : error);
    /* A hero that is named after its type stands for all of that type. */
    if (named && !(kind && psi_kind_is(named, kind->type))) {
        kind = named;
    } else if (kind) {
        varied->name = -1;
    } else {
        psi_add_to_cause(error, "; no instance has that name either");
        return false;
    }
    varied->type = kind->type;
    varied->variable = psi_variable_named(kind, dot + 1, error);
    return varied->variable != NULL;
}

static bool read_value(const ps_assets *assets, const psi_variable *variable, const char *text,
                       psi_value *value, ps_error *error) {
    return psi_parse_value(assets, variable, text, value, error) &&
           psi_check_value(assets, variable, *value, error);
}

static bool is_varied(const psi_varied *varied, const psi_kind *kind, int32_t name) {
    return psi_kind_is(kind, varied->type) && (varied->name < 0 || name == varied->name);
}

/* A placement's assignments lie together, so they move to the end, where there is room for one
 * more. */
static bool assign(psi_room *room, psi_placement *placement, psi_assignment last, ps_error *error) {
    const size_t first = room->assignments.count;
    for (size_t i = 0; i < placement->assignment_count; i++) {
        const psi_assignment old = room->assignments.items[placement->first_assignment + i];
        if (!PSI_PUSH(room->assignments, old, error)) return false;
    }
    placement->first_assignment = first;
    placement->assignment_count++;
    return PSI_PUSH(room->assignments, last, error);
}

bool psi_vary(ps_assets *assets, const psi_varied *varied, const char *value, ps_error *error) {
    psi_value parsed;
    if (!read_value(assets, varied->variable, value, &parsed, error) ||
        !psi_keep_text(assets, &parsed, error))
        return false;
    for (size_t i = 0; i < assets->kinds.count; i++)
        if (varied->name < 0 && psi_kind_is(assets->kinds.items[i], varied->type))
            psi_write(&assets->kinds.items[i]->blank->self, varied->variable, parsed);
    for (size_t i = 0; i < assets->rooms.count; i++) {
        psi_room *room = assets->rooms.items[i];
        for (size_t k = 0; k < room->placements.count; k++) {
            psi_placement *it = &room->placements.items[k];
            if (is_varied(varied, it->kind, it->name) &&
                !assign(room, it, (psi_assignment){varied->variable, parsed}, error))
                return false;
        }
    }
    return true;
}

bool psi_is_overwritten(ps_world *world, const psi_varied *varied, const char *value) {
    psi_value parsed;
    bool any = false;
    if (!read_value(world->assets, varied->variable, value, &parsed, NULL)) return false;
    PSI_EACH (world, varied->type, it) {
        if (!is_varied(varied, psi_instance_kind(it), psi_name_of(it))) continue;
        if (psi_same_value(psi_read(world, it, varied->variable), parsed)) return false;
        any = true;
    }
    return any;
}
