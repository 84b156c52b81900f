#include "app/devices/keyboard.h"

#include <string.h>

enum { FIRST_GREEK = 0x370, LAST_CYRILLIC = 0x45f, LAST_LATIN = 0x17f };

static bool is_letter(SDL_Keycode key) { return key >= SDLK_a && key <= SDLK_z; }

static bool is_character(SDL_Keycode key) {
    return key > SDLK_SPACE && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
}

static bool is_shortcut_letter(SDL_Keycode key) {
    return is_letter(key) && strchr("bcfnpqrs", key) != NULL;
}

static bool is_shortcut_sign(SDL_Keycode key) {
    return key == SDLK_COMMA || key == SDLK_PERIOD || key == SDLK_MINUS || key == SDLK_PLUS;
}

/* The letter, or the shortcut's sign, that a US keyboard has at a place. */
static SDL_Keycode us_key_at(SDL_Scancode place) {
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z)
        return SDLK_a + (SDL_Keycode)(place - SDL_SCANCODE_A);
    switch (place) {
    case SDL_SCANCODE_COMMA: return SDLK_COMMA;
    case SDL_SCANCODE_PERIOD: return SDLK_PERIOD;
    case SDL_SCANCODE_MINUS: return SDLK_MINUS;
    case SDL_SCANCODE_EQUALS: return SDLK_PLUS;
    default: return SDLK_UNKNOWN;
    }
}

static bool layout_has(SDL_Keycode key) {
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++)
        if (psi_key_at(place) == key) return true;
    return false;
}

/* SDL tells only what a key types without Shift. These are the keys that have a sign above that. */
static SDL_Keycode printed_sign(const SDL_Keysym *key) {
    const bool shifted = key->mod & KMOD_SHIFT;
    if (key->sym == SDLK_EQUALS) return SDLK_PLUS;
    if (key->sym == SDLK_SEMICOLON && key->scancode == SDL_SCANCODE_COMMA) /* AZERTY */
        return SDLK_PERIOD;
    if (key->sym == SDLK_PERIOD && key->scancode == SDL_SCANCODE_SLASH && shifted) /* Russian */
        return SDLK_COMMA;
    return key->sym;
}

SDL_Keycode psi_shortcut_of(const SDL_Keysym *key) {
    const SDL_Keycode printed = printed_sign(key), us = us_key_at(key->scancode);
    /* SDL gives a French keyboard's top row as its digits, which hides the minus under the 6. */
    if (key->sym == SDLK_6 && !(key->mod & KMOD_SHIFT) && !layout_has(SDLK_MINUS))
        return SDLK_MINUS;
    if (!us || is_shortcut_sign(printed)) return printed;
    if (!is_letter(us)) return is_shortcut_letter(printed) ? printed : us;
    if (is_letter(printed)) return printed;
    const bool other_alphabet = is_character(printed) && printed >= FIRST_GREEK;
    return other_alphabet || !layout_has(us) ? us : printed;
}

static SDL_Keycode capital_of(SDL_Keycode key) {
    const bool latin = key >= 0xe0 && key <= 0xfe && key != 0xf7;
    const bool greek = key >= 0x3b1 && key <= 0x3c9 && key != 0x3c2;
    if (latin || greek || (key >= 0x430 && key <= 0x44f)) return key - 0x20;
    return key >= 0x450 && key <= LAST_CYRILLIC ? key - 0x50 : key;
}

ps_label psi_key_label(SDL_Scancode place) {
    SDL_Keycode key = psi_key_at(place);
    /* A Greek or Hebrew keyboard has Q on the key that types a sign. */
    if (key < SDLK_DELETE && is_letter(us_key_at(place)) && !layout_has(SDLK_e))
        key = us_key_at(place);
    /* Keyboards for the alphabets that the font lacks have the US letters on them too. */
    const bool in_font = key <= LAST_LATIN || (key >= FIRST_GREEK && key <= LAST_CYRILLIC);
    const char *name = is_character(key) && in_font   ? SDL_GetKeyName(capital_of(key))
                       : place == SDL_SCANCODE_RETURN ? "Enter"
                       : place == SDL_SCANCODE_ESCAPE ? "Esc"
                                                      : SDL_GetScancodeName(place);
    ps_label label;
    snprintf(label.text, sizeof label.text, "%s", name);
    return label;
}

/* The sign itself where a free key has it, and else the name of one that does duty. */
static ps_label name_sign(char sign, const psi_bindings *taken) {
    const ps_label own = {{sign}};
    ps_label label = own;
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++) {
        const SDL_Keysym key = {place, .sym = psi_key_at(place)};
        if (psi_shortcut_of(&key) != sign ||
            (taken && psi_is_bound(taken, (psi_trigger){PSI_KEY, (int32_t)place})))
            continue;
        if (printed_sign(&key) == sign) return own;
        label = psi_key_label(place);
    }
    return label;
}

/* Letters stay, since keyboards for other alphabets have the Latin ones printed too. */
static ps_label shortcut_label(const char *keys, const psi_bindings *taken) {
    ps_label label = {""};
    for (const char *at = keys; *at; at++) {
        const bool alone = (at == keys || at[-1] == ' ') && (!at[1] || at[1] == ' ');
        const ps_label part =
            alone && is_shortcut_sign(*at) ? name_sign(*at, taken) : (ps_label){{*at}};
        SDL_strlcat(label.text, part.text, sizeof label.text);
    }
    return label;
}

void psi_draw_shortcuts(psi_ui *ui, int32_t x, int32_t y, const char *const *keys,
                        const psi_bindings *taken) {
    enum { MOST = 12 };
    ps_label labels[MOST];
    const char *named[2 * MOST + 1] = {0};
    for (size_t i = 0; i < MOST && keys[2 * i]; i++) {
        labels[i] = shortcut_label(keys[2 * i], taken);
        named[2 * i] = labels[i].text;
        named[2 * i + 1] = keys[2 * i + 1];
    }
    psi_ui_keys(ui, x, y, named);
}
