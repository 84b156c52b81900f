#include "draw/scenery.h"

#include <stdlib.h>

void psi_layer_free(psi_layer *layer) {
    for (size_t i = 0; i < layer->patches.count; i++) free(layer->patches.items[i].cells);
    free(layer->patches.items);
    free(layer->stamps.items);
    *layer = (psi_layer){0};
}

void psi_scenery_free(psi_scenery *scenery) {
    for (size_t i = 0; i < scenery->images.count; i++) {
        free(scenery->images.items[i]->rgba);
        free(scenery->images.items[i]);
    }
    for (size_t i = 0; i < scenery->layers.count; i++) psi_layer_free(&scenery->layers.items[i]);
    free(scenery->images.items);
    free(scenery->tiles.items);
    free(scenery->frames.items);
    free(scenery->layers.items);
    *scenery = (psi_scenery){0};
}

psi_affine psi_flip_square(uint32_t flags) {
    psi_affine flip =
        flags & PSI_FLIP_DIAGONAL ? (psi_affine){0, 0, 0, 1, 1, 0} : psi_affine_at(0, 0);
    if (flags & PSI_FLIP_X) flip = psi_affine_then(flip, (psi_affine){1, 0, -1, 0, 0, 1});
    if (flags & PSI_FLIP_Y) flip = psi_affine_then(flip, (psi_affine){0, 1, 1, 0, 0, -1});
    return flip;
}

psi_affine psi_cell_place(const psi_scenery *scenery, const psi_art *art, uint32_t flags) {
    const bool swapped = flags & PSI_FLIP_DIAGONAL;
    const double w = swapped ? art->cell.h : art->cell.w, h = swapped ? art->cell.w : art->cell.h;
    return psi_affine_then(
        psi_flip_square(flags),
        (psi_affine){art->cell.x, art->cell.y + scenery->cell_h - h, w, 0, 0, h});
}

typedef struct {
    ps_canvas *canvas;
    const psi_scenery *scenery;
    const psi_layer *layer;
    int64_t milliseconds;
    ps_vec shift;
} pass;

static const psi_art *art_now(const pass *draw, uint32_t tile) {
    const psi_art *art = &draw->scenery->tiles.items[tile];
    if (!art->frame_count) return art;
    const psi_tile_frame *frame = &draw->scenery->frames.items[art->first_frame];
    int64_t total = 0;
    for (uint32_t i = 0; i < art->frame_count; i++) total += frame[i].milliseconds;
    int64_t time = total ? draw->milliseconds % total : -1;
    while (time >= frame->milliseconds) time -= frame++->milliseconds;
    return &draw->scenery->tiles.items[frame->tile];
}

static void draw_art(const pass *draw, const psi_art *art, psi_affine place, ps_colour tint) {
    if (!art->image) return;
    const psi_affine to_square = {0, 0, 1.0 / art->part.w, 0, 0, 1.0 / art->part.h};
    psi_draw_image(draw->canvas, art->image, art->part, psi_affine_then(to_square, place), tint);
}

static void draw_patch(const pass *draw, const psi_patch *patch) {
    const psi_scenery *scenery = draw->scenery;
    const ps_rect view =
        psi_rect_grow(ps_canvas_view(draw->canvas), scenery->overhang, scenery->overhang);
    const ps_rect seen = psi_rect_clip(
        patch->area, (ps_rect){psi_floor((view.x - draw->shift.x) / scenery->cell_w),
                               psi_floor((view.y - draw->shift.y) / scenery->cell_h),
                               view.w / scenery->cell_w + 2, view.h / scenery->cell_h + 2});
    for (int32_t j = 0; j < seen.h; j++) {
        for (int32_t i = 0; i < seen.w; i++) {
            const int32_t x = seen.x + (scenery->right_to_left ? seen.w - 1 - i : i);
            const int32_t y = seen.y + (scenery->bottom_to_top ? seen.h - 1 - j : j);
            const uint32_t cell =
                patch->cells[(y - patch->area.y) * patch->area.w + x - patch->area.x];
            if (!cell) continue;
            const psi_art *art = art_now(draw, (cell & PSI_CELL_TILE) - 1);
            psi_affine place = psi_cell_place(scenery, art, cell);
            place.x += (double)x * scenery->cell_w + draw->shift.x;
            place.y += (double)y * scenery->cell_h + draw->shift.y;
            draw_art(draw, art, place, draw->layer->tint);
        }
    }
}

static void draw_stamp(const pass *draw, const psi_stamp *stamp) {
    const psi_layer *layer = draw->layer;
    const psi_art *art = art_now(draw, stamp->tile);
    const ps_colour tint = (layer->tint & ~255U) | (layer->tint & 255) * stamp->alpha / 255;
    const ps_rect view = ps_canvas_view(draw->canvas);
    psi_affine first = stamp->place;
    first.x += draw->shift.x;
    first.y += draw->shift.y;
    const int32_t w = psi_max(art->part.w, 1), h = psi_max(art->part.h, 1);
    if (layer->repeat_x) first.x += (double)psi_floor((view.x - first.x) / w) * w;
    if (layer->repeat_y) first.y += (double)psi_floor((view.y - first.y) / h) * h;
    for (int32_t row = 0; row <= (layer->repeat_y ? view.h / h + 1 : 0); row++)
        for (int32_t column = 0; column <= (layer->repeat_x ? view.w / w + 1 : 0); column++)
            draw_art(draw, art, psi_affine_then(first, psi_affine_at(column * w, row * h)), tint);
}

void psi_draw_layer(ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                    int64_t frame, bool still) {
    pass draw = {canvas, scenery, layer, frame * 1000 / 60, layer->offset};
    if (!still) {
        const ps_rect view = ps_canvas_view(canvas);
        const ps_vec origin = scenery->parallax_origin;
        draw.shift.x += psi_floor((view.x + view.w / 2.0 - origin.x) * (1 - layer->parallax.x));
        draw.shift.y += psi_floor((view.y + view.h / 2.0 - origin.y) * (1 - layer->parallax.y));
    }
    for (size_t i = 0; i < layer->patches.count; i++) draw_patch(&draw, &layer->patches.items[i]);
    for (size_t i = 0; i < layer->stamps.count; i++) draw_stamp(&draw, &layer->stamps.items[i]);
}
