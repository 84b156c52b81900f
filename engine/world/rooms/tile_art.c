/* Draws a layer less the cells that have changed, and then what those have now. */
#include "world/rooms/tiles.h"

const ps_terrain *psi_shown_terrain(const ps_world *world) {
    return world->tiles.shown ? world->tiles.shown : psi_room_now(world)->bare;
}

typedef struct {
    const ps_world *world;
    const psi_grid *grid; /* the layer's own */
    int32_t own, source;  /* the grids whose changes show in it */
} changed_layer;

static bool is_changed(const void *context, psi_affine square) {
    const changed_layer *it = context;
    int32_t column = 0, row = 0;
    psi_cell_of_square(it->grid, square, &column, &row);
    return psi_change_at(it->world, it->own, column, row) ||
           (it->source >= 0 && psi_change_at(it->world, it->source, column, row));
}

static void draw_stamp(const ps_world *world, ps_canvas *canvas, const psi_scenery *scenery,
                       psi_layer layer, psi_stamp stamp, bool still) {
    layer.stamps.items = &stamp;
    layer.stamps.count = 1;
    psi_draw_layer(canvas, scenery, &layer, world->state.time, still);
}

static void draw_model(const changed_layer *it, ps_canvas *canvas, const psi_layer *layer,
                       const psi_tile_change *change, bool still) {
    for (size_t i = 0; change->has_model && i < layer->stamps.count; i++) {
        psi_stamp stamp = layer->stamps.items[i];
        int32_t column = 0, row = 0;
        psi_cell_of_square(it->grid, stamp.place, &column, &row);
        if (column != change->model_column || row != change->model_row) continue;
        stamp.place.x += (double)(change->column - column) * it->grid->cell_w;
        stamp.place.y += (double)(change->row - row) * it->grid->cell_h;
        draw_stamp(it->world, canvas, &psi_room_now(it->world)->scenery, *layer, stamp, still);
    }
}

static void draw_tile(const changed_layer *it, ps_canvas *canvas, psi_layer layer,
                      const psi_tile_change *change, bool still) {
    psi_scenery scenery = psi_room_now(it->world)->scenery;
    uint32_t cell = change->content.cell;
    const psi_tile_sheet *sheet = psi_sheet_of(psi_tiles_now(it->world), cell);
    if (!sheet) return;
    psi_stamp stamp = {(cell & PSI_CELL_TILE) - 1, .alpha = 255};
    psi_art art;
    if (sheet->image) {
        art = psi_cut_tile(sheet, cell);
        scenery.tiles.items = &art;
        stamp.tile = 0;
        stamp.place = psi_affine_then(psi_flip_square(cell), psi_tile_square(it->grid, sheet, cell, change->column, change->row));
    } else {
        stamp.place = psi_affine_then(psi_cell_place(&scenery, &scenery.tiles.items[stamp.tile], cell),
                                      psi_affine_at((double)change->column * scenery.cell_w,
                                                    (double)change->row * scenery.cell_h));
    }
    layer.patches.count = 0;
    draw_stamp(it->world, canvas, &scenery, layer, stamp, still);
}

/* Draws a part of the picture of a coloured grid, with its first cell at (column, row). */
static void draw_colours(const changed_layer *it, ps_canvas *canvas, const psi_layer *layer,
                         ps_rect part, int32_t column, int32_t row, bool still) {
    psi_scenery scenery = psi_room_now(it->world)->scenery;
    psi_art art = scenery.tiles.items[layer->stamps.items->tile];
    art.part = psi_rect_clip(part, art.part);
    scenery.tiles.items = &art;
    const double w = it->grid->cell_w, h = it->grid->cell_h;
    const psi_stamp stamp = {0, {column * w, row * h, art.part.w * w, 0, 0, art.part.h * h}, 255};
    if (art.part.w) draw_stamp(it->world, canvas, &scenery, *layer, stamp, still);
}

/* The cells from one up to another, in reading order. */
static void draw_colours_between(const changed_layer *it, ps_canvas *canvas, const psi_layer *layer,
                                 psi_ivec from, psi_ivec to, bool still) {
    const int32_t w = it->grid->patches->area.w;
    const bool one_row = from.y == to.y;
    const ps_rect parts[] = {{from.x, from.y, (one_row ? to.x : w) - from.x, 1},
                             {0, from.y + 1, w, to.y - from.y - 1},
                             {0, to.y, one_row ? 0 : to.x, 1}};
    for (size_t i = 0; i < PSI_COUNT(parts); i++)
        draw_colours(it, canvas, layer, parts[i], parts[i].x, parts[i].y, still);
}

static void draw_coloured_grid(const changed_layer *it, ps_canvas *canvas, const psi_layer *layer,
                               bool still) {
    const psi_tile_changes *changes = &it->world->tiles;
    const ps_rect area = it->grid->patches->area;
    psi_ivec from = {0, 0};
    for (size_t i = psi_find_change(changes, it->own, INT32_MIN, INT32_MIN);
         i < changes->list.count && changes->list.items[i].grid == it->own; i++) {
        const psi_tile_change *change = &changes->list.items[i];
        if (change->has_model)
            draw_colours(it, canvas, layer, (ps_rect){change->model_column, change->model_row, 1, 1},
                         change->column, change->row, still);
        if (!psi_rect_has(area, change->column, change->row)) continue;
        draw_colours_between(it, canvas, layer, from, (psi_ivec){change->column, change->row}, still);
        from = (psi_ivec){change->column + 1, change->row};
    }
    draw_colours_between(it, canvas, layer, from, (psi_ivec){0, area.h}, still);
}

static void draw_changes(const changed_layer *it, ps_canvas *canvas, const psi_layer *layer,
                         int32_t grid, bool still) {
    const psi_tile_changes *changes = &it->world->tiles;
    for (size_t i = psi_find_change(changes, grid, INT32_MIN, INT32_MIN);
         i < changes->list.count && changes->list.items[i].grid == grid; i++) {
        const psi_tile_change *change = &changes->list.items[i];
        if (change->content.value)
            draw_model(it, canvas, layer, change, still);
        else
            draw_tile(it, canvas, *layer, change, still);
    }
}

void psi_draw_changed_layer(const ps_world *world, ps_canvas *canvas, const psi_layer *layer,
                            bool still) {
    const psi_room *room = psi_room_now(world);
    if (!world->tiles.list.count || !layer->grid) {
        psi_draw_layer(canvas, &room->scenery, layer, world->state.time, still);
        return;
    }
    const psi_grid *grid = &room->tiles.grids.items[layer->grid - 1];
    const changed_layer it = {world, grid, layer->grid - 1, grid->source};
    if (grid->coloured) {
        draw_coloured_grid(&it, canvas, layer, still);
        return;
    }
    psi_layer rest = *layer;
    rest.hides = is_changed;
    rest.hides_context = &it;
    psi_draw_layer(canvas, &room->scenery, &rest, world->state.time, still);
    if (it.source >= 0) draw_changes(&it, canvas, layer, it.source, still);
    draw_changes(&it, canvas, layer, it.own, still);
}
