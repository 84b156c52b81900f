#include "world/view/protagonist.h"
#include "pixelstep/player.h"

static const ps_instance *first_living(const psi_list *list) {
    return psi_next_instance(&(psi_cursor){list, 0});
}

const ps_instance *psi_protagonist(const ps_world *world, const ps_type *preferred) {
    const ps_instance *instance = preferred ? first_living(psi_members(world, preferred)) : NULL;
    for (size_t i = 0; !instance && i < PSI_COUNT(world->heroes); i++)
        if (world->heroes[i]) instance = first_living(&world->heroes[i]->members);
    return instance;
}

/* 0 for one that follows no seat. */
static uint32_t seat_bit(const ps_instance *instance) {
    const ps_player *player = ps_vars(instance);
    return !player->driven && player->seat >= 1 && player->seat <= PS_SEATS ? 1U << player->seat
                                                                            : 0;
}

size_t psi_protagonists(const ps_world *world, const ps_type *preferred,
                        const ps_instance *found[PS_SEATS]) {
    const psi_pool *players = world->heroes[0];
    found[0] = psi_protagonist(world, preferred);
    if (!found[0] || !players || players->living < 2) return found[0] != NULL;
    const ps_type *type = world->assets->kinds.items[players - world->pools.items]->type;
    uint32_t seats = type->built_in && ps_is(found[0], type) ? seat_bit(found[0]) : 0;
    size_t count = 1;
    for (size_t i = 0; seats && i < players->members.count; i++) {
        const psi_slot *slot = players->members.items[i];
        const ps_player *player = ps_vars(&slot->self);
        /* The seat comes first, as that is then all that is read of most. */
        if (seats >> (player->seat & 31) & 1 || !slot->alive || !seat_bit(&slot->self)) continue;
        found[count++] = &slot->self;
        seats |= seat_bit(&slot->self);
    }
    return count;
}

void psi_find_hero_types(ps_world *world) {
    static const char *const names[PSI_COUNT(world->heroes)] = {"player", "runner", "body"};
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        const int32_t kind = psi_names_find(&world->assets->type_names, names[i]);
        world->heroes[i] = kind < 0 ? NULL : &world->pools.items[kind];
    }
}
