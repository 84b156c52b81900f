/* Leaving one room and entering another. */
#include "world/view/view.h"

#include <stdlib.h>

static void fire_for_all(ps_world *world, psi_event event) {
    for (size_t i = 0, count = psi_all(world)->count; i < count; i++)
        if (psi_all(world)->items[i]->alive) psi_fire(world, psi_all(world)->items[i], event);
}

/* A flag for each placement whose persistent instance still lives, and so is not made again. */
static bool *find_survivors(ps_world *world) {
    const psi_list *all = psi_all(world);
    if (!all->count) return NULL;
    bool *survives =
        psi_alloc((size_t)world->assets->placement_count, sizeof(bool), psi_error_slot(world));
    for (size_t i = 0; survives && i < all->count; i++) {
        const int32_t placement = psi_cold_of(all->items[i])->placement;
        if (placement >= 0) survives[placement] = true;
    }
    return survives;
}

static void place(ps_world *world, const psi_room *room, const psi_placement *placement) {
    psi_slot *slot = psi_store(world, placement->kind->blank);
    if (!slot) return;
    psi_cold_of(slot)->placement = placement->number;
    if (placement->name >= 0 && (size_t)placement->name < world->named.count &&
        !psi_named(world, placement->name)) {
        psi_cold_of(slot)->name = placement->name;
        world->named.items[placement->name] = slot->self.id;
    }
    for (size_t i = 0; i < placement->assignment_count; i++) {
        const psi_assignment *set = &room->assignments.items[placement->first_assignment + i];
        psi_write(&slot->self, set->variable, set->value);
    }
    psi_create(world, slot);
}

void psi_enter_room(ps_world *world, int32_t number, bool first) {
    const psi_room *room = world->assets->rooms.items[number];
    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    world->state.room = number;
    psi_camera_enter_room(&world->state.camera);
    psi_clock_enter_room(&world->state.clock);
    psi_terrain_assign(world->terrain, room->terrain);
    bool *survives = find_survivors(world);
    for (size_t i = 0; i < room->placements.count && world->error.status == PS_OK; i++)
        if (!survives || !survives[room->placements.items[i].number])
            place(world, room, &room->placements.items[i]);
    free(survives);
    if (first) fire_for_all(world, PSI_GAME_START);
    fire_for_all(world, PSI_ROOM_START);
    psi_end_reading(world, &reading);
}

bool psi_change_room(ps_world *world) {
    if (world->state.next_room < 0 || !psi_world_ok(world, NULL)) return false;
    fire_for_all(world, PSI_ROOM_END);
    for (size_t i = 0, count = psi_all(world)->count; i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_all(world)->items[i];
        if (!slot->alive || slot->self.persistent) continue;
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
    if (room >= 0) world->state.next_room = room;
}

void ps_room_restart(ps_world *world) { ps_room_goto(world, ps_room_name(world)); }

const char *ps_room_name(const ps_world *world) {
    return world->assets->room_names.list.items[world->state.room];
}

ps_rect ps_room_bounds(const ps_world *world) { return world->terrain->bounds; }
