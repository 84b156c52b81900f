#include "explain/contacts.h"
#include "world/nearby.h"

#include <stdlib.h>

void psi_explain_begin(psi_explained *it, ps_world *world, const ps_instance *instance) {
    char label[PSI_LABEL_SIZE];
    snprintf(it->name, sizeof it->name, "%s", psi_label(world, instance, label));
    it->frame = ps_frame(world) + 1;
    it->before = psi_motion_of(instance);
    it->was_crushed = instance->crushed;
    it->contacts.count = 0;
    psi_probe_log_start(&it->probe_log, world, instance->id);
}

bool psi_explain_end(psi_explained *it, ps_error *error) {
    psi_probe_log *probe_log = &it->probe_log;
    const ps_instance *instance = psi_by_id(probe_log->world, probe_log->id);
    const size_t count = probe_log->probes.count;
    ps_world_watch(probe_log->world, 0, NULL, NULL);
    it->gone = !instance;
    it->after = instance ? psi_motion_of(instance)
                : count  ? probe_log->probes.items[count - 1].from
                         : it->before;
    if (!instance) return true;
    if (!psi_probe_log_capture(probe_log)) return psi_no_memory(error);
    return psi_find_blocks(it, error) && psi_find_bounces(it, error);
}

void psi_explained_free(psi_explained *it) {
    psi_probe_log_free(&it->probe_log);
    free(it->contacts.items);
}
