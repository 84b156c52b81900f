/* Paints a map's tiles and objects into terrain: their solids and their materials. */
#include "level/cells/cells.h"
#include "physics/terrain.h"
#include "pixelstep/math.h"

#include <stdlib.h>
#include <string.h>

/* What a shape's pixels become. */
typedef struct {
    bool solid;
    ps_plane plane;
    ps_material_id material;
} filling;

/* The pixels of one tile in one flip, worked out once for all the cells that have it. */
typedef struct {
    ps_mask *mask;
    filling fill;
} piece;

typedef struct {
    bool known;
    bool full; /* it is one piece that fills the cell, so a row of them is one rectangle */
    uint32_t first, count;
} cutout;

typedef struct {
    psi_map *map;
    const psi_map_layer *layer;
    ps_terrain *terrain; /* NULL while cutting a tile out */
    filling fill;
    PSI_ARRAY(piece) pieces;
    cutout *cutouts; /* eight for each tile */
} painter;

static bool take(void *context, ps_shape shape) {
    painter *paint = context;
    ps_error *error = &paint->map->error;
    int64_t *budget = &paint->map->painting;
    const filling fill = paint->fill;
    if (paint->terrain)
        return (!fill.solid ||
                psi_paint_within(paint->terrain, fill.plane, shape, budget, error)) &&
               (!fill.material ||
                psi_paint_material_within(paint->terrain, fill.material, shape, budget, error));
    ps_mask *mask =
        psi_map_charge_mask(paint->map, &shape) ? ps_mask_from_shape(shape, error) : NULL;
    if (mask && PSI_PUSH(paint->pieces, ((piece){mask, fill}), error)) return true;
    ps_mask_destroy(mask);
    return false;
}

static bool may_collide(const painter *paint) {
    const psi_map_layer *layer = paint->layer;
    return layer->chosen || ((paint->map->by_tile || layer->floor) && layer->traits.collides != 0);
}

/* Whether a tile or an object collides, given what it says of itself. */
static bool collides(const painter *paint, psi_traits own, bool has_shapes) {
    return may_collide(paint) && own.collides != 0 &&
           (paint->layer->chosen || own.collides > 0 || own.oneway > 0 || has_shapes);
}

/* False when there is nothing to paint. */
static bool aim(painter *paint, psi_traits traits, bool solid) {
    paint->fill =
        (filling){solid, traits.oneway > 0 ? PS_ONEWAY_TOP : (ps_plane)psi_max(traits.layer, 0),
                  (ps_material_id)psi_max(traits.material, 0)};
    return solid || paint->fill.material;
}

static bool same_filling(filling a, filling b) {
    return a.solid == b.solid && a.plane == b.plane && a.material == b.material;
}

/* In strips, since a level's image may be larger than any mask. */
static bool paint_alpha(painter *paint, const psi_art *art, psi_affine place) {
    enum { STRIP = 512 };
    ps_error *error = &paint->map->error;
    ps_rect area = psi_affine_bounds(place, 1, 1);
    if (paint->terrain) area = psi_rect_clip(area, ps_terrain_bounds(paint->terrain));
    bool ok = psi_spend(&paint->map->painting, 2 * (int64_t)area.w * area.h, error);
    for (int32_t y = area.y; ok && y < area.y + area.h; y += PS_MAX_MASK_SIDE) {
        for (int32_t x = area.x; ok && x < area.x + area.w; x += STRIP) {
            const ps_rect strip = psi_rect_clip(area, (ps_rect){x, y, STRIP, PS_MAX_MASK_SIDE});
            psi_image picture;
            if (!psi_tile_picture(art, place, strip, &picture, error)) return false;
            ps_mask *mask = ps_mask_from_alpha(picture.rgba, (size_t)strip.w * 4,
                                               (ps_rect){0, 0, strip.w, strip.h}, 0, 0, 0, error);
            ok = mask && take(paint, ps_shape_mask(mask, x, y));
            ps_mask_destroy(mask);
            free(picture.rgba);
        }
    }
    return ok;
}

