#include "app/devices/pads.h"

#include <math.h>

/* Few sticks rest at their very middle or reach their very edge. */
enum { DEAD_ZONE = 6000, FULL_TILT = 30000 };
/* A stick leaves its step only when it is this many steps away, so it cannot chatter. */
static const double slack = 0.75;

static psi_pad *pad_in(psi_pads *pads, int32_t seat) {
    for (size_t i = 0; i < pads->count; i++)
        if (pads->items[i].seat == seat) return &pads->items[i];
    return NULL;
}

static void sit(psi_pads *pads, psi_pad *pad, int32_t seat) {
    pad->seat = seat;
    if (seat != PSI_NO_SEAT) pads->last_identity[seat] = pad->identity;
    SDL_GameControllerSetPlayerIndex(pad->controller, seat); /* for the lights on it */
}

/* The seat that it left, or else one that nobody is coming back to, or else any free one. */
static void find_seat(psi_pads *pads, psi_pad *pad) {
    int32_t best = PSI_NO_SEAT, best_score = 0;
    for (int32_t seat = 0; seat < pads->seats; seat++) {
        const uint64_t last = pads->last_identity[seat];
        const int32_t score = pad_in(pads, seat) ? 0 : last == pad->identity ? 3 : !last ? 2 : 1;
        if (score > best_score) best = seat, best_score = score;
    }
    if (best != PSI_NO_SEAT) sit(pads, pad, best);
}

void psi_pads_set_seats(psi_pads *pads, int32_t seats) {
    pads->seats = seats;
    for (size_t i = 0; i < pads->count; i++)
        if (pads->items[i].seat == PSI_NO_SEAT) find_seat(pads, &pads->items[i]);
}

void psi_pads_move(psi_pads *pads, psi_pad *pad, int32_t seat) {
    psi_pad *old = pad_in(pads, seat);
    if (pad->seat != PSI_NO_SEAT) pads->last_identity[pad->seat] = 0;
    if (old) sit(pads, old, pad->seat);
    sit(pads, pad, seat);
}

static uint64_t identity_of(SDL_GameController *controller) {
    char model[40];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)), model,
                              sizeof model);
    const char *serial = SDL_GameControllerGetSerial(controller);
    const char *name = SDL_GameControllerName(controller);
    return psi_mix_text(psi_mix_text(psi_mix_text(0, model), name ? name : ""),
                        serial ? serial : "") |
           1;
}

static psi_pad *find(psi_pads *pads, SDL_JoystickID id) {
    for (size_t i = 0; i < pads->count; i++)
        if (pads->items[i].id == id) return &pads->items[i];
    return NULL;
}

static void plug(psi_pads *pads, int32_t device) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    if (find(pads, id) || pads->count == PSI_MAX_PADS) return;
    SDL_GameController *controller = SDL_GameControllerOpen(device);
    if (!controller) return;
    psi_pad *pad = &pads->items[pads->count++];
    *pad = (psi_pad){id, controller, identity_of(controller), .seat = PSI_NO_SEAT};
    find_seat(pads, pad);
}

static void unplug(psi_pads *pads, psi_pad *pad) {
    if (!pad) return;
    SDL_GameControllerClose(pad->controller);
    pads->count--;
    memmove(pad, pad + 1, (size_t)(pads->items + pads->count - pad) * sizeof *pad);
}

static void move_stick(psi_pad *pad, uint8_t axis, int32_t value) {
    const int32_t push = psi_clamp(abs(value) - DEAD_ZONE, 0, FULL_TILT - DEAD_ZONE);
    const double steps =
        (double)(value < 0 ? -push : push) * PS_TILT_STEPS / (FULL_TILT - DEAD_ZONE);
    if (axis < SDL_CONTROLLER_AXIS_MAX && fabs(steps - pad->steps[axis]) >= slack)
        pad->steps[axis] = (int8_t)psi_floor(steps + 0.5);
}

psi_pad *psi_pads_event(psi_pads *pads, const SDL_Event *event) {
    psi_pad *pad = NULL;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: plug(pads, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(pads, find(pads, event->cdevice.which)); break;
    case SDL_CONTROLLERAXISMOTION:
        pad = find(pads, event->caxis.which);
        if (pad) move_stick(pad, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        pad = find(pads, event->cbutton.which);
        /* A spare pad may only be charging, so it takes a seat that has come free when it is used.
         */
        if (pad && pad->seat == PSI_NO_SEAT) find_seat(pads, pad);
        break;
    default: break;
    }
    return pad;
}

const psi_pad *psi_pad_of(const psi_pads *pads, int32_t seat) {
    for (size_t i = 0; i < pads->count; i++)
        if (psi_pad_drives(pads, &pads->items[i], seat)) return &pads->items[i];
    return NULL;
}

int32_t psi_pad_tilt(const psi_pad *pad, psi_trigger trigger) {
    if (trigger.kind == PSI_PAD_BUTTON) return 0;
    return psi_max(pad->steps[trigger.code] * (trigger.kind == PSI_PAD_BELOW ? -1 : 1), 0);
}
