#include "world/motion/own_probes.h"
#include "world/nearby.h"

static ps_motion motion_of(const ps_instance *self) {
    return psi_clamp_motion(psi_motion_of(self));
}

static void tell(ps_world *world, ps_probe probe) {
    world->own.has_question = false;
    if (world->watch) world->watch(world->watch_context, &probe);
}

/* Reports the step that took it from where it was last known to be. */
static void report_step(ps_world *world, const ps_instance *self) {
    const ps_motion was = world->own.was, now = motion_of(self);
    world->own.was = now;
    if (world->own.asked && (now.x != was.x || now.y != was.y))
        tell(world, (ps_probe){PS_PROBE_STEP, PS_STAGE_OWN, now.x, now.y, false, was});
}

bool psi_own_code_runs(ps_world *world, const ps_instance *self, bool running) {
    const bool before = world->own.running;
    if (before) report_step(world, self);
    world->own = (psi_own_probes){.running = running, .was = motion_of(self)};
    return before;
}

/* An instance that stands for the target, when that is a type or an id. */
static const psi_slot *example_of(const ps_world *world, const ps_target *target) {
    if (!target->instances || target->terrain || target->solid_only) return NULL;
    if (target->id) return psi_lookup(world, target->id);
    if (!target->type) return NULL;
    const psi_list *members = psi_members(world, target->type);
    return members->count ? members->items[0] : NULL;
}

void psi_own_question(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                      const ps_target *target, bool met) {
    if (self->id != world->watched) return;
    /* To look for a coin is no part of moving. */
    const psi_slot *example = example_of(world, target);
    if (!target->terrain && !target->solid_only && !(example && ps_is_solid(&example->self)))
        return;
    const ps_probe_kind kind = example && example->self.oneway ? PS_PROBE_ONEWAY : PS_PROBE_SOLID;
    const ps_probe probe = {kind, PS_STAGE_OWN, psi_coord(x), psi_coord(y), met, motion_of(self)};
    world->own.asked = true;
    report_step(world, self);
    tell(world, probe);
    world->own.question = probe;
    world->own.has_question = true;
}

void ps_report_probe(ps_world *world, const ps_instance *self, ps_probe_kind kind, int32_t x,
                     int32_t y, bool blocked) {
    if (!world->watch || self->id != world->watched || (unsigned)kind > PS_PROBE_STOP) return;
    const ps_probe probe = {kind,         PS_STAGE_OWN, psi_coord(x),
                            psi_coord(y), blocked,      motion_of(self)};
    psi_own_probes *own = &world->own;
    const bool has_stepped =
        kind == PS_PROBE_STEP && probe.x == probe.from.x && probe.y == probe.from.y;
    if (own->running && !has_stepped) report_step(world, self);

    /* Code that reports its own questions is not heard twice. */
    const ps_probe *last = &own->question;
    if (own->has_question && last->kind == kind && last->x == probe.x && last->y == probe.y &&
        last->blocked == blocked) {
        own->has_question = false;
        return;
    }
    tell(world, probe);
    if (kind != PS_PROBE_STEP) return;
    own->was.x = probe.x;
    own->was.y = probe.y;
}
