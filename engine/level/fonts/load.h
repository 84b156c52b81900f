/* Reading a game's fonts from their files, or from an export's pack. */
#ifndef PSI_LEVEL_FONTS_LOAD_H
#define PSI_LEVEL_FONTS_LOAD_H

#include "pixelstep/level.h"

/* ps_assets_load_font, which tells `options` what to watch or to pack. */
ps_font_id psi_load_font(ps_assets *assets, const ps_font *font, const ps_level_options *options,
                         ps_error *error);

#endif
