/* Running one event, and the handlers that it inherits. */
#include "world/accel/accel.h"

enum { MAX_DEPTH = 200 };

const psi_kind *psi_collision_owner(const psi_kind *from, const psi_kind *other,
                                    ps_collision_fn **handler) {
    for (; other; other = other->parent) {
        for (const psi_kind *kind = from; kind; kind = kind->parent) {
            for (const ps_collision_event *event = kind->type->collisions; event && event->handler;
                 event++) {
                if (event->with != other->type) continue;
                *handler = event->handler;
                return kind;
            }
        }
    }
    return NULL;
}

/* Runs the handler that `from` has for the call, its own or inherited. */
static void dispatch(ps_world *world, psi_call *call, const psi_kind *from) {
    ps_instance *self = &call->slot->self;
    ps_collision_fn *collide = NULL;
    const psi_kind *owner = call->other ? psi_collision_owner(from, call->other->kind, &collide)
                                        : from->owners[call->event];
    if (!owner) return;
    const psi_kind *before = call->owner;
    call->owner = owner;
    const bool watched = self->id == world->watched;
    const bool own =
        watched && psi_own_code_runs(world, self, !owner->type->built_in && !world->drawing);
    if (collide)
        collide(world, self, &call->other->self);
    else if (call->event == PSI_ALARM)
        owner->type->alarm(world, self, call->alarm);
    else if (call->event == PSI_DRAW)
        owner->type->draw(world, self, call->canvas);
    else if (call->event == PSI_DRAW_GUI)
        owner->type->draw_gui(world, self, call->canvas);
    else
        owner->handlers[call->event](world, self);
    if (watched) psi_own_code_runs(world, self, own);
    call->owner = before;
}

void ps_event_inherited(ps_world *world) {
    psi_call *call = world->call;
    if (!call || !call->slot) return;
    const psi_kind *owner = call->owner ? call->owner : call->slot->kind->owners[call->event];
    if (owner->parent) dispatch(world, call, owner->parent);
}

void psi_begin_reading(ps_world *world, psi_call *call) {
    if (!world->call) psi_accel_distrust(world);
    call->outer = world->call;
    call->depth = world->call ? world->call->depth + 1 : 0;
    world->call = call;
}

void psi_end_reading(ps_world *world, const psi_call *call) {
    world->call = call->outer;
    bool in_event = false;
    for (const psi_call *outer = call->outer; outer && !in_event; outer = outer->outer)
        in_event = outer->slot != NULL;
    if (!in_event) psi_refile_touched(world);
}

void psi_run(ps_world *world, psi_call call) {
    psi_begin_reading(world, &call);
    if (call.depth < MAX_DEPTH)
        dispatch(world, &call, call.slot->kind);
    else
        psi_set_error(psi_error_slot(world), PS_ERROR_LIMIT,
                      "events of '%s' set each other off past the limit of %d deep",
                      call.slot->kind->type->name, MAX_DEPTH);
    psi_accel_update(world, call.slot);
    psi_end_reading(world, &call);
}

void psi_fire(ps_world *world, psi_slot *slot, psi_event event) {
    /* After a failure nothing more runs, so a runaway chain of events ends at once. */
    if (slot->kind->owners[event] && world->error.status == PS_OK)
        psi_run(world, (psi_call){.slot = slot, .event = event});
}
