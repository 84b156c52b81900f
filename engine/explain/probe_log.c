/* Hearing probes, and keeping what they were asked about. */
#include "explain/probe_log.h"
#include "pixelstep/query.h"

#include <stdlib.h>

/* Instances further than this beyond a frame's travel are not shown. */
enum { SURROUNDINGS = 128, MOST_NEIGHBOURS = 256 };

static void forget(psi_probe_log *probe_log) {
    ps_mask_destroy(probe_log->mask);
    ps_terrain_destroy(probe_log->solids);
    for (size_t i = 0; i < probe_log->neighbours.count; i++)
        ps_mask_destroy(probe_log->neighbours.items[i].mask);
    free(probe_log->neighbours.items);
    *probe_log = (psi_probe_log){.probes = probe_log->probes,
                                 .local = probe_log->local,
                                 .steps_left = probe_log->steps_left};
    probe_log->probes.count = probe_log->local.count = probe_log->steps_left.count = 0;
}

void psi_probe_log_free(psi_probe_log *probe_log) {
    forget(probe_log);
    free(probe_log->probes.items);
    free(probe_log->local.items);
    free(probe_log->steps_left.items);
}

static bool note_neighbour(psi_probe_log *probe_log, const ps_instance *other) {

    const ps_mask *mask = ps_instance_mask(probe_log->world, other);
    const ps_rect box = ps_bbox(probe_log->world, other);
    const ps_rect inside = psi_rect_clip(box, probe_log->solids->bounds);
    const bool solid = ps_is_solid(other);
    if (solid && !ps_terrain_fill(probe_log->solids, other->oneway ? PS_ONEWAY_TOP : PS_SOLID,
                                  ps_shape_mask(mask, other->x, other->y), NULL))
        return false;
    if ((solid && inside.w == box.w && inside.h == box.h) ||
        probe_log->neighbours.count == MOST_NEIGHBOURS)
        return true;
    const psi_nearby_instance neighbour = {psi_mask_copy(mask, NULL), psi_coord(other->x),
                                           psi_coord(other->y), solid && !other->oneway,
                                           solid && other->oneway};
    if (neighbour.mask && PSI_PUSH(probe_log->neighbours, neighbour, NULL)) return true;
    ps_mask_destroy(neighbour.mask);
    return false;
}

static int32_t reach(double velocity) {
    return SURROUNDINGS + psi_abs(psi_ceil(psi_within(velocity, PS_MAX_SPEED)));
}

bool psi_probe_log_capture(psi_probe_log *probe_log) {
    ps_world *world = probe_log->world;
    const ps_instance *mover = psi_by_id(world, probe_log->id);
    if (probe_log->mask || !mover) return probe_log->mask && probe_log->solids;

    const ps_rect near = psi_rect_grow(ps_bbox(world, mover), reach(mover->vx), reach(mover->vy));
    probe_log->options = mover->move;
    probe_log->mask = psi_mask_copy(ps_instance_mask(world, mover), NULL);
    probe_log->solids = ps_terrain_copy(world->terrain, NULL);
    bool ok = probe_log->mask && probe_log->solids;
    for (int32_t plane = 0; ok && plane < PSI_SHAPE_PLANES; plane++)
        if (plane < PS_ONEWAY_TOP ? !(mover->move.layers >> plane & 1) : !mover->move.layers)
            ok = ps_terrain_erase(probe_log->solids, (ps_plane)plane, (ps_shape){.rect = near},
                                  NULL);
    PSI_EACH (world, NULL, other) {
        if (ok && other != mover && (other->move.layers & mover->move.layers) &&
            psi_rects_meet(near, ps_bbox(world, other)))
            ok = note_neighbour(probe_log, other);
    }
    return ok;
}

psi_steps_left psi_steps_left_after(const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->local.items[index];
    psi_steps_left left = probe_log->steps_left.items[index];
    if (probe->kind != PS_PROBE_STEP || !left.gathered) return left;
    const bool own = probe->stage == PS_STAGE_OWN;
    const bool slips = probe->stage == PS_STAGE_SIDESTEP && probe_log->mover != PSI_BY_TOP_DOWN;
    if (own || probe->stage == PS_STAGE_ACROSS) left.x -= probe->x - probe->from.x;
    if (own || probe->stage == PS_STAGE_VERTICAL || slips) left.y -= probe->y - probe->from.y;
    return left;
}

static psi_steps_left steps_left_at(const psi_probe_log *probe_log, const ps_probe *probe) {
    if (probe->kind == PS_PROBE_GATHER) return (psi_steps_left){true, probe->x, probe->y};
    if (!probe_log->probes.count) return (psi_steps_left){0};
    const size_t last = probe_log->probes.count - 1;
    if (probe_log->local.items[last].stage == PS_STAGE_SETTLE && probe->stage != PS_STAGE_SETTLE)
        return (psi_steps_left){0};
    return psi_steps_left_after(probe_log, last);
}

static psi_method engine_method(const ps_move_options *options) {
    if (options->mover == PS_CLASSIC) return PSI_BY_CLASSIC;
    if (options->top_down) return PSI_BY_TOP_DOWN;
    return psi_swaps(psi_gravity_of(options)) ? PSI_BY_SIDEWAYS : PSI_BY_SMOOTH;
}

static ps_probe in_local_frame(ps_gravity gravity, ps_probe probe) {
    const psi_ivec place = psi_to_local(gravity, (psi_ivec){probe.x, probe.y});
    probe.x = place.x;
    probe.y = place.y;
    probe.from = psi_motion_to_local(gravity, probe.from);
    return probe;
}

static void hear(void *context, const ps_probe *probe) {
    psi_probe_log *probe_log = context;
    probe_log->cut_short = probe_log->cut_short || probe_log->probes.count == PSI_MAX_PROBES ||
                           !psi_probe_log_capture(probe_log);
    if (probe_log->cut_short) return;
    if (probe->stage != PS_STAGE_OWN)
        probe_log->mover = engine_method(&probe_log->options);
    else if (!probe_log->probes.count)
        probe_log->mover = PSI_BY_OWN_CODE;
    const ps_probe local = in_local_frame(psi_gravity_of(&probe_log->options), *probe);
    const psi_steps_left steps_left = steps_left_at(probe_log, &local);
    probe_log->cut_short = !PSI_PUSH(probe_log->steps_left, steps_left, NULL) ||
                           !PSI_PUSH(probe_log->local, local, NULL) ||
                           !PSI_PUSH(probe_log->probes, *probe, NULL);
}

void psi_probe_log_start(psi_probe_log *probe_log, ps_world *world, ps_id id) {
    forget(probe_log);
    probe_log->world = world;
    probe_log->id = id;
    ps_world_watch(world, id, hear, probe_log);
}
