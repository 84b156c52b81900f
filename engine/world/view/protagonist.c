#include "world/view/protagonist.h"

static const ps_instance *first_living(const psi_list *list) {
    return psi_next_instance(&(psi_cursor){list, 0});
}

const ps_instance *psi_protagonist(const ps_world *world, const ps_type *preferred) {
    const ps_instance *instance = preferred ? first_living(psi_members(world, preferred)) : NULL;
    for (size_t i = 0; !instance && i < PSI_COUNT(world->heroes); i++)
        if (world->heroes[i]) instance = first_living(&world->heroes[i]->members);
    return instance;
}

void psi_find_hero_types(ps_world *world) {
    static const char *const names[PSI_COUNT(world->heroes)] = {"player", "runner", "body"};
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        const int32_t kind = psi_names_find(&world->assets->type_names, names[i]);
        world->heroes[i] = kind < 0 ? NULL : &world->pools.items[kind];
    }
}
