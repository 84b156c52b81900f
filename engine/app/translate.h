/* The window's texts in the game's language. The English text is the key. */
#ifndef PSI_APP_TRANSLATE_H
#define PSI_APP_TRANSLATE_H

#include "pixelstep/app.h"
#include "world/world.h"

/* The game's words, or else the English. They may last only until the next call. */
const char *psi_translate(const ps_game *game, ps_world *world, const char *english);

/* The same for a format of printf's. Words whose conversions differ from it are not used. */
const char *psi_translate_format(const ps_game *game, ps_world *world, const char *english)
    __attribute__((format_arg(3)));

#endif