/* `place` is of the tile as a 1 x 1 square, and `whole` of what is solid when it has no shapes. */
static bool paint_tile(painter *paint, uint32_t index, psi_traits own, psi_affine place,
                       psi_affine whole) {
    psi_map *map = paint->map;
    const psi_map_tile *tile = &map->tiles.items[index];
    const psi_art *art = &map->scenery.tiles.items[index];
    own = psi_traits_over(tile->traits, own);
    const bool solid = collides(paint, own, tile->shape_count);
    if (!art->image || !(solid || map->any_material)) return true;
    const psi_traits traits = psi_traits_over(paint->layer->traits, own);
    const psi_affine pixels = psi_art_pixels(art, place);
    if (!psi_spend(&map->painting, 4 * (int64_t)tile->shape_count, &map->error)) return false;
    bool shaped = false;
    for (size_t i = 0; i < tile->shape_count; i++) {
        const psi_map_object *shape = &map->shapes.items[tile->first_shape + i];
        shaped |= shape->outline != PSI_POINT;
        if (aim(paint, psi_traits_over(traits, shape->traits),
                solid && shape->traits.collides != 0) &&
            !psi_trace_object(map, shape, pixels, take, paint))
            return false;
    }
    if (shaped || !aim(paint, traits, solid)) return true;
    if (traits.alpha < 0 ? map->options.alpha : traits.alpha) return paint_alpha(paint, art, place);
    const psi_map_object square = {.place = psi_affine_at(0, 0), .w = 1, .h = 1};
    return psi_trace_object(map, &square, whole, take, paint);
}

static bool cut_pieces(painter *paint, uint32_t cell) {
    const psi_scenery *scenery = &paint->map->scenery;
    const uint32_t index = (cell & PSI_CELL_TILE) - 1;
    return paint_tile(paint, index, PSI_NO_TRAITS,
                      psi_cell_place(scenery, &scenery->tiles.items[index], cell),
                      (psi_affine){0, 0, scenery->cell_w, 0, 0, scenery->cell_h});
}

static bool paint_pieces(painter *paint, size_t first, size_t count, int32_t x, int32_t y) {
    for (size_t i = first; i < first + count; i++) {
        paint->fill = paint->pieces.items[i].fill;
        if (!take(paint, ps_shape_mask(paint->pieces.items[i].mask, x, y))) return false;
    }
    return true;
}

static void free_pieces(painter *paint) {
    for (size_t i = 0; i < paint->pieces.count; i++) ps_mask_destroy(paint->pieces.items[i].mask);
    free(paint->pieces.items);
}

static const cutout *cut_out(painter *paint, uint32_t cell) {
    const psi_scenery *scenery = &paint->map->scenery;
    const uint32_t index = (cell & PSI_CELL_TILE) - 1;
    cutout *found = &paint->cutouts[index * 8 + (cell >> 29)];
    if (found->known) return found;
    ps_terrain *terrain = paint->terrain;
    paint->terrain = NULL;
    found->first = (uint32_t)paint->pieces.count;
    found->known = cut_pieces(paint, cell);
    found->count = (uint32_t)paint->pieces.count - found->first;
    paint->terrain = terrain;
    const ps_mask *only = found->count == 1 ? paint->pieces.items[found->first].mask : NULL;
    const ps_rect whole = {0, 0, scenery->cell_w, scenery->cell_h};
    found->full = only && !only->bits && psi_same_rect(only->box, whole);
    return found->known ? found : NULL;
}

/* Paints from the first of `count` cells, at (x, y). Gives how many that took in, or 0. */
static int32_t paint_run(painter *paint, const uint32_t *cells, int32_t count, int32_t x,
                         int32_t y) {
    const psi_scenery *scenery = &paint->map->scenery;
    const cutout *cut = cut_out(paint, *cells);
    if (!cut) return 0;
    if (!cut->full) return paint_pieces(paint, cut->first, cut->count, x, y);
    const filling fill = paint->pieces.items[cut->first].fill;
    int32_t length = 1;
    for (; length < count && cells[length]; length++) {
        if (!(cut = cut_out(paint, cells[length]))) return 0;
        if (!cut->full || !same_filling(paint->pieces.items[cut->first].fill, fill)) break;
    }
    paint->fill = fill;
    return take(paint, ps_shape_rect(x, y, length * scenery->cell_w, scenery->cell_h)) ? length : 0;
}

static bool paint_patch(painter *paint, const psi_patch *patch) {
    const psi_scenery *scenery = &paint->map->scenery;
    const ps_vec offset = paint->layer->art.offset;
    const ps_rect area = patch->area;
    for (int32_t row = 0; row < area.h; row++) {
        const uint32_t *cells = patch->cells + (size_t)row * (size_t)area.w;
        const int32_t y = ps_round((double)(area.y + row) * scenery->cell_h + offset.y);
        for (int32_t column = 0, done = 1; column < area.w; column += done, done = 1) {
            if (!cells[column]) continue;
            const int32_t x = ps_round((double)(area.x + column) * scenery->cell_w + offset.x);
            const int32_t most = psi_min(area.w - column, PS_MAX_ROOM_SIDE / scenery->cell_w);
            if (!(done = paint_run(paint, cells + column, most, x, y))) return false;
        }
    }
    return true;
}

