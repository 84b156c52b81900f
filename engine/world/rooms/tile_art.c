/* Draws a layer less the cells that have changed, and then what those have now. */
#include "world/rooms/tiles.h"

#include <math.h>

const ps_terrain *psi_shown_terrain(const ps_world *world) {
    return world->tiles.shown ? world->tiles.shown : psi_room_now(world)->bare;
}

typedef struct {
    const ps_world *world;
    ps_canvas *canvas;
    const psi_layer *layer;
    bool still;
    const psi_tile_grid *grid; /* the layer's own */
    psi_room_cell at;          /* its room and number */
} changed_layer;

/* The changes to one grid of the room. */
static psi_tile_list changes_in(const changed_layer *it, int32_t grid) {
    const psi_tile_list *list = &it->world->tiles.list;
    const size_t first = psi_find_change(list,
                                         (psi_room_cell){it->at.room, grid, INT32_MIN, INT32_MIN}),
                 end = psi_find_change(
                     list, (psi_room_cell){it->at.room, grid + 1, INT32_MIN, INT32_MIN});
    return (psi_tile_list){list->items + first, end - first, 0};
}

static bool is_changed(const void *context, psi_affine square) {
    const changed_layer *it = context;
    psi_room_cell at = it->at;
    psi_cell_of_square(it->grid, square, &at.column, &at.row);
    if (psi_change_at(&it->world->tiles.list, at)) return true;
    at.grid = it->grid->source;
    return at.grid >= 0 && psi_change_at(&it->world->tiles.list, at);
}

/* Draws in the layer's own manner. With `art`, the stamp is of that and not of the scenery's. */
static void draw_stamp(const changed_layer *it, psi_stamp stamp, psi_art *art) {
    psi_scenery scenery = psi_room_now(it->world)->scenery;
    psi_layer layer = *it->layer;
    if (art) scenery.tiles.items = art;
    if (art) layer.cover = 0; /* other layers' pictures are not among these tiles */
    layer.patches.count = 0;
    layer.stamps.items = &stamp;
    layer.stamps.count = 1;
    psi_draw_layer(it->canvas, &scenery, &layer, it->world->state.time, it->still);
}

static psi_affine cells_square(const psi_tile_grid *grid, ps_rect cells) {
    const double w = grid->cell_w, h = grid->cell_h;
    return (psi_affine){cells.x * w, cells.y * h, cells.w * w, 0, 0, cells.h * h};
}

/* For a value that has no art to copy. */
static void draw_colour(const changed_layer *it, const psi_tile_change *change) {
    const psi_grid_value *value =
        psi_value_in(psi_grid_of(it->world->assets, change->at), change->content.value);
    const ps_colour colour = value && value->colour ? value->colour : 0x808080ffU;
    uint8_t rgba[] = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                      (uint8_t)colour};
    const psi_image pixel = {.rgba = rgba, .w = 1, .h = 1};
    psi_art art = {.image = &pixel, .part = {0, 0, 1, 1}};
    draw_stamp(
        it,
        (psi_stamp){0, cells_square(it->grid, (ps_rect){change->at.column, change->at.row, 1, 1}),
                    255},
        &art);
}

static void draw_model(const changed_layer *it, const psi_tile_change *change) {
    const double top = (double)change->model_row * it->grid->cell_h;
    for (size_t i = 0; i < it->layer->stamps.count; i++) {
        const psi_stamp *model = &it->layer->stamps.items[i];
        if (fabs(model->place.y - top) > fabs(model->place.vy) + 2 * it->grid->cell_h) continue;
        int32_t column = 0, row = 0;
        psi_cell_of_square(it->grid, model->place, &column, &row);
        if (column != change->model_column || row != change->model_row) continue;
        psi_stamp stamp = *model;
        stamp.place.x += (double)(change->at.column - column) * it->grid->cell_w;
        stamp.place.y += (double)(change->at.row - row) * it->grid->cell_h;
        draw_stamp(it, stamp, NULL);
    }
}

