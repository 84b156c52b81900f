#include "level/fonts/load.h"
#include "level/budget.h"
#include "level/fonts/raster.h"
#include "level/images.h"
#include "os/pack.h"

#include <stdlib.h>

static ps_font_id load_sheet(ps_assets *assets, const ps_font *font,
                             const ps_level_options *options, ps_error *error) {
    psi_image sheet;
    int64_t memory = PSI_MAP_MEMORY;
    if (!psi_load_image_within(font->file, options, &sheet, &memory, error)) return 0;
    const ps_font_id id = ps_assets_add_font(assets, font, sheet.rgba, sheet.w, sheet.h, error);
    free(sheet.rgba);
    return id;
}

typedef struct {
    const uint8_t *next;
    size_t left;
} reader;

/* NULL past the end. */
static const uint8_t *take(reader *from, size_t size) {
    if (size > from->left) return NULL;
    from->left -= size;
    from->next += size;
    return from->next - size;
}

/* Its pixels are white, and go after the `used` that the font has. */
static bool unpack_glyph(reader *from, bool smooth, psi_font *font, size_t *used, size_t room) {
    psi_raster_glyph glyph;
    const uint8_t *bytes = take(from, sizeof glyph);
    if (!bytes) return false;
    memcpy(&glyph, bytes, sizeof glyph);
    const size_t count = (size_t)glyph.w * (size_t)glyph.h;
    if (glyph.w < 0 || glyph.h < 0 || count > room - *used) return false;
    bytes = take(from, psi_raster_bytes(count, smooth));
    if (!bytes) return false;
    uint8_t *rgba = memset(font->pixels + 4 * *used, 255, 4 * count);
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = smooth ? bytes[i] : (uint8_t)((bytes[i / 8] >> i % 8 & 1) * 255);
    *used += count;
    font->glyphs.items[font->glyphs.count++] = (psi_glyph){
        glyph.code,   {glyph.w, glyph.h, rgba}, {0, 0, glyph.w, glyph.h}, glyph.left, glyph.top,
        glyph.advance};
    return true;
}

static bool unpack(reader from, const ps_font *plan, psi_font *font, ps_error *error) {
    psi_raster_header header = {0};
    const uint8_t *bytes = take(&from, sizeof header);
    if (bytes) memcpy(&header, bytes, sizeof header);
    bool whole = header.glyphs > 0 && header.glyphs <= PSI_MAX_GLYPHS && header.pixels > 0 &&
                 header.pixels <= PSI_MAX_FONT_PIXELS;
    *font = (psi_font){.line_height = header.line_height, .baseline = header.baseline};
    if (whole) font->pixels = psi_alloc((size_t)header.pixels, 4, error);
    if (whole && (!font->pixels || !PSI_RESERVE(font->glyphs, (size_t)header.glyphs, error)))
        return false;
    for (size_t used = 0; whole && font->glyphs.count < (size_t)header.glyphs;)
        whole = unpack_glyph(&from, plan->smooth, font, &used, (size_t)header.pixels);
    return whole ||
           PSI_FAIL(error, PS_ERROR_INPUT, "the packed font '%.200s' is damaged", plan->name);
}

static ps_font_id load_truetype(ps_assets *assets, const ps_font *plan,
                                const ps_level_options *options, ps_error *error) {
    char key[PSI_PATH_SIZE];
    snprintf(key, sizeof key, "(font 1)/%s", plan->name); /* 1 is the raster's version */
    psi_raster made = {0};
    reader from = {0};
    from.next = (const uint8_t *)psi_packed(key, &from.left);
    if (!from.next && psi_rasterise(plan, &made, error)) from = (reader){made.items, made.count};
    if (from.next && options->inflated_)
        options->inflated_(options->context, key, from.next, from.left);
    psi_font font = {0};
    const bool ok = from.next && unpack(from, plan, &font, error);
    free(made.items);
    if (ok) return psi_add_font(assets, plan, &font, error);
    psi_font_free(&font);
    return 0;
}

ps_font_id psi_load_font(ps_assets *assets, const ps_font *font, const ps_level_options *options,
                         ps_error *error) {
    ps_font plan = *font;
    plan.name = plan.name ? plan.name : "";
    plan.file = plan.file ? plan.file : "";
    const bool is_sheet = !plan.size && !psi_has_extension(plan.file, ".ttf") &&
                          !psi_has_extension(plan.file, ".otf");
    /* A pack gets a TrueType font's raster, and not its file. */
    if (options->opened && (is_sheet || !options->inflated_))
        options->opened(options->context, plan.file);
    ps_font_id id = 0;
    if (psi_check_font(&plan, is_sheet, error))
        id = is_sheet ? load_sheet(assets, &plan, options, error)
                      : load_truetype(assets, &plan, options, error);
    if (!id) psi_set_place(error, plan.file, 0);
    return id;
}

ps_font_id ps_assets_load_font(ps_assets *assets, const ps_font *font, ps_error *error) {
    return psi_load_font(assets, font, &(ps_level_options){0}, error);
}
