#include "scene/protagonist.h"
#include "pixelstep/objects.h"

static psi_slot *first_living(const ps_world *world, const ps_type *type) {
    const psi_list *members = psi_members(world, type);
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i]->alive) return members->items[i];
    return NULL;
}

psi_slot *psi_protagonist(const ps_world *world, const ps_type *preferred) {
    const ps_type *const types[] = {preferred, &ps_player_type, &ps_runner_type, &ps_body_type};
    psi_slot *slot = NULL;
    for (size_t i = !preferred; !slot && i < PSI_COUNT(types); i++)
        slot = first_living(world, types[i]);
    return slot;
}
