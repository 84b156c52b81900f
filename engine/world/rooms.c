/* Leaving one room and entering another. */
#include "world/rooms/rooms.h"
#include "world/accel/accel.h"
#include "world/particles.h"
#include "world/rooms/tiles.h"
#include "world/view/view.h"

#include <stdlib.h>

static void fire_for_all(ps_world *world, psi_event event) {
    for (size_t i = 0, count = psi_all(world)->count; i < count; i++)
        if (psi_all(world)->items[i]->alive) psi_fire(world, psi_all(world)->items[i], event);
}

/* A room that is being entered. */
typedef struct {
    ps_world *world;
    const psi_room *room;
    size_t survivors; /* the first so many instances came from the last room */
    ps_id *ids;       /* of each placement's instance; NULL when nothing will ask */
    bool travellers_came;
} arrival;

static void find_survivors(arrival *it) {
    if (!it->survivors && !it->room->has_references) return;
    it->ids = psi_alloc(it->room->placements.count, sizeof(ps_id), psi_error_slot(it->world));
    for (size_t i = 0; it->ids && i < it->survivors; i++) {
        const psi_slot *slot = psi_all(it->world)->items[i];
        const psi_placed placed = psi_placed_as(it->world->assets, psi_cold_of(slot)->placement);
        if (placed.room == it->room) it->ids[placed.index] = slot->self.id;
    }
}

/* A level may have a hero of its own, for a game that starts there. */
static bool has_stand_in(const arrival *it, const psi_placement *placement) {
    for (size_t i = 0; it->travellers_came && i < it->survivors; i++) {
        const psi_slot *slot = psi_all(it->world)->items[i];
        if (slot->self.travels && slot->kind == placement->kind)
            return psi_placed_instance(it->room, placement).travels;
    }
    return false;
}

/* Turns each reference to an object of this room into the id of its instance, if it has one. */
static void link_references(const arrival *it, psi_slot *slot, const psi_placement *placement) {
    const ps_assets *assets = it->world->assets;
    for (size_t i = 0; it->ids && i < placement->assignment_count; i++) {
        const psi_variable *field =
            it->room->assignments.items[placement->first_assignment + i].variable;
        if (field->type != PSI_ID) continue;
        ps_id *id = psi_place_of(&slot->self, field);
        const psi_editor_object *object = psi_object_referred_to(assets, *id);
        const psi_placed placed = psi_placed_as(assets, object ? object->placement : -1);
        if (placed.room == it->room && it->ids[placed.index]) *id = it->ids[placed.index];
    }
}

static void place(const arrival *it, size_t index) {
    ps_world *world = it->world;
    const psi_placement *placement = &it->room->placements.items[index];
    psi_slot *slot = psi_store(world, placement->kind->blank);
    if (!slot) return;
    if (it->ids) it->ids[index] = slot->self.id;
    psi_cold_of(slot)->placement = placement->number;
    if (placement->name >= 0 && (size_t)placement->name < world->named.count &&
        !psi_named(world, placement->name)) {
        psi_cold_of(slot)->name = placement->name;
        world->named.items[placement->name] = slot->self.id;
    }
    psi_note_placed(world, slot);
    for (size_t i = 0; i < placement->assignment_count; i++) {
        const psi_assignment *set = &it->room->assignments.items[placement->first_assignment + i];
        psi_write(&slot->self, set->variable, set->value);
    }
    link_references(it, slot, placement);
    /* Before the create event, so that it sees them, and after, so that it cannot undo them. */
    psi_recall(world, slot);
    psi_create(world, slot);
    if (!slot->alive || !psi_recall(world, slot)) return;
    world->any_alarm = true;
    psi_note_roles(world, slot);
    psi_set_position(world, slot, slot->self.x, slot->self.y);
    psi_note_shape(world, slot);
}

static void place_all(ps_world *world, const psi_room *room) {
    arrival it = {world, room, psi_all(world)->count,
                  .travellers_came = world->state.travel.has_entry};
    find_survivors(&it);
    psi_begin_placing(world);
    for (size_t i = 0; i < room->placements.count && world->error.status == PS_OK; i++) {
        const psi_placement *placement = &room->placements.items[i];
        if (!(it.ids && it.ids[i]) && !psi_is_gone(world, placement->number) &&
            !has_stand_in(&it, placement))
            place(&it, i);
    }
    for (size_t i = 0; room->has_references && it.ids && i < room->placements.count; i++) {
        psi_slot *slot = psi_lookup(world, it.ids[i]);
        if (slot) link_references(&it, slot, &room->placements.items[i]);
    }
    free(it.ids);
}

void psi_enter_room(ps_world *world, int32_t number, bool first) {
    const psi_room *from = psi_room_now(world), *room = world->assets->rooms.items[number];
    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    world->state.room = number;
    psi_camera_enter_room(&world->state.camera);
    psi_clock_enter_room(&world->state.clock);
    psi_end_particles(world);
    psi_terrain_assign(world->terrain, room->terrain);
    psi_recall_tiles(world);
    psi_arrive(world, from);
    place_all(world, room);
    if (first) fire_for_all(world, PSI_GAME_START);
    fire_for_all(world, PSI_ROOM_START);
    psi_end_reading(world, &reading);
}

bool psi_change_room(ps_world *world) {
    if (world->state.next_room < 0 || !psi_world_ok(world, NULL)) return false;
    fire_for_all(world, PSI_ROOM_END);
    psi_note_room(world, &world->memory, psi_error_slot(world));
    for (size_t i = 0, count = psi_all(world)->count; i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_all(world)->items[i];
        if (!slot->alive || slot->self.persistent || psi_comes_along(world, slot)) continue;
        psi_unstore(world, slot);
        /* What a clean-up event makes goes quietly, or this might never end. */
        if (i < count) psi_fire(world, slot, PSI_CLEAN_UP);
    }
    /* The next room's terrain would hide an edit of this one that failed. */
    if (!psi_world_ok(world, NULL)) return true;
    psi_drop_dead(world);
    const int32_t room = world->state.next_room;
    world->state.next_room = -1;
    psi_enter_room(world, room, false);
    return true;
}

void ps_room_goto(ps_world *world, const char *name) {
    if (!psi_may_change(world, "ps_room_goto")) return;
    const int32_t room =
        psi_names_need(&world->assets->room_names, name, "room", psi_error_slot(world));
    if (room < 0) return;
    world->state.next_room = room;
    world->state.travel.next_way = PSI_BY_GOTO;
}

void ps_room_restart(ps_world *world) { ps_room_goto(world, ps_room_name(world)); }

const char *ps_room_name(const ps_world *world) {
    return world->assets->room_names.list.items[world->state.room];
}

ps_rect ps_room_bounds(const ps_world *world) { return psi_room_bounds(psi_room_now(world)); }

ps_room ps_room_numbered(const ps_world *world, size_t number) {
    if (number >= world->assets->rooms.count) return (ps_room){0};
    const psi_room *room = world->assets->rooms.items[number];
    return (ps_room){world->assets->room_names.list.items[number], psi_room_place(room),
                     room->world, room->depth};
}

ps_room ps_room_named(ps_world *world, const char *name) {
    const int32_t room =
        psi_names_need(&world->assets->room_names, name, "room", psi_error_slot(world));
    return room < 0 ? (ps_room){0} : ps_room_numbered(world, (size_t)room);
}