static bool paint_cells(painter *paint) {
    const psi_layer *art = &paint->layer->art;
    if (!art->patches.count) return true;
    const size_t cutouts = paint->map->tiles.count * 8;
    if (!psi_spend(&paint->map->painting, (int64_t)cutouts, &paint->map->error)) return false;
    paint->cutouts = psi_alloc(cutouts, sizeof(cutout), &paint->map->error);
    bool ok = paint->cutouts != NULL;
    for (size_t i = 0; ok && i < art->patches.count; i++)
        ok = paint_patch(paint, &art->patches.items[i]);
    free_pieces(paint);
    free(paint->cutouts);
    return ok;
}

static bool paint_object(painter *paint, const psi_map_object *object, psi_affine offset) {
    if (object->spawned || object->text.json) return true;
    if (object->outline == PSI_TILE_OBJECT) {
        const psi_affine place = psi_affine_then(psi_object_square(object), offset);
        const psi_affine box =
            psi_affine_then((psi_affine){0, 0, object->w, 0, 0, object->h}, object->place);
        return paint_tile(paint, (object->cell & PSI_CELL_TILE) - 1, object->traits, place,
                          psi_affine_then(box, offset));
    }
    return !aim(paint, psi_traits_over(paint->layer->traits, object->traits),
                collides(paint, object->traits, false)) ||
           psi_trace_object(paint->map, object, offset, take, paint);
}

static bool paint_layer(painter *paint) {
    const psi_map_layer *layer = paint->layer;
    const psi_affine offset = psi_affine_at(layer->art.offset.x, layer->art.offset.y);
    if (layer->whole_image && aim(paint, layer->traits, layer->chosen)) {
        const psi_stamp *stamp = &layer->art.stamps.items[0];
        return paint_alpha(paint, &paint->map->scenery.tiles.items[stamp->tile],
                           psi_affine_then(stamp->place, offset));
    }
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!paint_object(paint, &layer->objects.items[i], offset))
            return psi_node_blame(layer->objects.items[i].source);
    return paint_cells(paint);
}

static bool paint_layers(psi_map *map, ps_terrain *terrain, bool of_cells) {
    const psi_tile_grid *grid = map->grids.grids.items;
    for (size_t i = 0; i < map->layers.count; i++) {
        painter paint = {.map = map, .layer = &map->layers.items[i], .terrain = terrain};
        if (paint.layer->has_cells != of_cells) continue;
        if ((of_cells && !psi_paint_value_materials(map, grid++, terrain)) ||
            ((may_collide(&paint) || map->any_material) && !paint_layer(&paint)))
            return false;
    }
    return true;
}

/* What is in no cell goes first and is kept, since it must stay when a cell over it changes. */
bool psi_map_paint(psi_map *map, ps_terrain *terrain) {
    bool ok = paint_layers(map, terrain, false);
    if (ok && map->grids.grids.count)
        ok = (map->grids.fixed = ps_terrain_copy(terrain, &map->error)) != NULL &&
             paint_layers(map, terrain, true);
    if (!ok) return psi_fail_at(&map->error, map->path, 0);
    if (!(terrain->present & ~PSI_MATERIAL_PLANES) && !*map->scenery.floor)
        psi_warn_nothing_solid(map);
    return true;
}

bool psi_map_paint_object(psi_map *map, const psi_map_layer *layer, const psi_map_object *object,
                          ps_terrain *terrain) {
    painter paint = {.map = map, .layer = layer, .terrain = terrain};
    return paint_object(&paint, object, psi_affine_at(layer->art.offset.x, layer->art.offset.y));
}

/* By way of masks, as for a whole layer, so that it has the same pixels. */
bool psi_map_paint_cell(psi_map *map, const psi_map_layer *layer, uint32_t cell, int32_t column,
                        int32_t row, ps_terrain *terrain) {
    painter paint = {.map = map, .layer = layer};
    const int32_t x = ps_round((double)column * map->scenery.cell_w + layer->art.offset.x),
                  y = ps_round((double)row * map->scenery.cell_h + layer->art.offset.y);
    bool ok = cut_pieces(&paint, cell);
    paint.terrain = terrain;
    ok = ok && paint_pieces(&paint, 0, paint.pieces.count, x, y);
    free_pieces(&paint);
    return ok;
}
