/* The pads that are plugged in: whose each is, and how its sticks stand. */
#ifndef PSI_APP_DEVICES_PADS_H
#define PSI_APP_DEVICES_PADS_H

#include "app/devices/triggers.h"
#include "pixelstep/input.h"

enum { PSI_MAX_PADS = 16, PSI_NO_SEAT = -1 };

typedef struct {
    SDL_JoystickID id;
    SDL_GameController *controller;
    uint64_t identity;                     /* the same when it is plugged in again; never 0 */
    int32_t seat;                          /* from 0, or PSI_NO_SEAT */
    uint64_t down, heard;                  /* by psi_pad_bit; the game has `heard` */
    int8_t steps[SDL_CONTROLLER_AXIS_MAX]; /* up to PS_TILT_STEPS each way */
} psi_pad;

typedef struct {
    int32_t seats; /* with 1, every pad is that seat's */
    size_t count;
    psi_pad items[PSI_MAX_PADS];
    uint64_t last_identity[PS_SEATS]; /* 0 for a seat that has had no pad */
} psi_pads;

static inline uint64_t psi_pad_bit(psi_trigger trigger) {
    const int32_t axis_side = 2 * trigger.code + (trigger.kind == PSI_PAD_ABOVE);
    return UINT64_C(1) << (trigger.kind == PSI_PAD_BUTTON ? trigger.code : 32 + axis_side) % 64;
}

static inline bool psi_pad_drives(const psi_pads *pads, const psi_pad *pad, int32_t seat) {
    return pads->seats == 1 ? seat == 0 : pad->seat == seat;
}

/* Also seats the pads that were waiting. */
void psi_pads_set_seats(psi_pads *pads, int32_t seats);

/* Follows pads that come and go, and their sticks. Gives the pad that an event is from, or NULL. */
psi_pad *psi_pads_event(psi_pads *pads, const SDL_Event *event);

/* Gives a pad to a seat, whose old pad goes where this one was. */
void psi_pads_move(psi_pads *pads, psi_pad *pad, int32_t seat);

/* The first of a seat's, or NULL. */
const psi_pad *psi_pad_of(const psi_pads *pads, int32_t seat);

/* How far a stick or a trigger is pushed that way; 0 for a button. */
int32_t psi_pad_tilt(const psi_pad *pad, psi_trigger trigger);

#endif
