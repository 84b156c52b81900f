/* A world's making and unmaking, and its small services: errors and chance. */
#include "world/accel/accel.h"
#include "world/rooms/tiles.h"
#include "world/view/protagonist.h"

#include <stdlib.h>

ps_world_options ps_default_world_options(void) { return (ps_world_options){0}; }

ps_world *psi_world_new(const ps_assets *assets, ps_error *error) {
    ps_world *world = psi_alloc(1, sizeof *world, error);
    if (!world) return NULL;
    world->assets = assets;
    world->state.next_room = -1;
    world->terrain = psi_alloc(1, sizeof *world->terrain, error);
    world->pools.items = psi_alloc(assets->kinds.count, sizeof(psi_pool), error);
    world->named.items = psi_alloc(assets->instance_names.list.count, sizeof(ps_id), error);
    if (!world->terrain || !world->pools.items || !world->named.items) {
        ps_world_destroy(world);
        return NULL;
    }
    world->pools.count = assets->kinds.count;
    world->named.count = assets->instance_names.list.count;
    psi_find_hero_types(world);
    return world;
}

ps_world *ps_world_create(const ps_assets *assets, const ps_world_options *options,
                          ps_error *error) {
    const ps_world_options chosen = options ? *options : ps_default_world_options();
    if (!assets->rooms.count) {
        psi_set_error(error, PS_ERROR_USAGE, "a world needs assets with a room in them");
        return NULL;
    }
    const int32_t room =
        chosen.room ? psi_names_need(&assets->room_names, chosen.room, "room", error) : 0;
    ps_world *world = room < 0 ? NULL : psi_world_new(assets, error);
    if (!world) return NULL;
    world->plain = chosen.plain;
    world->sound = chosen.sound;
    world->audio = chosen.audio;
    world->sound_context = chosen.sound_context;
    world->user_data = chosen.user_data;
    world->state.random = chosen.seed;
    if (psi_saved_set_all(&world->saved, chosen.saved, &world->error))
        psi_enter_room(world, room, true);
    if (psi_world_ok(world, error)) return world;
    ps_world_destroy(world);
    return NULL;
}

void ps_world_destroy(ps_world *world) {
    if (!world) return;
    psi_free_store(world);
    psi_accel_free(world);
    ps_terrain_destroy(world->terrain);
    psi_saved_assign(&world->saved, NULL);
    psi_soundtrack_assign(&world->soundtrack, NULL);
    psi_free_tile_changes(&world->tiles);
    free(world->memory.items);
    free(world->memory_text);
    free(world->found.items);
    free(world->spare_obstacles.items);
    for (size_t i = 0; i < world->idle_obstacles.count; i++)
        free(world->idle_obstacles.items[i].items);
    free(world->idle_obstacles.items);
    free(world->scratch.items);
    free(world->holes.items);
    free(world->particles);
    free(world);
}

bool psi_world_ok(ps_world *world, ps_error *error) {
    if (world->terrain->failure == PS_ERROR_MEMORY) psi_no_memory(psi_error_slot(world));
    if (world->terrain->failure == PS_ERROR_LIMIT)
        psi_set_error(psi_error_slot(world), PS_ERROR_LIMIT, PSI_TOO_DETAILED,
                      PSI_MAX_MIXED_CHUNKS);
    if (world->error.status != PS_OK && error) *error = world->error;
    return world->error.status == PS_OK;
}

bool ps_world_ok(ps_world *world, ps_error *error) { return psi_world_ok(world, error); }

bool psi_may_change(ps_world *world, const char *call) {
    return !world->drawing ||
           PSI_FAIL(psi_error_slot(world), PS_ERROR_USAGE,
                    "%s is not allowed in a draw event, which must not change the simulation",
                    call);
}

void ps_fail(ps_world *world, const char *message) {
    psi_set_error(psi_error_slot(world), PS_ERROR_GAME, "%s",
                  message ? message : "the game failed");
}

void *ps_world_user_data(const ps_world *world) { return world->user_data; }

void ps_world_set_user_data(ps_world *world, void *user_data) { world->user_data = user_data; }

const ps_assets *ps_world_assets(const ps_world *world) { return world->assets; }

int64_t ps_frame(const ps_world *world) { return world->state.frame; }

ps_terrain *ps_world_terrain(ps_world *world) { return world->terrain; }

ps_mask_id ps_mask_named(ps_world *world, const char *name) {
    return ps_assets_mask_named(world->assets, name, psi_error_slot(world));
}

ps_sprite_id ps_sprite_named(ps_world *world, const char *name) {
    return psi_names_need(&world->assets->sprite_names, name, "sprite", psi_error_slot(world)) + 1;
}

ps_sprite ps_sprite_info(const ps_world *world, ps_sprite_id sprite) {
    const psi_sprite *found = psi_sprite_of(world->assets, sprite);
    if (!found) return (ps_sprite){0};
    ps_sprite info = found->plan;
    info.name = world->assets->sprite_names.list.items[sprite - 1];
    return info;
}

double ps_random(ps_world *world) {
    if (!psi_may_change(world, "ps_random")) return 0;
    return (double)(psi_next_random(&world->state.random) >> 11) / 9007199254740992.0;
}

int32_t ps_random_int(ps_world *world, int32_t low, int32_t high) {
    if (high < low) return ps_random_int(world, high, low);
    if (!psi_may_change(world, "ps_random_int")) return low;
    const uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(psi_next_random(&world->state.random) % span));
}
