/* One frame, in GameMaker's order. Each phase takes its count first, so an instance made in the
 * middle of one joins only the later ones. */
#include "world/accel/accel.h"
#include "world/rooms/rooms.h"
#include "world/view/view.h"

/* True when the animation comes to its end. */
static bool animate(const ps_world *world, ps_instance *self) {
    const psi_sprite *sprite = psi_sprite_of(world->assets, self->sprite);
    if (!sprite) return false;
    if (sprite->animation.steps)
        return psi_animation_advance(&sprite->animation, sprite->plan.frames, self);
    const double frames = sprite->plan.frames;
    const double index = self->image_index + self->image_speed * sprite->plan.speed;
    self->image_index = psi_within(index, PS_MAX_COORD);
    if (self->image_index >= 0 && self->image_index < frames) return false;
    self->image_index -= psi_floor(self->image_index / frames) * frames;
    return true;
}

static PSI_INLINE bool start_instance(ps_world *world, psi_slot *slot, bool any_sprites) {
    slot->self.xprevious = slot->self.x;
    slot->self.yprevious = slot->self.y;
    if (!any_sprites || !slot->self.sprite || !animate(world, &slot->self)) return false;
    return slot->looped = true;
}

/* Backwards, so that it starts with the slots that the last frame left in the processor's cache and
 * ends with those that the next phase wants first. */
static void start_frame(ps_world *world) {
    const psi_list *all = psi_all(world);
    const size_t count = all->count;
    const bool any_sprites = world->assets->sprites.count > 0;
    bool any_ended = false;
    psi_slot *const *slots = all->items;
    if (world->any_stopped) {
        for (size_t i = 0; i < count; i++)
            any_ended |= psi_runs(world, slots[i]) && start_instance(world, slots[i], any_sprites);
    } else {
        for (size_t i = count; i-- > 0;)
            if (start_instance(world, psi_position_at(slots, i), any_sprites)) any_ended = true;
    }
    for (size_t i = 0; any_ended && i < count; i++) {
        psi_slot *slot = all->items[i];
        if (slot->looped && slot->alive) psi_fire(world, slot, PSI_ANIMATION_END);
        slot->looped = false;
    }
}

/* Runs handlers from the `i`th on until one dirties the caches, and gives the place after that one.
 * This is the engine's inner loop, and it reads nothing from the slots. */
static PSI_INLINE size_t run_while_clean(ps_world *world, psi_call *call, psi_event event, size_t i,
                                         size_t count) {
    psi_slot *const *slots = world->lists[event].items;
    ps_event_fn *const *handlers = world->handlers[event].items;
    const size_t prefetched = psi_prefetched_events(count);
    do {
        if (i < prefetched) psi_prefetch_for_event(slots + i, event == PSI_END_STEP);
        call->slot = slots[i];
        handlers[i](world, &slots[i]->self);
    } while (++i < count && !psi_accel_is_dirty(world));
    return i;
}

/* What moves is looked at when it does, so the crowd costs nothing here. */
static void note_roles(ps_world *world) {
    /* Each instance is in the pool of one type with no parent. */
    for (size_t i = 0, left = psi_all(world)->count; left && i < world->pools.count; i++) {
        const psi_list *members = &world->pools.items[i].members;
        if (!members->count) continue;
        const psi_kind *kind = world->assets->kinds.items[i];
        if (kind->parent) continue;
        left -= members->count;
        for (size_t k = 0; !kind->type->moves && k < members->count; k++) {
            psi_slot *slot = members->items[k];
            if (psi_may_have_role(&slot->self) || slot->blocks) psi_note_roles(world, slot);
        }
    }
}

static bool any_solid_in(const ps_world *world, psi_event event) {
    for (size_t i = 0; world->lists[PSI_SOLID_LIST].count && i < world->pools.count; i++) {
        const psi_kind *kind = world->assets->kinds.items[i];
        if (kind->solid && kind->owners[event] && world->pools.items[i].living) return true;
    }
    return false;
}

/* Only an event that is run by itself has its own probes heard. */
static bool has_own_probes(const ps_world *world, psi_event event) {
    const psi_slot *slot = psi_lookup(world, world->watched);
    const psi_kind *owner = slot ? slot->kind->owners[event] : NULL;
    return owner && !owner->type->built_in;
}

