#include "assets/assets.h"

#include <stdlib.h>

ps_assets *ps_assets_create(ps_error *error) {
    static const char *const actions[] = {"left", "right", "up", "down", "jump"};
    ps_assets *assets = psi_alloc(1, sizeof *assets, error);
    for (size_t i = 0; assets && i < PSI_COUNT(actions); i++) {
        if (ps_assets_add_action(assets, actions[i], error)) continue;
        ps_assets_destroy(assets);
        return NULL;
    }
    return assets;
}

static void free_room(psi_room *room) {
    ps_terrain_destroy(room->terrain);
    ps_terrain_destroy(room->bare);
    psi_tiles_free(&room->tiles);
    psi_scenery_free(&room->scenery);
    free(room->placements.items);
    free(room->assignments.items);
    free(room);
}

void ps_assets_destroy(ps_assets *assets) {
    if (!assets) return;
    for (size_t i = 0; i < assets->masks.count; i++) ps_mask_destroy(assets->masks.items[i]);
    for (size_t i = 0; i < assets->sprites.count; i++) psi_sprite_free(&assets->sprites.items[i]);
    for (size_t i = 0; i < assets->kinds.count; i++) psi_kind_free(assets->kinds.items[i]);
    for (size_t i = 0; i < assets->rooms.count; i++) free_room(assets->rooms.items[i]);
    psi_names *const tables[] = {
        &assets->mask_names, &assets->sprite_names,   &assets->type_names, &assets->room_names,
        &assets->actions,    &assets->instance_names, &assets->texts,      &assets->material_names};
    for (size_t i = 0; i < PSI_COUNT(tables); i++) psi_names_free(tables[i]);
    for (size_t i = 0; i < assets->objects.count; i++)
        free((void *)assets->objects.items[i].path.points);
    psi_names_free(&assets->object_keys);
    free(assets->objects.items);
    free(assets->keyed.items);
    free(assets->placed.items);
    free(assets->selectors.items);
    psi_names_free(&assets->tested_sounds);
    psi_fonts_free(&assets->fonts);
    free(assets->masks.items);
    free(assets->sprites.items);
    free(assets->materials.items);
    free(assets->kinds.items);
    free(assets->rooms.items);
    free(assets);
}

bool psi_claim_name(psi_names *names, const char *name, const char *what, ps_error *error) {
    if (!name || !*name) return PSI_FAIL(error, PS_ERROR_INPUT, "every %s needs a name", what);
    if (psi_names_find(names, name) >= 0)
        return PSI_FAIL(error, PS_ERROR_INPUT, "there is a %s called '%.200s' already", what, name);
    return psi_names_add(names, name, error) >= 0;
}

ps_mask_id ps_assets_add_mask(ps_assets *assets, const char *name, ps_shape shape,
                              ps_error *error) {
    ps_mask *mask = ps_mask_from_shape(shape, error);
    if (!mask || !PSI_RESERVE(assets->masks, assets->masks.count + 1, error) ||
        !psi_claim_name(&assets->mask_names, name, "mask", error)) {
        ps_mask_destroy(mask);
        return 0;
    }
    assets->masks.items[assets->masks.count++] = mask;
    return (ps_mask_id)assets->masks.count;
}

