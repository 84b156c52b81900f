/* Pauses, hit-stops, fades and sleep. A frame is stopped whole or not at all, and movement counts
 * by the frames that ran, so a game goes on afterwards just as it would have. */
#include "pixelstep/pause.h"
#include "world/view/view.h"

enum { AWAKE_MARGIN = 64, MAX_FRAMES = 1 << 16 };

static void put_to_sleep(ps_world *world) {
    const ps_rect chosen = world->state.clock.awake_area;
    const ps_rect area =
        chosen.w > 0 ? chosen : psi_rect_grow(ps_view(world), AWAKE_MARGIN, AWAKE_MARGIN);
    for (size_t i = 0; i < world->pools.count; i++) {
        const psi_kind *kind = world->assets->kinds.items[i];
        const psi_list *members = &world->pools.items[i].members;
        /* A parent's members include its children's. */
        if (!kind->sleeps || (kind->parent && kind->parent->sleeps)) continue;
        for (size_t k = 0; k < members->count; k++) {
            psi_slot *slot = members->items[k];
            slot->dormant = slot->alive && !psi_is_within(world, &slot->self, area);
            world->any_stopped |= slot->dormant;
        }
    }
}

void psi_tick(ps_world *world) {
    psi_clock *clock = &world->state.clock;
    const bool fading = psi_fade_delays_room(world);
    clock->pace = fading || clock->hit_stop ? PSI_ALL_STOPPED
                  : clock->paused           ? PSI_MENUS_RUN
                                            : PSI_ALL_RUN;
    clock->fade_out.left -= fading;
    clock->fade_in.left -= !fading && clock->fade_in.left > 0;
    clock->hit_stop -= clock->hit_stop > 0;
    world->state.time += clock->pace == PSI_ALL_RUN;
    world->any_stopped = clock->pace != PSI_ALL_RUN;
    if (world->assets->any_sleeps) put_to_sleep(world);
}

bool psi_fade_delays_room(ps_world *world) {
    psi_clock *clock = &world->state.clock;
    if (world->state.next_room < 0) clock->fade_out = (psi_countdown){0};
    return clock->fade_out.left > 0;
}

void psi_clock_enter_room(psi_clock *clock) {
    clock->paused = false;
    clock->hit_stop = 0;
    clock->awake_area = (ps_rect){0};
    clock->fade_out = (psi_countdown){0};
}

ps_colour psi_fade_colour(const ps_world *world) {
    const psi_clock *clock = &world->state.clock;
    const psi_countdown out = clock->fade_out, in = clock->fade_in;
    const bool leaving = out.left > 0 && world->state.next_room >= 0;
    const int32_t done = leaving ? out.frames - out.left : in.left;
    const ps_colour alpha = clock->fade_colour & 255;
    return clock->fade_colour - alpha + (done ? alpha * (ps_colour)done / (ps_colour)in.frames : 0);
}

void ps_fade(ps_world *world, int32_t frames, ps_colour colour) {
    if (!psi_may_change(world, "ps_fade")) return;
    psi_clock *clock = &world->state.clock;
    frames = psi_clamp(frames, 0, MAX_FRAMES);
    clock->fade_out = clock->fade_in = (psi_countdown){frames, frames};
    clock->fade_colour = colour;
}

void ps_pause(ps_world *world, bool paused) {
    if (psi_may_change(world, "ps_pause")) world->state.clock.paused = paused;
}

bool ps_is_paused(const ps_world *world) { return world->state.clock.paused; }

void ps_hit_stop(ps_world *world, int32_t frames) {
    if (psi_may_change(world, "ps_hit_stop"))
        world->state.clock.hit_stop = psi_max(world->state.clock.hit_stop, frames);
}

int64_t ps_time(const ps_world *world) { return world->state.time; }

void ps_set_awake_area(ps_world *world, ps_rect area) {
    if (psi_may_change(world, "ps_set_awake_area"))
        world->state.clock.awake_area = psi_rect_within_limits(area);
}

bool ps_is_stopped(const ps_world *world, const ps_instance *instance) {
    return psi_is_stopped(world, psi_slot_of(instance));
}

uint64_t psi_clock_hash(const psi_state *state) {
    const psi_clock *it = &state->clock;
    const int64_t numbers[] = {state->frame - state->time, it->paused,        it->hit_stop,
                               it->awake_area.x,           it->awake_area.y,  it->awake_area.w,
                               it->awake_area.h,           it->fade_out.left, it->fade_in.left};
    uint64_t hash = 0;
    for (size_t i = 0; i < PSI_COUNT(numbers); i++)
        if (numbers[i]) hash = psi_mix(psi_mix(hash, i + 1), (uint64_t)numbers[i]);
    return hash;
}
