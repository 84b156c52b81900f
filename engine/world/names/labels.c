#include "world/access.h"

#include <stdio.h>

enum { LONGEST_SOURCE = 130 }; /* so that a whole label fits */

const char *psi_editor_label(const ps_assets *assets, int32_t placement,
                             char buffer[PSI_LABEL_SIZE]) {
    const psi_placement *it = psi_placement_numbered(assets, placement);
    const psi_editor_object *object = it ? psi_object_referred_to(assets, (ps_id)it->object) : NULL;
    if (!object) return NULL;
    snprintf(buffer, PSI_LABEL_SIZE, "%.64s@%.64s", it->kind->name, object->id);
    return buffer;
}

const char *psi_placement_label(const ps_assets *assets, int32_t placement,
                                char buffer[PSI_LABEL_SIZE]) {
    const psi_placement *it = psi_placement_numbered(assets, placement);
    if (psi_is_called_by_name(it)) return assets->instance_names.list.items[it->name];
    if (psi_editor_label(assets, placement, buffer)) return buffer;
    const ps_instance start = psi_placed_instance(psi_placed_as(assets, placement).room, it);
    snprintf(buffer, PSI_LABEL_SIZE, "%.64s@%d,%d", it->kind->name, start.x, start.y);
    return buffer;
}

uint64_t psi_placement_source(const ps_assets *assets, int32_t placement) {
    char buffer[PSI_LABEL_SIZE];
    const char *label = psi_placement_label(assets, placement, buffer);
    uint64_t hash = 1;
    for (size_t i = 0; i < LONGEST_SOURCE && label[i]; i++) hash = psi_mix(hash, (uint8_t)label[i]);
    return hash;
}

bool psi_goes_by_name(const ps_world *world, const ps_instance *instance) {
    return psi_name_of(instance) >= 0 &&
           psi_is_called_by_name(psi_placement_numbered(world->assets, psi_placement_of(instance)));
}

const char *psi_label(const ps_world *world, const ps_instance *instance,
                      char buffer[PSI_LABEL_SIZE]) {
    if (psi_goes_by_name(world, instance))
        return world->assets->instance_names.list.items[psi_name_of(instance)];
    const psi_birth *birth = &psi_cold_of(psi_slot_of(instance))->birth;
    char source[PSI_LABEL_SIZE];
    size_t used = (size_t)snprintf(
        buffer, PSI_LABEL_SIZE, "%.*s", LONGEST_SOURCE,
        birth->root < 0 ? "" : psi_placement_label(world->assets, birth->root, source));
    if (psi_placement_of(instance) < 0)
        used += (size_t)snprintf(buffer + used, PSI_LABEL_SIZE - used, "%s%.64s+%u",
                                 birth->root < 0 ? "" : "/", psi_instance_kind(instance)->name,
                                 birth->frame);
    if (birth->twins) snprintf(buffer + used, PSI_LABEL_SIZE - used, ":%u", birth->twins + 1);
    return buffer;
}

static bool fits(const psi_selector *selector, const ps_instance *instance) {
    const psi_birth *birth = &psi_cold_of(psi_slot_of(instance))->birth;
    if (selector->form == PSI_ANY_OF_TYPE) return true;
    if (selector->form == PSI_NTH_MADE) return psi_serial_of(instance->id) == selector->source;
    if (birth->source != selector->source ||
        (psi_placement_of(instance) >= 0) != (selector->form == PSI_PLACED))
        return false;
    if (selector->form == PSI_ANY_SPAWNED) return true;
    return psi_instance_kind(instance) == selector->kind && birth->twins == selector->twins &&
           (selector->form == PSI_PLACED || birth->frame == selector->frame);
}

const ps_instance *psi_select(const ps_world *world, const psi_selector *selector) {
    if (!selector->kind) return NULL;
    PSI_EACH (world, selector->kind->type, instance) {
        if (fits(selector, instance)) return instance;
    }
    return NULL;
}
