/* The window's side of pixelstep/front.h: it does what a live frame asks, and tells the next one
 * how things stand. The built-in menu rebinds by the same means. */
#include "app/devices/labels.h"
#include "app/window/window.h"

enum { FRAME_RATE = 60 };

static void keep_bindings(psi_window *window) {
    ps_error error;
    if (!psi_bindings_save(&window->controls.bindings, window->controls_path, &error))
        psi_playback_say(&window->playback, "These controls last only until you quit: %s",
                         psi_playback_words(&window->playback, error.cause));
}

void psi_front_reset_bindings(psi_window *window) {
    psi_bindings_reset(&window->controls.bindings);
    keep_bindings(window);
}

void psi_front_rebind(psi_window *window, int32_t seat, int32_t action) {
    if (seat >= window->controls.bindings.seats) return;
    window->rebinding = (psi_rebinding){true, seat, action};
    psi_controls_let_go(&window->controls);
}

static bool is_touch(const SDL_Event *event) {
    return event->type == PSI_ACTION_DOWN ||
           (event->type == SDL_MOUSEBUTTONDOWN && event->button.which == SDL_TOUCH_MOUSEID);
}

void psi_front_rebinding_event(psi_window *window, const SDL_Event *event, psi_press press) {
    psi_rebinding *it = &window->rebinding;
    char name[PSI_TRIGGER_NAME_SIZE] = "";
    if (press.any) psi_name_trigger(press.trigger, name);
    window->ui.clicked = false;
    if (is_touch(event) || (press.any && psi_is_menu_key(press.trigger))) {
        it->waiting = false;
    } else if (it->action < 0 && press.any && press.pad) {
        psi_pads_move(&window->controls.pads, press.pad, it->seat);
        it->waiting = false;
    } else if (it->action >= 0 && *name) {
        psi_bindings_rebind(&window->controls.bindings, it->seat, it->action, press.trigger);
        window->controls.on_pad[it->seat] = press.pad != NULL;
        keep_bindings(window);
        it->waiting = false;
    }
}

void psi_front_add_facts(const psi_window *window, psi_input *input) {
    input->window = (window->rebinding.waiting ? PSI_REBINDING : 0U) |
                    (psi_window_is_full(window) ? PSI_FULL_SCREEN : 0U) |
                    (PSI_IN_BROWSER ? PSI_BROWSER : 0U);
    for (size_t i = 0; window->rebinding.waiting && i < PS_SEATS; i++)
        input->seats[i] = (ps_seat_input){.has_pad = input->seats[i].has_pad};
}

static void rumble(const psi_pads *pads, int32_t seat, double strength, int32_t frames) {
    for (size_t i = 0; frames && i < pads->count; i++)
        if (psi_pad_drives(pads, &pads->items[i], seat))
            psi_window_rumble(&pads->items[i], strength, (uint32_t)frames * 1000 / FRAME_RATE);
}

void psi_front_serve(psi_window *window) {
    const psi_requests *asked = &psi_world_of(&window->playback)->front.requests;
    for (int32_t seat = 0; seat < PS_SEATS; seat++)
        rumble(&window->controls.pads, seat, asked->rumble[seat].strength,
               asked->rumble[seat].frames);
    if ((asked->full_screen || asked->windowed) && asked->full_screen != psi_window_is_full(window))
        psi_window_toggle_full(window);
    if (asked->reset_bindings) psi_front_reset_bindings(window);
    if (asked->rebind) psi_front_rebind(window, asked->seat, asked->action);
    if (asked->menu && !window->rebinding.waiting) psi_menu_open(window);
    window->done |= asked->quit && !PSI_IN_BROWSER;
}

static ps_label name_binding(const void *context, ps_world *world, int32_t seat, int32_t action,
                             ps_device device) {
    const psi_window *window = context;
    const psi_controls *controls = &window->controls;
    const ps_game *game = window->arguments->game;
    const psi_triggers *bound = &controls->bindings.of[seat][action].bound;
    const psi_pad *pad = psi_pad_of(&controls->pads, seat);
    const bool on_pad = device == PS_LAST_USED ? pad && controls->on_pad[seat] : device == PS_PAD;
    const ps_label label = psi_first_label(game, world, bound, on_pad, pad);
    return *label.text || device != PS_LAST_USED
               ? label
               : psi_first_label(game, world, bound, !on_pad, pad);
}

psi_binding_namer psi_front_namer(const psi_window *window) {
    return (psi_binding_namer){name_binding, window};
}
