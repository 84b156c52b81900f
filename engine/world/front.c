/* A game's dealings with its window. Requests are only noted, and what comes back is input. */
#include "world/world.h"

enum { MAX_RUMBLE_FRAMES = 600 };

/* A draw event runs any number of times in a frame, so it may ask for nothing. */
static bool may_request(ps_world *world, const char *call) {
    return !world->drawing ||
           PSI_FAIL(psi_error_slot(world), PS_ERROR_USAGE,
                    "%s is not allowed in a draw event; call it from a step event", call);
}

static bool window_fact(ps_world *world, uint32_t fact) {
    world->front.read |= PSI_READ_WINDOW;
    return world->state.input.now.window & fact;
}

void ps_rumble(ps_world *world, int32_t seat, double strength, int32_t frames) {
    if (!may_request(world, "ps_rumble") || !psi_check_seat(world, seat, true)) return;
    strength = frames < 1 || !(strength > 0) ? 0 : strength < 1 ? strength : 1;
    psi_requests *requests = &world->front.requests;
    for (int32_t i = 0; i < PS_SEATS; i++) {
        if ((seat != PS_ANY_SEAT && seat != i + 1) || strength < requests->rumble[i].strength)
            continue;
        requests->rumble[i].strength = strength;
        requests->rumble[i].frames = psi_clamp(frames, 1, MAX_RUMBLE_FRAMES);
    }
}

void ps_quit(ps_world *world) { world->front.requests.quit |= may_request(world, "ps_quit"); }

bool ps_can_quit(ps_world *world) { return !window_fact(world, PSI_BROWSER); }

void ps_set_full_screen(ps_world *world, bool full) {
    if (!may_request(world, "ps_set_full_screen")) return;
    world->front.requests.full_screen = full;
    world->front.requests.windowed = !full;
}

bool ps_is_full_screen(ps_world *world) { return window_fact(world, PSI_FULL_SCREEN); }

void ps_open_menu(ps_world *world) {
    world->front.requests.menu |= may_request(world, "ps_open_menu");
}

void ps_rebind(ps_world *world, int32_t seat, const char *action) {
    const uint32_t bit = action ? ps_action(world, action) : 0;
    if (!may_request(world, "ps_rebind") || !psi_check_seat(world, seat, false) || (action && !bit))
        return;
    psi_requests *requests = &world->front.requests;
    requests->rebind = true;
    requests->seat = seat - 1;
    requests->action = bit ? psi_lowest_bit(bit) : -1;
}

bool ps_is_rebinding(ps_world *world) { return window_fact(world, PSI_REBINDING); }

void ps_reset_bindings(ps_world *world) {
    world->front.requests.reset_bindings |= may_request(world, "ps_reset_bindings");
}

ps_label ps_binding_name(ps_world *world, int32_t seat, const char *action, ps_device device) {
    const psi_binding_namer *namer = &world->front.namer;
    const uint32_t bit = ps_action(world, action);
    if (!world->drawing)
        psi_set_error(psi_error_slot(world), PS_ERROR_USAGE,
                      "ps_binding_name is for draw events only, since a replay may be watched with "
                      "other keys");
    else if (bit && psi_check_seat(world, seat, false) && namer->name)
        return namer->name(namer->context, world, seat - 1, psi_lowest_bit(bit), device);
    return (ps_label){""};
}
