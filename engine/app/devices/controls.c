#include "app/devices/controls.h"

#include <string.h>

bool psi_controls_init(psi_controls *controls, const ps_game *game, const psi_names *actions,
                       ps_error *error) {
    memset(controls, 0, sizeof *controls);
    if (!psi_bindings_init(&controls->bindings, game, actions, error)) return false;
    psi_pads_set_seats(&controls->pads, controls->bindings.seats);
    return true;
}

void psi_controls_add_seats(psi_controls *controls, int32_t seats) {
    if (seats <= controls->bindings.seats) return;
    psi_bindings_set_seats(&controls->bindings, seats);
    psi_pads_set_seats(&controls->pads, seats);
}

static void hear(psi_controls *controls, psi_pad *pad, psi_trigger trigger, bool down) {
    const size_t code = (size_t)trigger.code;
    if (pad)
        pad->heard = down ? pad->heard | psi_pad_bit(trigger) : pad->heard & ~psi_pad_bit(trigger);
    else if (trigger.kind == PSI_KEY && code < PSI_COUNT(controls->keys))
        controls->keys[code] = down;
    else if (trigger.kind == PSI_MOUSE_BUTTON && code < PSI_COUNT(controls->mouse))
        controls->mouse[code] = down;
}

static uint32_t touched_action(const psi_controls *controls, const SDL_Event *event) {
    return (size_t)event->user.code < controls->bindings.count ? 1U << event->user.code : 0;
}

psi_press psi_controls_event(psi_controls *controls, const SDL_Event *event) {
    if (event->type == PSI_ACTION_UP) controls->touched &= ~touched_action(controls, event);
    psi_pad *pad = psi_pads_event(&controls->pads, event);
    psi_press press = {.pad = pad};
    psi_change changes[2];
    const size_t count = psi_changes_in(event, changes);
    for (const psi_change *it = changes; it < changes + count; it++) {
        if (psi_is_on_pad(it->trigger)) {
            /* A stick goes on telling where it is. */
            if (!pad || it->down == ((pad->down & psi_pad_bit(it->trigger)) != 0)) continue;
            pad->down ^= psi_pad_bit(it->trigger);
        }
        if (it->down)
            press = (psi_press){true, it->trigger, pad};
        else
            hear(controls, pad, it->trigger, false);
    }
    return press;
}

bool psi_controls_press(psi_controls *controls, const SDL_Event *event, psi_press press) {
    const uint32_t touched =
        event->type == PSI_ACTION_DOWN ? touched_action(controls, event) & ~controls->touched : 0;
    controls->touched |= touched;
    controls->pressed[0] |= touched;
    if (!press.any) return touched;
    bool any = false;
    hear(controls, press.pad, press.trigger, true);
    for (int32_t seat = 0; seat < controls->bindings.seats; seat++) {
        if (press.pad && !psi_pad_drives(&controls->pads, press.pad, seat)) continue;
        const uint32_t actions = psi_actions_of(&controls->bindings, seat, press.trigger);
        if (!actions) continue;
        controls->pressed[seat] |= actions;
        controls->on_pad[seat] = press.pad != NULL;
        any = true;
    }
    return any;
}

void psi_controls_let_go(psi_controls *controls) {
    memset(controls->keys, 0, sizeof controls->keys);
    memset(controls->mouse, 0, sizeof controls->mouse);
    memset(controls->pressed, 0, sizeof controls->pressed);
    controls->touched = 0;
    for (size_t i = 0; i < controls->pads.count; i++) controls->pads.items[i].heard = 0;
}

/* What the triggers of one action add up to. */
typedef struct {
    bool held;
    int32_t tilt;
} push;

static void add_push(push *total, bool held, int32_t tilt) {
    total->held |= held;
    total->tilt = psi_max(total->tilt, held && !tilt ? PS_TILT_STEPS : tilt);
}

static void add_trigger(push *total, const psi_controls *controls, int32_t seat, psi_trigger it) {
    if (it.kind == PSI_KEY) add_push(total, controls->keys[it.code], 0);
    if (it.kind == PSI_MOUSE_BUTTON) add_push(total, controls->mouse[it.code], 0);
    for (size_t i = 0; psi_is_on_pad(it) && i < controls->pads.count; i++) {
        const psi_pad *pad = &controls->pads.items[i];
        if (psi_pad_drives(&controls->pads, pad, seat))
            add_push(total, pad->heard & psi_pad_bit(it), psi_pad_tilt(pad, it));
    }
}

static ps_seat_input take_seat(psi_controls *controls, int32_t seat) {
    ps_seat_input input = {.pressed = controls->pressed[seat],
                           .has_pad = psi_pad_of(&controls->pads, seat) != NULL};
    controls->pressed[seat] = 0;
    for (size_t action = 0; action < controls->bindings.count; action++) {
        const psi_triggers *bound = &controls->bindings.of[seat][action].bound;
        push total = {0};
        add_push(&total, !seat && controls->touched >> action & 1, 0);
        for (size_t i = 0; i < bound->count; i++)
            add_trigger(&total, controls, seat, bound->items[i]);
        if (total.held) input.held |= 1U << action;
        /* To be held is to be at full tilt, so keys need no more words in a recording. */
        input.tilt[action] = (uint8_t)(total.held && total.tilt == PS_TILT_STEPS ? 0 : total.tilt);
    }
    return input;
}

psi_input psi_controls_take(psi_controls *controls) {
    psi_input input = {0};
    for (int32_t seat = 0; seat < controls->bindings.seats; seat++)
        input.seats[seat] = take_seat(controls, seat);
    return input;
}