bool ps_assets_add_action(ps_assets *assets, const char *name, ps_error *error) {
    if (name && psi_names_find(&assets->actions, name) >= 0) return true;
    if (assets->actions.list.count == PSI_MAX_ACTIONS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a game is limited to %d actions", PSI_MAX_ACTIONS);
    return psi_claim_name(&assets->actions, name, "action", error);
}

psi_room *psi_add_room(ps_assets *assets, const char *name, ps_error *error) {
    psi_room *room = psi_alloc(1, sizeof *room, error);
    if (!room || !PSI_RESERVE(assets->rooms, assets->rooms.count + 1, error) ||
        !psi_claim_name(&assets->room_names, name, "room", error)) {
        free(room);
        return NULL;
    }
    room->number = (int32_t)assets->rooms.count;
    return assets->rooms.items[assets->rooms.count++] = room;
}

ps_terrain *ps_assets_add_room(ps_assets *assets, const char *name, ps_rect bounds,
                               ps_error *error) {
    ps_terrain *terrain = ps_terrain_create(bounds, error);
    psi_room *room = terrain ? psi_add_room(assets, name, error) : NULL;
    if (room) return room->terrain = terrain;
    ps_terrain_destroy(terrain);
    return NULL;
}

bool psi_place(ps_assets *assets, psi_room *room, const psi_kind *kind, const char *name,
               ps_error *error) {
    if (room->placements.count == PS_MAX_INSTANCES)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a world is limited to %d instances",
                        PS_MAX_INSTANCES);
    const int32_t number = name ? psi_names_add(&assets->instance_names, name, error) : -1;
    const psi_placement placement = {kind, number, (int32_t)assets->placed.count,
                                     .first_assignment = room->assignments.count};
    if ((name && number < 0) || !PSI_RESERVE(assets->placed, assets->placed.count + 1, error) ||
        !PSI_PUSH(room->placements, placement, error))
        return false;
    assets->placed.items[assets->placed.count++] = (psi_placed){room, room->placements.count - 1};
    return true;
}

bool psi_places_traveller(const psi_room *room, const psi_kind *kind) {
    for (size_t i = 0; i < room->placements.count; i++) {
        const psi_placement *placement = &room->placements.items[i];
        if ((!kind || placement->kind == kind) && psi_placed_instance(room, placement).travels)
            return true;
    }
    return false;
}

bool psi_keep_text(ps_assets *assets, psi_value *value, ps_error *error) {
    if (!value->text) return true;
    const int32_t number = psi_names_add(&assets->texts, value->text, error);
    value->text = number < 0 ? NULL : assets->texts.list.items[number];
    return number >= 0;
}

bool psi_assign(ps_assets *assets, psi_room *room, const psi_variable *variable, psi_value value,
                ps_error *error) {
    if (!psi_check_value(assets, variable, value, error) || !psi_keep_text(assets, &value, error) ||
        !PSI_PUSH(room->assignments, ((psi_assignment){variable, value}), error))
        return false;
    room->placements.items[room->placements.count - 1].assignment_count++;
    return true;
}

ps_instance psi_placed_instance(const psi_room *room, const psi_placement *placement) {
    ps_instance bare =
        *placement->kind->defaults; /* with no cold part, and none of its type's variables */
    for (size_t i = 0; i < placement->assignment_count; i++) {
        const psi_assignment *set = &room->assignments.items[placement->first_assignment + i];
        if (!set->variable->is_alarm && set->variable->offset < sizeof bare)
            psi_write(&bare, set->variable, set->value);
    }
    return bare;
}

bool psi_assign_number(ps_assets *assets, psi_room *room, const char *field, double number,
                       ps_error *error) {
    const psi_kind *kind = room->placements.items[room->placements.count - 1].kind;
    const psi_variable *variable = psi_numeric_variable(kind, field, error);
    return variable && psi_assign(assets, room, variable, (psi_value){.number = number}, error);
}

bool ps_assets_place(ps_assets *assets, const ps_type *type, const char *name, int32_t x, int32_t y,
                     const ps_setting *settings, ps_error *error) {
    if (!assets->rooms.count)
        return PSI_FAIL(error, PS_ERROR_USAGE, "add a room before placing instances in it");
    psi_room *room = assets->rooms.items[assets->rooms.count - 1];
    if (!ps_assets_add_type(assets, type, error) ||
        !psi_place(assets, room, psi_kind_of(assets, type), name, error))
        return false;
    bool ok = psi_assign_number(assets, room, "x", x, error) &&
              psi_assign_number(assets, room, "y", y, error);
    for (; ok && settings && settings->field; settings++)
        ok = psi_assign_number(assets, room, settings->field, settings->value, error);
    if (ok) return true;
    room->placements.count--;
    assets->placed.count--;
    return false;
}

ps_mask_id ps_assets_mask_named(const ps_assets *assets, const char *name, ps_error *error) {
    return psi_names_need(&assets->mask_names, name, "mask", error) + 1;
}

uint32_t ps_assets_action_named(const ps_assets *assets, const char *name, ps_error *error) {
    const int32_t bit = psi_names_need(&assets->actions, name, "action", error);
    return bit < 0 ? 0 : 1U << bit;
}
