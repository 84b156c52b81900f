#include "draw/scenery.h"
#include "draw/fast/bands.h"

#include <math.h>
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
    free(scenery->markers.items);
    free(scenery->layers.items);
    *scenery = (psi_scenery){0};
}

ps_rect psi_scenery_frame(const psi_scenery *scenery, ps_rect room) {
    const psi_margins by = scenery->margins;
    return (ps_rect){room.x - by.left, room.y - by.top, room.w + by.left + by.right,
                     room.h + by.top + by.bottom};
}

psi_affine psi_art_pixels(const psi_art *art, psi_affine square) {
    /* Dividing keeps a tile at its own size exact, where multiplying by 1/49 would not. */
    const double w = art->part.w, h = art->part.h;
    return (psi_affine){square.x,      square.y,      square.ux / w,
                        square.uy / w, square.vx / h, square.vy / h};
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
    double scale; /* of stamps */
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
    if (art->image)
        psi_draw_image(draw->canvas, art->image, art->part, psi_art_pixels(art, place), tint);
}

static bool is_hidden(const psi_layer *layer, psi_affine square) {
    return layer->hides && layer->hides(layer->hides_context, square);
}

/* The `i`th of `count`, from whichever end is drawn first. */
static int32_t in_order(int32_t i, int32_t count, bool backwards) {
    return backwards ? count - 1 - i : i;
}

static void draw_row(const pass *draw, const psi_patch *patch, ps_rect row) {
    const psi_scenery *scenery = draw->scenery;
    row = psi_rect_clip(patch->area, row);
    for (int32_t i = 0; i < row.w; i++) {
        const int32_t x = row.x + in_order(i, row.w, scenery->right_to_left);
        const uint32_t cell =
            patch->cells[(row.y - patch->area.y) * patch->area.w + x - patch->area.x];
        const double w = scenery->cell_w, h = scenery->cell_h;
        if (!cell || is_hidden(draw->layer, (psi_affine){x * w, row.y * h, w, 0, 0, h})) continue;
        const uint32_t tile = (cell & PSI_CELL_TILE) - 1;
        psi_affine place = psi_cell_place(scenery, &scenery->tiles.items[tile], cell);
        place.x += (double)x * scenery->cell_w + draw->shift.x;
        place.y += (double)row.y * scenery->cell_h + draw->shift.y;
        draw_art(draw, art_now(draw, tile), place, draw->layer->tint);
    }
}

/* Patches side by side are drawn a whole row at a time, since large tiles overlap their seams. */
static void draw_band(const pass *draw, const psi_patch *patches, int32_t count, ps_rect seen) {
    const psi_scenery *scenery = draw->scenery;
    seen = psi_rect_clip(seen, (ps_rect){seen.x, patches->area.y, seen.w, patches->area.h});
    for (int32_t j = 0; j < seen.h; j++) {
        const ps_rect row = {seen.x, seen.y + in_order(j, seen.h, scenery->bottom_to_top), seen.w,
                             1};
        for (int32_t i = 0; i < count; i++)
            draw_row(draw, &patches[in_order(i, count, scenery->right_to_left)], row);
    }
}

static void draw_cells(const pass *draw) {
    const psi_scenery *scenery = draw->scenery;
    const psi_patch *patches = draw->layer->patches.items;
    const int32_t count = (int32_t)draw->layer->patches.count;
    const bool upward = scenery->bottom_to_top;
    const ps_rect view =
        psi_rect_grow(ps_canvas_view(draw->canvas), scenery->overhang, scenery->overhang);
    const ps_rect seen = {psi_floor((view.x - draw->shift.x) / scenery->cell_w),
                          psi_floor((view.y - draw->shift.y) / scenery->cell_h),
                          view.w / scenery->cell_w + 2, view.h / scenery->cell_h + 2};
    for (int32_t first = 0, end = 0; first < count; first = end) {
        const ps_rect band = patches[in_order(first, count, upward)].area;
        for (; end < count; end++) {
            const ps_rect next = patches[in_order(end, count, upward)].area;
            if (next.y != band.y || next.h != band.h) break;
        }
        draw_band(draw, patches + (upward ? count - end : first), end - first, seen);
    }
}

