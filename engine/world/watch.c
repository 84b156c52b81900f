/* Probes from movers other than the engine's. */
#include "world/nearby.h"

void ps_report_probe(ps_world *world, const ps_instance *self, ps_probe_kind kind, int32_t x,
                     int32_t y, bool blocked) {
    if (!world->watch || self->id != world->watched || (unsigned)kind > PS_PROBE_STOP) return;
    const ps_probe probe = {kind,         PS_STAGE_OWN, psi_coord(x),
                            psi_coord(y), blocked,      psi_tame(psi_motion_of(self))};
    world->watch(world->watch_context, &probe);
}