static void draw_tile(const changed_layer *it, const psi_tile_change *change) {
    const psi_scenery *scenery = &psi_room_now(it->world)->scenery;
    const uint32_t cell = change->content.cell, tile = (cell & PSI_CELL_TILE) - 1;
    const int32_t column = change->at.column, row = change->at.row;
    const psi_tile_sheet *sheet = psi_sheet_of(psi_tiles_now(it->world), cell);
    if (sheet && sheet->image) {
        psi_art art = psi_cut_tile(sheet, cell);
        const psi_affine square = psi_tile_square(it->grid, sheet, cell, column, row);
        draw_stamp(it, (psi_stamp){0, psi_affine_then(psi_flip_square(cell), square), 255}, &art);
    } else if (sheet) {
        const psi_affine place = psi_affine_then(
            psi_cell_place(scenery, &scenery->tiles.items[tile], cell),
            psi_affine_at((double)column * scenery->cell_w, (double)row * scenery->cell_h));
        draw_stamp(it, (psi_stamp){tile, place, 255}, NULL);
    }
}

/* The cells of a coloured grid's picture from one up to another, in reading order. */
static void draw_colours_between(const changed_layer *it, psi_ivec from, psi_ivec to) {
    const psi_art *whole =
        &psi_room_now(it->world)->scenery.tiles.items[it->layer->stamps.items->tile];
    const int32_t w = whole->part.w;
    const bool one_row = from.y == to.y;
    const ps_rect parts[] = {{from.x, from.y, (one_row ? to.x : w) - from.x, 1},
                             {0, from.y + 1, w, to.y - from.y - 1},
                             {0, to.y, one_row ? 0 : to.x, 1}};
    for (size_t i = 0; i < PSI_COUNT(parts); i++) {
        psi_art art = {.image = whole->image, .part = psi_rect_clip(parts[i], whole->part)};
        if (art.part.w) draw_stamp(it, (psi_stamp){0, cells_square(it->grid, art.part), 255}, &art);
    }
}

static void draw_unchanged_colours(const changed_layer *it, psi_tile_list changes) {
    const ps_rect area = it->grid->patches->area;
    psi_ivec from = {0, 0};
    for (size_t i = 0; i < changes.count; i++) {
        const psi_room_cell at = changes.items[i].at;
        if (!psi_rect_has(area, at.column, at.row)) continue;
        draw_colours_between(it, from, (psi_ivec){at.column, at.row});
        from = (psi_ivec){at.column + 1, at.row};
    }
    draw_colours_between(it, from, (psi_ivec){0, area.h});
}

/* Finding a model's art is slow, so what is well out of view is passed over. */
static bool may_be_seen(const changed_layer *it, psi_room_cell at) {
    enum { MARGIN = 256 };
    const ps_vec parallax = it->layer->parallax;
    return parallax.x != 1 || parallax.y != 1 ||
           psi_rects_meet(psi_cell_rect(it->grid, at.column, at.row),
                          psi_rect_grow(ps_canvas_view(it->canvas), MARGIN, MARGIN));
}

static void draw_changes(const changed_layer *it, psi_tile_list changes) {
    for (size_t i = 0; i < changes.count; i++) {
        const psi_tile_change *change = &changes.items[i];
        const psi_room_cell own = {it->at.room, it->at.grid, change->at.row, change->at.column};
        if (change->at.grid != own.grid && psi_change_at(&it->world->tiles.list, own)) continue;
        if (!change->content.value)
            draw_tile(it, change);
        else if (!change->has_model || it->grid->coloured)
            draw_colour(it, change);
        else if (may_be_seen(it, own))
            draw_model(it, change);
    }
}

void psi_draw_changed_layer(const ps_world *world, ps_canvas *canvas, const psi_layer *layer,
                            bool still) {
    const psi_room *room = psi_room_now(world);
    changed_layer it = {world, canvas, layer, still, NULL, {.room = room->number}};
    for (size_t i = 0; world->tiles.list.count && i < room->tiles.grids.count; i++) {
        if (room->tiles.grids.items[i].art_layer !=
            (size_t)(layer - room->scenery.layers.items) + 1)
            continue;
        it.grid = &room->tiles.grids.items[i];
        it.at.grid = (int32_t)i;
    }
    const psi_tile_list none = {0}, own = it.grid ? changes_in(&it, it.at.grid) : none,
                        followed = it.grid ? changes_in(&it, it.grid->source) : none;
    if (!it.grid || (!own.count && !followed.count)) {
        psi_draw_layer(canvas, &room->scenery, layer, world->state.time, still);
        return;
    }
    psi_layer rest = *layer;
    rest.hides = is_changed;
    rest.hides_context = &it;
    if (it.grid->coloured)
        draw_unchanged_colours(&it, own);
    else
        psi_draw_layer(canvas, &room->scenery, &rest, world->state.time, still);
    draw_changes(&it, followed);
    draw_changes(&it, own);
}