/* An edge through the middles of pixels goes right or down, as in Tiled. In a scaled layer every
 * edge goes to a whole pixel, so that no seam opens between tiles. */
static double snap(double edge, bool always) {
    const double whole = psi_floor(edge + 0.5);
    return always || whole == edge + 0.5 ? whole : edge;
}

static void snap_edges(double *start, double *length, bool always) {
    const double end = snap(*start + *length, always), moved = snap(*start, always);
    if (moved != *start || end != *start + *length) *length = end - moved;
    *start = moved;
}

static psi_affine place_of(const pass *draw, const psi_stamp *stamp) {
    const bool scaled = draw->scale != 1;
    psi_affine place = psi_affine_then(
        stamp->place, (psi_affine){draw->shift.x, draw->shift.y, draw->scale, 0, 0, draw->scale});
    const bool upright = place.uy == 0 && place.vx == 0;
    if (upright || (place.ux == 0 && place.vy == 0)) {
        snap_edges(&place.x, upright ? &place.ux : &place.vx, scaled);
        snap_edges(&place.y, upright ? &place.vy : &place.uy, scaled);
    }
    return place;
}

static void draw_stamp(const pass *draw, const psi_stamp *stamp) {
    const psi_layer *layer = draw->layer;
    if (is_hidden(layer, stamp->place)) return;
    const psi_art *art = art_now(draw, stamp->tile);
    const ps_colour tint = (layer->tint & ~255U) | (layer->tint & 255) * stamp->alpha / 255;
    const ps_rect view = ps_canvas_view(draw->canvas);
    psi_affine first = place_of(draw, stamp);
    const int32_t w = psi_max(art->part.w, 1), h = psi_max(art->part.h, 1);
    if (layer->repeat_x) first.x += (double)psi_floor((view.x - first.x) / w) * w;
    if (layer->repeat_y) first.y += (double)psi_floor((view.y - first.y) / h) * h;
    for (int32_t row = 0; row <= (layer->repeat_y ? view.h / h + 1 : 0); row++)
        for (int32_t column = 0; column <= (layer->repeat_x ? view.w / w + 1 : 0); column++)
            draw_art(draw, art, psi_affine_then(first, psi_affine_at(column * w, row * h)), tint);
}

static pass pass_for(const ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                     bool still) {
    pass draw = {NULL, scenery, layer, 0, layer->offset, 1};
    if (!still) {
        const ps_rect view = ps_canvas_view(canvas);
        const ps_vec origin = layer->parallax_scales ? (ps_vec){0, 0} : scenery->parallax_origin;
        if (layer->parallax_scales) draw.scale = fmax(layer->parallax.x, 0.01);
        draw.shift = (ps_vec){draw.shift.x * draw.scale, draw.shift.y * draw.scale};
        draw.shift.x += psi_floor((view.x + view.w / 2.0 - origin.x) * (1 - layer->parallax.x));
        draw.shift.y += psi_floor((view.y + view.h / 2.0 - origin.y) * (1 - layer->parallax.y));
    }
    return draw;
}

psi_affine psi_first_stamp_place(const ps_canvas *canvas, const psi_scenery *scenery,
                                 const psi_layer *layer, bool still) {
    const pass draw = pass_for(canvas, scenery, layer, still);
    return place_of(&draw, layer->stamps.items);
}

void psi_draw_layer(ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                    int64_t frame, bool still) {
    ps_canvas rows;
    if (!psi_rows_of_layer(canvas, scenery, layer, still, &rows)) return;
    rows.blend = layer->blend;
    pass draw = pass_for(canvas, scenery, layer, still);
    draw.canvas = &rows;
    draw.milliseconds = frame * 1000 / 60;
    draw_cells(&draw);
    for (size_t i = 0; i < layer->stamps.count; i++) draw_stamp(&draw, &layer->stamps.items[i]);
}
