/* Input as a part of the simulation: four seats, the mouse, and what is known of the window. */
#include "world/world.h"

const char *const psi_window_facts[] = {"rebinding", "full_screen", "browser", NULL};

_Static_assert(sizeof((ps_seat_input){0}).tilt == PSI_MAX_ACTIONS, "a tilt for each action");

void psi_end_presses(psi_input *input) {
    for (size_t i = 0; i < PS_SEATS; i++) input->seats[i].pressed = 0;
}

/* No event runs in a frame that is stopped, so what is pressed in it waits for one that is not.
 * Holding is a press when the last frame's own input lacked it, which recordings rely on. */
static void latch_seat(psi_input_state *state, size_t index, bool stopped) {
    ps_seat_input *now = &state->now.seats[index];
    const ps_seat_input *next = &state->next.seats[index];
    const uint32_t was_down = now->held & ~state->released_while_stopped[index];
    const uint32_t pressed =
        state->pressed_while_stopped[index] | next->pressed | (next->held & ~was_down);
    state->pressed_while_stopped[index] = stopped ? pressed : 0;
    if (!stopped) {
        state->held_before[index] = now->held;
        now->held = next->held | pressed;
        now->pressed = pressed;
    }
    state->released_while_stopped[index] = now->held & ~(next->held | next->pressed);
}

void psi_latch_input(ps_world *world) {
    psi_input_state *state = &world->state.input;
    for (size_t i = 0; i < PS_SEATS; i++)
        latch_seat(state, i, world->state.clock.pace == PSI_ALL_STOPPED);
    psi_copy_unread(&state->now, &state->next, 0); /* all but the actions */
    psi_end_presses(&state->next);
    world->front.requests = (psi_requests){0};
}

bool psi_same_input(const psi_input *a, const psi_input *b) {
    for (size_t i = 0; i < PS_SEATS; i++) {
        const ps_seat_input *left = &a->seats[i], *right = &b->seats[i];
        if (left->held != right->held || left->pressed != right->pressed ||
            left->has_pad != right->has_pad ||
            memcmp(left->tilt, right->tilt, sizeof left->tilt) != 0)
            return false;
    }
    return a->mouse_x == b->mouse_x && a->mouse_y == b->mouse_y && a->window == b->window;
}

void psi_copy_unread(psi_input *to, const psi_input *from, uint32_t read) {
    if (!(read & PSI_READ_MOUSE)) to->mouse_x = from->mouse_x, to->mouse_y = from->mouse_y;
    if (!(read & PSI_READ_WINDOW)) to->window = from->window;
    for (size_t i = 0; i < PS_SEATS; i++) {
        if (!(read & PSI_READ_PADS)) to->seats[i].has_pad = from->seats[i].has_pad;
        if (!(read & PSI_READ_TILT))
            memcpy(to->seats[i].tilt, from->seats[i].tilt, sizeof to->seats[i].tilt);
    }
}

typedef struct {
    uint64_t hash, place;
} sparse_hash;

static void mix_if_set(sparse_hash *it, uint64_t value) {
    it->place++;
    if (value) it->hash = psi_mix(psi_mix(it->hash, it->place), value);
}

static void mix_input(sparse_hash *it, const psi_input *input) {
    mix_if_set(it, input->window);
    for (size_t i = 0; i < PS_SEATS; i++) {
        const ps_seat_input *seat = &input->seats[i];
        if (i) mix_if_set(it, (uint64_t)seat->held << 32 | seat->pressed);
        mix_if_set(it, seat->has_pad);
        const bool tilted = memcmp(seat->tilt, (uint8_t[PSI_MAX_ACTIONS]){0}, PSI_MAX_ACTIONS) != 0;
        mix_if_set(it, tilted);
        for (size_t action = 0; tilted && action < PSI_MAX_ACTIONS; action++)
            mix_if_set(it, seat->tilt[action]);
    }
}

uint64_t psi_hash_seats(const psi_input_state *state) {
    sparse_hash it = {0};
    mix_input(&it, &state->now);
    mix_input(&it, &state->next);
    for (size_t i = 0; i < PS_SEATS; i++) {
        if (i) mix_if_set(&it, state->held_before[i]);
        mix_if_set(&it, state->pressed_while_stopped[i]);
        mix_if_set(&it, state->released_while_stopped[i]);
    }
    return it.hash;
}

bool psi_check_seat(ps_world *world, int32_t seat, bool any) {
    return (seat >= (any ? PS_ANY_SEAT : 1) && seat <= PS_SEATS) ||
           PSI_FAIL(psi_error_slot(world), PS_ERROR_INPUT,
                    "there is no seat %d; seats go from 1 to %d", seat, PS_SEATS);
}

