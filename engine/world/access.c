#include "world/access.h"

#include "world/accel/accel.h"

#include <stdio.h>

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

const char *psi_label(const ps_world *world, const ps_instance *instance,
                      char buffer[PSI_LABEL_SIZE]) {
    const int32_t name = psi_name_of(instance);
    if (name >= 0) return world->assets->instance_names.list.items[name];
    snprintf(buffer, PSI_LABEL_SIZE, "%.64s#%llu", psi_instance_kind(instance)->name,
             (unsigned long long)psi_serial_of(instance->id));
    return buffer;
}

static const ps_instance *instance_in(const psi_slot *slot) { return slot ? &slot->self : NULL; }

const ps_instance *psi_by_id(const ps_world *world, ps_id id) {
    return instance_in(psi_lookup(world, id));
}

const ps_instance *psi_by_name(const ps_world *world, int32_t name) {
    return instance_in(psi_named(world, name));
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
