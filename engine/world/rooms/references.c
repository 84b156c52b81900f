/* From an id to the editor's object, and back to its instance. */
#include "world/rooms/rooms.h"

psi_slot *psi_follow(const ps_world *world, ps_id id) {
    const psi_editor_object *object = psi_object_referred_to(world->assets, id);
    if (!object) return psi_lookup(world, id);
    const psi_placement *placement = psi_placement_numbered(world->assets, object->placement);
    const psi_list *list = placement ? psi_members(world, placement->kind->type) : NULL;
    for (size_t i = 0; list && i < list->count; i++)
        if (list->items[i]->alive && psi_cold_of(list->items[i])->placement == object->placement)
            return list->items[i];
    return NULL;
}

ps_map_object ps_map_object_of(const ps_world *world, ps_id id) {
    const ps_assets *assets = world->assets;
    const psi_slot *slot = psi_lookup(world, id);
    const psi_placement *placement =
        slot ? psi_placement_numbered(assets, psi_cold_of(slot)->placement) : NULL;
    const ps_id reference = placement ? (ps_id)placement->object : id;
    const psi_editor_object *object = psi_object_referred_to(assets, reference);
    if (!object) return (ps_map_object){0};
    return (ps_map_object){reference,
                           object->id,
                           object->room < 0 ? NULL : assets->room_names.list.items[object->room],
                           object->box,
                           object->path,
                           psi_is_gone(world, object->placement)};
}