int32_t psi_split_seat(const char *name, const char **action) {
    const bool numbered = name[0] >= '1' && name[0] < '1' + PS_SEATS && name[1] == ':';
    *action = numbered ? name + 2 : name;
    return numbered ? name[0] - '0' : 0;
}

void ps_world_set_input(ps_world *world, ps_input input) {
    if (!psi_may_change(world, "ps_world_set_input")) return;
    psi_input *next = &world->state.input.next;
    next->seats[0].held = input.held;
    next->seats[0].pressed = input.pressed;
    next->mouse_x = input.mouse_x;
    next->mouse_y = input.mouse_y;
}

void ps_world_set_seat_input(ps_world *world, int32_t seat, ps_seat_input input) {
    if (!psi_may_change(world, "ps_world_set_seat_input") || !psi_check_seat(world, seat, false))
        return;
    for (size_t i = 0; i < PSI_MAX_ACTIONS; i++)
        input.tilt[i] = (uint8_t)psi_min(input.tilt[i], PS_TILT_STEPS);
    world->state.input.next.seats[seat - 1] = input;
}

ps_input ps_world_input(ps_world *world) {
    const psi_input *now = &world->state.input.now;
    world->front.read |= PSI_READ_MOUSE;
    return (ps_input){now->seats[0].held, now->seats[0].pressed, now->mouse_x, now->mouse_y};
}

uint32_t ps_action(ps_world *world, const char *name) {
    return ps_assets_action_named(world->assets, name, psi_error_slot(world));
}

/* The seats that a call is about, as indexes from `first` up to `end`. */
typedef struct {
    int32_t first, end;
} seat_range;

static seat_range read_seats(ps_world *world, int32_t seat) {
    if (!psi_check_seat(world, seat, true)) return (seat_range){0, 0};
    if (seat == PS_ANY_SEAT) return (seat_range){0, PS_SEATS};
    world->front.seats_read |= 1U << (seat - 1);
    return (seat_range){seat - 1, seat};
}

uint32_t ps_seat_actions(ps_world *world, int32_t seat) {
    uint32_t held = 0;
    for (seat_range it = read_seats(world, seat); it.first < it.end; it.first++)
        held |= world->state.input.now.seats[it.first].held;
    return held;
}

bool ps_seat_held(ps_world *world, int32_t seat, const char *action) {
    const uint32_t held = ps_seat_actions(world, seat);
    return held & ps_action(world, action);
}

bool ps_seat_pressed(ps_world *world, int32_t seat, const char *action) {
    uint32_t pressed = 0;
    for (seat_range it = read_seats(world, seat); it.first < it.end; it.first++)
        pressed |= world->state.input.now.seats[it.first].pressed;
    return pressed & ps_action(world, action);
}

bool ps_seat_released(ps_world *world, int32_t seat, const char *action) {
    const psi_input_state *state = &world->state.input;
    uint32_t released = 0;
    for (seat_range it = read_seats(world, seat); it.first < it.end; it.first++)
        released |= state->held_before[it.first] & ~state->now.seats[it.first].held;
    return released & ps_action(world, action);
}

bool ps_held(ps_world *world, const char *action) { return ps_seat_held(world, 1, action); }
bool ps_pressed(ps_world *world, const char *action) { return ps_seat_pressed(world, 1, action); }
bool ps_released(ps_world *world, const char *action) { return ps_seat_released(world, 1, action); }

static int32_t steps_of(ps_world *world, seat_range seats, const char *action) {
    const uint32_t bit = action ? ps_action(world, action) : 0;
    int32_t most = 0;
    for (int32_t i = seats.first; bit && i < seats.end; i++) {
        const ps_seat_input *seat = &world->state.input.now.seats[i];
        const int32_t tilt = seat->tilt[psi_lowest_bit(bit)];
        most = psi_max(most, !tilt && seat->held & bit ? PS_TILT_STEPS : tilt);
    }
    return most;
}

double ps_seat_axis(ps_world *world, int32_t seat, const char *negative, const char *positive) {
    const seat_range seats = read_seats(world, seat);
    world->front.read |= PSI_READ_TILT;
    const int32_t back = steps_of(world, seats, negative);
    return (double)(steps_of(world, seats, positive) - back) / PS_TILT_STEPS;
}

bool ps_seat_has_pad(ps_world *world, int32_t seat) {
    bool any = false;
    world->front.read |= PSI_READ_PADS;
    for (seat_range it = read_seats(world, seat); it.first < it.end; it.first++)
        any |= world->state.input.now.seats[it.first].has_pad;
    return any;
}
