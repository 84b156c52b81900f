#include "world/access.h"

#include "world/accel/accel.h"

bool psi_was_carried(const ps_world *world, const ps_instance *instance, bool by_body) {
    const psi_carried *carried = &psi_cold_of(psi_slot_of(instance))->carried;
    return carried->frame == world->state.time && world->state.clock.pace == PSI_ALL_RUN &&
           carried->by[by_body].cause;
}

bool psi_is_within(ps_world *world, const ps_instance *instance, ps_rect area) {
    ps_rect box = ps_bbox(world, instance);
    if (!box.w) box.w = box.h = 1;
    return psi_rects_meet(box, area);
}

bool psi_is_outside(ps_world *world, const ps_instance *instance) {
    return !psi_is_within(world, instance, ps_room_bounds(world));
}

ps_rect psi_local_box(ps_world *world, const ps_instance *instance) {
    return psi_cached_mask_of(world, psi_slot_of(instance))->box;
}

static const ps_instance *instance_in(const psi_slot *slot) { return slot ? &slot->self : NULL; }

const ps_instance *psi_by_id(const ps_world *world, ps_id id) {
    return instance_in(psi_lookup(world, id));
}

const ps_instance *psi_by_name(const ps_world *world, int32_t name) {
    const psi_slot *slot = psi_named(world, name);
    if (slot || (size_t)name >= world->assets->selectors.count) return instance_in(slot);
    return psi_select(world, &world->assets->selectors.items[name]);
}

ps_id psi_id_at(const ps_world *world, size_t place) {
    const psi_list *all = psi_all(world);
    return place < all->count && all->count == world->living ? all->items[place]->self.id : 0;
}

void psi_prefetch_instance(const ps_world *world, size_t place, const psi_kind *kind) {
    if (place < psi_all(world)->count)
        psi_prefetch_bytes(psi_all(world)->items[place], kind->slot_size);
}

void psi_set(ps_world *world, const ps_instance *instance, const psi_variable *variable,
             psi_value value) {
    psi_slot *slot = psi_slot_of(instance);
    psi_write(psi_touch(world, slot), variable, value);
    world->any_alarm |= variable->is_alarm;
    psi_cached_mask_of(world, slot);
    psi_note_roles(world, slot);
}

ps_id psi_add_prop(ps_world *world, const psi_kind *kind) {
    psi_slot *slot = psi_store(world, kind->blank);
    if (!slot) return 0;
    psi_accel_update(world, slot);
    return slot->self.id;
}

void psi_remove_prop(ps_world *world, const ps_instance *instance) {
    psi_unstore(world, psi_slot_of(instance));
}

void psi_show_room(ps_world *world, int32_t room) {
    if (room < 0 || room == world->state.room) return;
    world->state.room = room;
    psi_terrain_assign(world->terrain, psi_room_now(world)->terrain);
}
