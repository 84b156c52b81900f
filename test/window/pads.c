/* SDL's virtual pads. */
#include "driver.h"

enum { MOST_PADS = 32 };
static uint16_t rumbles[MOST_PADS];
static size_t plugged;
static SDL_JoystickID ids[MOST_PADS];

static int note_rumble(void *place, uint16_t low, uint16_t high) {
    *(uint16_t *)place = low > high ? low : high;
    return 0;
}

SDL_Joystick *plug(const char *name) {
    const size_t place = plugged++ % MOST_PADS;
    const SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                         .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                         .naxes = 6,
                                         .nbuttons = 15,
                                         .name = name,
                                         .userdata = &rumbles[place],
                                         .Rumble = note_rumble};
    rumbles[place] = 0;
    ids[place] = SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&pad));
    pump();
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID(ids[place]);
    assert_non_null(joystick);
    return joystick;
}

void unplug(SDL_Joystick *pad) {
    for (int device = SDL_NumJoysticks(); device-- > 0;)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    pump();
}

void push_stick(SDL_Joystick *pad, int16_t across) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, across);
    pump();
}

void tap_button(SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, 1);
    pump();
    SDL_JoystickSetVirtualButton(pad, button, 0);
    pump();
}

uint16_t rumble_of(SDL_Joystick *pad) {
    size_t newest = plugged - 1;
    while (ids[newest % MOST_PADS] != SDL_JoystickInstanceID(pad)) newest--;
    return rumbles[newest % MOST_PADS];
}
