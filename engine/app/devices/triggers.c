#include "app/devices/triggers.h"
#include "base/names.h"

/* A stick goes down past the first and comes up within the second, so it cannot chatter. */
enum { STICK_DOWN = 16000, STICK_UP = 12000 };

static const int32_t code_counts[] = {SDL_NUM_SCANCODES, SDL_BUTTON_X2 + 1,
                                      SDL_CONTROLLER_BUTTON_MAX, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_AXIS_MAX};

static const char *bare_name(psi_trigger trigger) {
    static const char *const buttons[] = {NULL, "left", "middle", "right", "back", "forward"};
    if (trigger.code < 0 || trigger.code >= code_counts[trigger.kind]) return NULL;
    switch (trigger.kind) {
    case PSI_KEY:
        /* A comma separates names in a list. */
        if (trigger.code == SDL_SCANCODE_COMMA) return "Comma";
        if (trigger.code == SDL_SCANCODE_KP_COMMA) return "Keypad Comma";
        return SDL_GetScancodeName((SDL_Scancode)trigger.code);
    case PSI_MOUSE_BUTTON:
        return (size_t)trigger.code < PSI_COUNT(buttons) ? buttons[trigger.code] : NULL;
    case PSI_PAD_BUTTON:
        return SDL_GameControllerGetStringForButton((SDL_GameControllerButton)trigger.code);
    default: return SDL_GameControllerGetStringForAxis((SDL_GameControllerAxis)trigger.code);
    }
}

void psi_name_trigger(psi_trigger trigger, char name[PSI_TRIGGER_NAME_SIZE]) {
    static const char *const prefixes[] = {"", "mouse:", "pad:", "pad:", "pad:"};
    const char *bare = bare_name(trigger);
    const bool two_way = trigger.code < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    const char *side = trigger.kind == PSI_PAD_BELOW              ? "-"
                       : trigger.kind == PSI_PAD_ABOVE && two_way ? "+"
                                                                  : "";
    *name = '\0';
    if (bare) snprintf(name, PSI_TRIGGER_NAME_SIZE, "%s%s%s", prefixes[trigger.kind], bare, side);
}

static bool find_trigger(const char *name, psi_trigger *trigger) {
    const bool prefixed = SDL_strncasecmp(name, "pad:", 4) == 0;
    for (size_t kind = prefixed ? PSI_PAD_BUTTON : PSI_KEY; kind < PSI_COUNT(code_counts); kind++) {
        for (int32_t code = 0; code < code_counts[kind]; code++) {
            char known[PSI_TRIGGER_NAME_SIZE];
            *trigger = (psi_trigger){(psi_trigger_kind)kind, code};
            psi_name_trigger(*trigger, known);
            if (*known && psi_same_word(known, name)) return true;
        }
    }
    return false;
}

bool psi_trigger_named(const char *name, psi_trigger *trigger, ps_error *error) {
    const char *known = psi_same_word(name, "Enter") ? "Return"
                        : psi_same_word(name, "Esc") ? "Escape"
                                                     : name;
    return find_trigger(known, trigger) ||
           PSI_FAIL(error, PS_ERROR_INPUT,
                    "unknown key or button '%.60s'; names look like Z, Space, Left Shift, "
                    "mouse:left, pad:a and pad:leftx+",
                    name);
}

static size_t stick_changes(const SDL_ControllerAxisEvent *event, psi_change changes[2]) {
    size_t count = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t push = event->value * side;
        if (push > STICK_DOWN || push < STICK_UP)
            changes[count++] = (psi_change){{side < 0 ? PSI_PAD_BELOW : PSI_PAD_ABOVE, event->axis},
                                            push > STICK_DOWN};
    }
    return count;
}

size_t psi_changes_in(const SDL_Event *event, psi_change changes[2]) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *changes = (psi_change){{PSI_KEY, (int32_t)event->key.keysym.scancode}, event->key.state};
        return !event->key.repeat;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *changes = (psi_change){{PSI_MOUSE_BUTTON, event->button.button}, event->button.state};
        return 1;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *changes = (psi_change){{PSI_PAD_BUTTON, event->cbutton.button}, event->cbutton.state};
        return 1;
    case SDL_CONTROLLERAXISMOTION: return stick_changes(&event->caxis, changes);
    default: return 0;
    }
}