static PSI_INLINE void run_phase(ps_world *world, psi_event event) {
    const psi_list *list = &world->lists[event];
    const size_t count = list->count;
    if (!count) return;
    if (PSI_UNLIKELY(world->any_stopped || (world->watched && has_own_probes(world, event)))) {
        for (size_t i = 0; i < count; i++)
            if (psi_runs(world, list->items[i])) psi_fire(world, list->items[i], event);
        return;
    }
    psi_accel_begin_phase(world, count);
    const bool solids_run = any_solid_in(world, event);
    psi_call call = {.event = event, .outer = world->call, .depth = 1, .alone = true};
    world->call = &call;
    for (size_t i = 0; i < count;) {
        if (world->any_dead && !list->items[i]->alive) {
            i++;
            continue;
        }
        psi_accel_begin_events(world, solids_run || world->blockers);
        i = run_while_clean(world, &call, event, i, count);
        psi_accel_end_events(world, call.slot);
    }
    world->call = call.outer;
}

static void begin_step(ps_world *world) { run_phase(world, PSI_BEGIN_STEP); }
static void step(ps_world *world) { run_phase(world, PSI_STEP); }
static void end_step(ps_world *world) { run_phase(world, PSI_END_STEP); }

static void motion(ps_world *world) {
    run_phase(world, PSI_MOTION);
    world->before_motion = false;
    psi_run_conveyors(world);
}

static void forget_overtaken(ps_world *world) {
    for (size_t i = 0; i < world->overtaken.count; i++)
        world->overtaken.items[i].body->overtaken = false;
    world->overtaken.count = 0;
}

static void count_alarms_down(ps_world *world) {
    if (!world->any_alarm) return;
    world->any_alarm = false;
    for (size_t i = 0, count = psi_all(world)->count; i < count; i++) {
        psi_slot *slot = psi_all(world)->items[i];
        int32_t *alarms = psi_cold_of(slot)->alarms;
        for (int32_t alarm = 0; alarm < PS_ALARMS && slot->alive; alarm++) {
            if (alarms[alarm] < 0) continue;
            world->any_alarm = true;
            if (psi_runs(world, slot) && --alarms[alarm] == 0)
                psi_run(world, (psi_call){.slot = slot, .event = PSI_ALARM, .alarm = alarm});
        }
    }
}

static void notice_outside(ps_world *world) {
    const psi_list *list = &world->lists[PSI_OUTSIDE_ROOM];
    for (size_t i = 0, count = list->count; i < count; i++) {
        psi_slot *slot = list->items[i];
        if (psi_runs(world, slot) && psi_is_outside(world, &slot->self))
            psi_fire(world, slot, PSI_OUTSIDE_ROOM);
    }
}

/* A change of room ends the frame, and a fade puts the change off. */
static void run_phases(ps_world *world) {
    static void (*const phases[])(ps_world *) = {
        note_roles, start_frame,    begin_step,  count_alarms_down, psi_find_materials, step,
        motion,     notice_outside, psi_collide, end_step,          psi_cross_edges};
    const size_t count = world->state.clock.pace == PSI_ALL_STOPPED ? 0 : PSI_COUNT(phases);
    for (size_t i = 0; i < count && world->state.next_room < 0 && world->error.status == PS_OK; i++)
        phases[i](world);
    forget_overtaken(world); /* while their slots last */
    if (psi_fade_delays_room(world) || world->state.next_room < 0) return;
    if (world->leaving) world->leaving(world->leaving_context, world);
    psi_change_room(world);
}

bool ps_world_step(ps_world *world, ps_error *error) {
    if (world->call)
        psi_set_error(psi_error_slot(world), PS_ERROR_USAGE,
                      "ps_world_step was called in an event");
    if (!psi_world_ok(world, error)) return false;
    psi_accel_begin_frame(world);
    world->state.frame++;
    world->before_motion = true;

    psi_call frame = {0};
    psi_begin_reading(world, &frame);
    psi_place_camera(world);
    psi_tick(world);
    psi_latch_input(world);
    run_phases(world);
    psi_move_camera(world);
    psi_end_reading(world, &frame);

    world->before_motion = false;
    forget_overtaken(world);
    psi_drop_dead(world);
    return psi_world_ok(world, error);
}
