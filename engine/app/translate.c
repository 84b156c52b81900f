#include "app/translate.h"
#include "base/utf8.h"

#include <string.h>

const char *psi_translate(const ps_game *game, ps_world *world, const char *english) {
    if (!game->translate || !world || !*english) return english;
    const bool was_drawing = world->drawing;
    world->drawing = true;
    const char *words = game->translate(world, english);
    world->drawing = was_drawing;
    return words && psi_is_utf8(words, strlen(words)) ? words : english;
}

/* Moves to the next conversion, and gives its length: 0 when there is none. */
static size_t next_conversion(const char **format) {
    for (; (*format = strchr(*format, '%')) != NULL; *format += 2) {
        const size_t length = 1 + strspn(*format + 1, "0123456789.*+- #lzh");
        if ((*format)[1] != '%') return length + ((*format)[length] != '\0');
    }
    return 0;
}

static bool same_conversions(const char *a, const char *b) {
    for (;;) {
        const size_t length = next_conversion(&a);
        if (length != next_conversion(&b) || (length && memcmp(a, b, length) != 0)) return false;
        if (!length) return true;
        a += length;
        b += length;
    }
}

const char *psi_translate_format(const ps_game *game, ps_world *world, const char *english) {
    const char *words = psi_translate(game, world, english);
    return same_conversions(english, words) ? words : english;
}
