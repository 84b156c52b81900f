/* Tiled's text objects. Each is drawn once into a picture, which is then a tile object like any
 * other: turned, tinted and ordered with its layer. */
#include "draw/text/font.h"
#include "level/map.h"
#include "pixelstep/math.h"

/* A desktop font of this size has letters about as wide as the built-in font's. */
enum { BUILT_IN_SIZE = 12, MOST_SCALE = 256 };

static ps_align alignment(psi_node text, const char *key, const char *end) {
    const char *name = psi_get_text(text, key, "");
    return strcmp(name, "center") == 0 ? PS_ALIGN_CENTRE
           : strcmp(name, end) == 0    ? PS_ALIGN_END
                                       : PS_ALIGN_START;
}

static ps_text_style style_of(const psi_fonts *fonts, psi_node text) {
    ps_text_style style = {.align = alignment(text, "halign", "right"),
                           .valign = alignment(text, "valign", "bottom")};
    for (size_t i = 0; i < fonts->names.list.count; i++)
        if (psi_same_word(fonts->names.list.items[i], psi_get_text(text, "fontfamily", "")))
            style.font = (ps_font_id)i + 1;
    const psi_font *font = psi_font_of(fonts, style.font);
    const double size = font ? psi_max(font->line_height, 1) : BUILT_IN_SIZE;
    style.scale =
        psi_clamp(psi_floor(psi_get_number(text, "pixelsize", 16) / size + 0.5), 1, MOST_SCALE);
    return style;
}

static bool draw_text(psi_map *map, const psi_fonts *fonts, psi_map_object *object) {
    const psi_node text = object->text;
    const char *words = psi_get_text(text, "text", "");
    const ps_colour colour = psi_get_colour(text, "color", 255);
    const int32_t w = psi_max(ps_round(object->w), 0), h = psi_max(ps_round(object->h), 0);
    ps_text_style style = style_of(fonts, text);
    ps_canvas canvas = {.fonts = fonts};
    /* A box with no width is a line to align on, and does not wrap. */
    const ps_rect box = psi_get_bool(text, "wrap", false)
                            ? (ps_rect){0, 0, w, h}
                            : (ps_rect){w * (int32_t)style.align / 2, 0, 0, h};
    /* Our letters are not the editor's, so smaller ones keep it in the box that it fitted. */
    ps_rect area;
    for (;; style.scale--) {
        if (!psi_map_charge_memory(map, 32 * (int64_t)strlen(words))) return false;
        area = ps_text_bounds(&canvas, box, &style, words);
        if (style.scale == 1 || !w || !h || (area.w <= w && area.h <= h)) break;
    }
    if (!psi_node_ok(text) || !area.w || !area.h) return psi_node_ok(text);
    area = psi_rect_grow(area, style.scale, style.scale); /* accents reach out of their lines */
    const psi_image *image = psi_map_new_image(map, area.w, area.h);
    const int32_t tile = image ? psi_map_add_tile(map, image, (ps_rect){0, 0, area.w, area.h}) : -1;
    if (tile < 0) return false;
    canvas = (ps_canvas){.image = *image, .x = area.x, .y = area.y, .fonts = fonts};
    ps_draw_text_box(&canvas, box, &style, colour, words);
    object->outline = PSI_TILE_OBJECT;
    object->cell = (uint32_t)tile + 1;
    object->art = (psi_affine){area.x, area.y, area.w, 0, 0, area.h};
    return true;
}

static bool has_art(const psi_map *map, const ps_assets *assets) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        if (layer->art.patches.count || layer->art.stamps.count) return true;
        for (size_t j = 0; j < layer->objects.count; j++)
            if (layer->objects.items[j].outline == PSI_TILE_OBJECT &&
                !psi_kind_named(assets, layer->objects.items[j].class_name, NULL))
                return true;
    }
    return false;
}

bool psi_draw_text_objects(psi_map *map, const ps_assets *assets) {
    bool first = true;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        for (size_t j = 0; layer->visible && j < layer->objects.count; j++) {
            psi_map_object *object = &layer->objects.items[j];
            if (!object->text.json) continue;
            /* Labels on a map of bare shapes do not stand for its solids. */
            if (first) map->plain_terrain = !has_art(map, assets);
            first = false;
            if (!draw_text(map, &assets->fonts, object)) return psi_node_blame(object->source);
        }
    }
    return true;
}
