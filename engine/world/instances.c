/* Making, finding and destroying instances. */
#include "world/accel/accel.h"
#include "world/rooms/rooms.h"

psi_slot *psi_lookup(const ps_world *world, ps_id id) {
    const uint32_t index = psi_index_of(id);
    psi_slot *slot = index < world->by_index.count ? world->by_index.items[index] : NULL;
    return slot && slot->self.id == id ? slot : NULL;
}

psi_slot *psi_named(const ps_world *world, int32_t name) {
    if (name < 0 || (size_t)name >= world->named.count) return NULL;
    return psi_lookup(world, world->named.items[name]);
}

void psi_create(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    self->xprevious = self->x;
    self->yprevious = self->y;
    for (int32_t i = 0; i < PS_ALARMS; i++) world->any_alarm |= psi_cold_of(slot)->alarms[i] >= 0;
    psi_note_roles(world, slot);
    psi_accel_update(world, slot);
    if (slot->kind->owners[PSI_CREATE]) {
        psi_fire(world, slot, PSI_CREATE);
        psi_note_roles(world, slot);
    }
    psi_note_shape(world, slot); /* which makes a shape past the limits an error from the start */
    psi_cold_of(slot)->last_move =
        (psi_last_move){(uint32_t)world->state.time, .velocity = {self->vx, self->vy}, self->angle};
}

ps_instance *ps_spawn_with(ps_world *world, const ps_type *type, int32_t x, int32_t y,
                           const ps_setting *settings) {
    if (!psi_may_change(world, "ps_spawn")) return NULL;
    const psi_kind *kind = psi_kind_of(world->assets, type);
    if (!kind) {
        psi_set_error(psi_error_slot(world), PS_ERROR_USAGE,
                      "the type '%s' is not among the game's",
                      type && type->name ? type->name : "");
        return NULL;
    }
    const psi_birth birth = psi_next_birth(world, kind);
    psi_slot *slot = psi_store(world, kind->blank);
    if (!slot) return NULL;
    psi_cold_of(slot)->birth = birth;
    slot->self.x = psi_coord(x);
    slot->self.y = psi_coord(y);
    for (; settings && settings->field; settings++) {
        ps_error *error = psi_error_slot(world);
        const psi_variable *variable = psi_numeric_variable(kind, settings->field, error);
        const psi_value value = {.number = settings->value};
        if (!variable || !psi_check_value(world->assets, variable, value, error)) {
            psi_unstore(world, slot);
            return NULL;
        }
        psi_write(&slot->self, variable, value);
    }
    psi_create(world, slot);
    return psi_touch(world, slot);
}

ps_instance *ps_spawn(ps_world *world, const ps_type *type, int32_t x, int32_t y) {
    return ps_spawn_with(world, type, x, y, NULL);
}

void ps_destroy(ps_world *world, ps_instance *instance) {
    if (!instance || !psi_slot_of(instance)->alive || !psi_may_change(world, "ps_destroy")) return;
    psi_slot *slot = psi_slot_of(instance);
    psi_unstore(world, slot);
    if (instance->remembered) psi_note_destroyed(world, slot);
    psi_fire(world, slot, PSI_DESTROY);
    psi_fire(world, slot, PSI_CLEAN_UP);
}

ps_instance *ps_get(ps_world *world, ps_id id) { return psi_touch(world, psi_follow(world, id)); }

ps_instance *ps_find(ps_world *world, const char *name) {
    return psi_touch(world, psi_named(world, psi_names_find(&world->assets->instance_names, name)));
}

static const psi_pool *pool_of(const ps_world *world, const ps_type *type) {
    static const psi_pool none = {.living = 0};
    const psi_kind *kind = psi_kind_of(world->assets, type);
    return kind && kind->index < world->pools.count ? &world->pools.items[kind->index] : &none;
}

const psi_list *psi_members(const ps_world *world, const ps_type *type) {
    return type ? &pool_of(world, type)->members : psi_all(world);
}

size_t ps_count(const ps_world *world, const ps_type *type) {
    return type ? pool_of(world, type)->living : world->living;
}

ps_each ps_each_begin(ps_world *world, const ps_type *type) {
    return (ps_each){world, type, 0, psi_members(world, type)->count};
}

ps_instance *ps_each_next(ps_each *each) {
    const psi_list *list = psi_members(each->world, each->type);
    while (each->next < each->end && each->next < list->count) {
        psi_slot *slot = list->items[each->next++];
        if (slot->alive) return psi_touch(each->world, slot);
    }
    return NULL;
}

ps_instance *ps_first(ps_world *world, const ps_type *type) {
    ps_each each = ps_each_begin(world, type);
    return ps_each_next(&each);
}

const ps_type *ps_type_of(const ps_instance *instance) { return psi_slot_of(instance)->kind->type; }

ps_id ps_id_of(const ps_instance *instance) { return instance ? instance->id : 0; }

void *ps_instance_vars(ps_instance *instance) { return ps_vars(instance); }

bool ps_is(const ps_instance *instance, const ps_type *type) {
    return instance && psi_kind_is(psi_slot_of(instance)->kind, type);
}

bool ps_is_solid(const ps_instance *instance) { return psi_slot_of(instance)->solid; }

void ps_set_alarm(ps_world *world, ps_instance *self, int32_t alarm, int32_t frames) {
    if (alarm < 0 || alarm >= PS_ALARMS) {
        psi_set_error(psi_error_slot(world), PS_ERROR_USAGE, "there is no alarm %d", alarm);
    } else if (psi_may_change(world, "ps_set_alarm")) {
        psi_cold_of(psi_slot_of(self))->alarms[alarm] = psi_max(frames, -1);
        world->any_alarm = true;
    }
}

int32_t ps_alarm(const ps_instance *self, int32_t alarm) {
    return alarm >= 0 && alarm < PS_ALARMS ? psi_cold_of(psi_slot_of(self))->alarms[alarm] : -1;
}
