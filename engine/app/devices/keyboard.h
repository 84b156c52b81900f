/* Keyboard layouts. A game's bindings go by a key's place. The window's shortcuts go by what is
 * printed on it, and by its place on a US keyboard where that is not enough. */
#ifndef PSI_APP_DEVICES_KEYBOARD_H
#define PSI_APP_DEVICES_KEYBOARD_H

#include "app/devices/bindings.h"
#include "app/devices/ui.h"

/* What the key at a place types. window/desktop.c and window/browser.c each have their own. */
SDL_Keycode psi_key_at(SDL_Scancode place);

/* The key of a US keyboard that a press stands for in a shortcut. */
SDL_Keycode psi_shortcut_of(const SDL_Keysym *key);

/* Ctrl or Command. Windows tells of AltGr, which only types, as Ctrl with the right Alt. */
static inline bool psi_has_command_key(const SDL_Keysym *key) {
    return key->mod & (KMOD_CTRL | KMOD_GUI) && !(key->mod & (KMOD_RALT | KMOD_MODE));
}

/* What is printed on the key at a place. */
ps_label psi_key_label(SDL_Scancode place);

/* psi_ui_keys, with what to press for the signs in a shortcut such as ", .". Keys in `taken`, which
 * may be NULL, are the game's. */
void psi_draw_shortcuts(psi_ui *ui, int32_t x, int32_t y, const char *const *keys,
                        const psi_bindings *taken);

#endif
