#include "app/devices/labels.h"
#include "app/devices/keyboard.h"
#include "app/translate.h"

static const char *const mouse_buttons[] = {"",        "Left click", "Middle click", "Right click",
                                            "Mouse 4", "Mouse 5"};

/* In SDL's order, as on an Xbox pad, a PlayStation's and a Switch's. */
enum { XBOX, PLAYSTATION, SWITCH, MAKES };
static const char *const buttons[][MAKES] = {
    {"Pad A", "Cross"},
    {"Pad B", "Circle"},
    {"Pad X", "Square"},
    {"Pad Y", "Triangle"},
    {"Pad Back", "Share", "Pad -"},
    {"Guide"},
    {"Start", "Options", "Pad +"},
    {"L3"},
    {"R3"},
    {"LB", "L1", "Pad L"},
    {"RB", "R1", "Pad R"},
    {"D-pad up"},
    {"D-pad down"},
    {"D-pad left"},
    {"D-pad right"},
};
static const char *const sticks[][2] = {{"Stick left", "Stick right"},
                                        {"Stick up", "Stick down"},
                                        {"Right stick left", "Right stick right"},
                                        {"Right stick up", "Right stick down"}};
static const char *const analog_triggers[][MAKES] = {{"LT", "L2", "ZL"}, {"RT", "R2", "ZR"}};

static int32_t make_of(const psi_pad *pad) {
    switch (pad ? SDL_GameControllerGetType(pad->controller) : SDL_CONTROLLER_TYPE_UNKNOWN) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return SWITCH;
    default: return XBOX;
    }
}

static const char *pad_label(psi_trigger trigger, int32_t make) {
    const size_t code = (size_t)trigger.code;
    if (trigger.kind != PSI_PAD_BUTTON)
        return code < PSI_COUNT(sticks) ? sticks[code][trigger.kind == PSI_PAD_ABOVE]
                                        : analog_triggers[code - PSI_COUNT(sticks)][make];
    if (code >= PSI_COUNT(buttons))
        return SDL_GameControllerGetStringForButton((SDL_GameControllerButton)code);
    return buttons[code][buttons[code][make] ? make : XBOX];
}

ps_label psi_trigger_label(const ps_game *game, ps_world *world, psi_trigger trigger,
                           const psi_pad *pad) {
    ps_label key = {""}, label;
    if (trigger.kind == PSI_KEY) key = psi_key_label((SDL_Scancode)trigger.code);
    const char *english = trigger.kind == PSI_KEY            ? key.text
                          : trigger.kind == PSI_MOUSE_BUTTON ? mouse_buttons[trigger.code]
                                                             : pad_label(trigger, make_of(pad));
    SDL_utf8strlcpy(label.text, psi_translate(game, world, english), sizeof label.text);
    return label;
}

ps_label psi_first_label(const ps_game *game, ps_world *world, const psi_triggers *triggers,
                         bool on_pad, const psi_pad *pad) {
    for (size_t i = 0; i < triggers->count; i++)
        if (psi_is_on_pad(triggers->items[i]) == on_pad)
            return psi_trigger_label(game, world, triggers->items[i], pad);
    return (ps_label){""};
}

static ps_label name_default(const void *game, ps_world *world, int32_t seat, int32_t action,
                             ps_device device) {
    psi_bindings *bindings = psi_alloc(1, sizeof *bindings, psi_error_slot(world));
    ps_label label = {""};
    if (bindings &&
        psi_bindings_init(bindings, game, &world->assets->actions, psi_error_slot(world)))
        label =
            psi_first_label(game, world, &bindings->of[seat][action].bound, device == PS_PAD, NULL);
    free(bindings);
    return label;
}

psi_binding_namer psi_default_namer(const ps_game *game) {
    return (psi_binding_namer){name_default, game};
}
