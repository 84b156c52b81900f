/* Adding fonts to the assets. */
#ifndef PSI_ASSETS_FONTS_H
#define PSI_ASSETS_FONTS_H

#include "assets/assets.h"

enum { PSI_MAX_FONTS = 64, PSI_MAX_FONT_PIXELS = 1 << 24 };

/* Adds `plan`'s spacing to a font whose glyphs are in order. The assets own the font from now on,
 * and free it on failure. */
ps_font_id psi_add_font(ps_assets *assets, const ps_font *plan, psi_font *font, ps_error *error);

/* Fails for `characters` that are not UTF-8, and for numbers past their limits. */
bool psi_check_font(const ps_font *plan, bool is_sheet, ps_error *error);

#endif
