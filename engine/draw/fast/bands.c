/* A backdrop is mostly clear above and opaque below. So a layer is drawn without the rows in which
 * its picture is clear, and without those that a nearer picture will cover. */
#include "draw/fast/bands.h"
#include "draw/fast/rows.h"

enum { MOST_COVERS = 16 }; /* that one layer looks at */

static bool row_is(const psi_image *image, int32_t y, uint8_t alpha) {
    for (int32_t x = 0; x < image->w; x++)
        if (psi_pixel(image, x, y)[3] != alpha) return false;
    return true;
}

static psi_bands bands_of(const psi_image *image) {
    psi_bands bands = {.image = image, .inked = {0, image->h}};
    psi_band *inked = &bands.inked;
    while (inked->top < inked->bottom && row_is(image, inked->top, 0)) inked->top++;
    while (inked->top < inked->bottom && row_is(image, inked->bottom - 1, 0)) inked->bottom--;
    for (int32_t y = inked->top, top = y; y < inked->bottom; y++) {
        if (!row_is(image, y, 255))
            top = y + 1;
        else if (y + 1 - top > bands.opaque.bottom - bands.opaque.top)
            bands.opaque = (psi_band){top, y + 1};
    }
    return bands;
}

/* The art of a layer that is one still picture, or NULL. */
static const psi_art *picture_of(const psi_scenery *scenery, const psi_layer *layer) {
    if (layer->patches.count || layer->stamps.count != 1 || layer->repeat_y) return NULL;
    const psi_art *art = &scenery->tiles.items[layer->stamps.items->tile];
    return art->image && !art->frame_count ? art : NULL;
}

void psi_find_bands(psi_scenery *scenery) {
    psi_layer *layers = scenery->layers.items;
    size_t cover = 0;
    for (size_t i = scenery->layers.count; i-- > 0;) {
        psi_layer *layer = &layers[i];
        const psi_art *art = picture_of(scenery, layer);
        layer->cover = cover;
        if (!art) continue;
        size_t same = i + 1;
        while (same < scenery->layers.count && layers[same].bands.image != art->image) same++;
        layer->bands = same < scenery->layers.count ? layers[same].bands : bands_of(art->image);
        const bool solid = layer->blend == PS_BLEND_NORMAL && !layer->collides &&
                           (layer->tint & layer->stamps.items->alpha) == 255;
        if (solid && layer->bands.opaque.bottom) cover = i;
    }
}

typedef struct {
    psi_band inked, opaque; /* rows of the room; `opaque` is empty unless it spans the view */
} placed_bands;

static bool is_whole(double value) { return value == psi_floor(value); }

/* False unless the layer is a picture that lies on whole pixels, at its own size. */
static bool place_bands(const ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                        bool still, placed_bands *placed) {
    const psi_art *art = layer->bands.image ? picture_of(scenery, layer) : NULL;
    if (!art || art->image != layer->bands.image) return false;
    const psi_affine at = psi_art_pixels(art, psi_first_stamp_place(canvas, scenery, layer, still));
    if (at.ux != 1 || at.vy != 1 || at.uy != 0 || at.vx != 0 || !is_whole(at.x) || !is_whole(at.y))
        return false;
    const int32_t top = (int32_t)at.y, bottom = top + art->part.h, shift = top - art->part.y;
    const psi_band inked = layer->bands.inked, opaque = layer->bands.opaque;
    *placed = (placed_bands){.inked = {inked.top + shift, inked.bottom + shift}};
    if (layer->repeat_x || (at.x <= canvas->x && at.x + art->part.w >= canvas->x + canvas->image.w))
        placed->opaque =
            (psi_band){psi_max(opaque.top + shift, top), psi_min(opaque.bottom + shift, bottom)};
    return true;
}

bool psi_rows_of_layer(const ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                       bool still, ps_canvas *rows) {
    *rows = *canvas;
    /* Where a picture repeats downwards is worked out from the view, so that must stay whole. */
    if (!psi_may_draw_fast(canvas) || layer->repeat_y) return true;
    psi_band left = {canvas->y, canvas->y + canvas->image.h};
    placed_bands bands;
    if (place_bands(canvas, scenery, layer, still, &bands))
        left = (psi_band){psi_max(left.top, bands.inked.top),
                          psi_min(left.bottom, bands.inked.bottom)};
    for (int32_t i = 0; i < MOST_COVERS && layer->cover; i++) {
        layer = &scenery->layers.items[layer->cover];
        if (!place_bands(canvas, scenery, layer, still, &bands)) continue;
        const psi_band covered = bands.opaque;
        if (covered.top <= left.top && left.top < covered.bottom) left.top = covered.bottom;
        if (covered.top < left.bottom && left.bottom <= covered.bottom) left.bottom = covered.top;
    }
    if (left.top >= left.bottom) return false;
    rows->y = left.top;
    rows->image.h = left.bottom - left.top;
    rows->image.rgba = psi_pixel(&canvas->image, 0, left.top - canvas->y);
    if (rows->hidden) rows->hidden += (rows->image.rgba - canvas->image.rgba) / 4;
    return true;
}
