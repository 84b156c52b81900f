/* Paints a map's colliding tiles and objects into terrain. */
#include "level/budget.h"
#include "level/map.h"
#include "physics/terrain.h"
#include "pixelstep/math.h"

#include <stdlib.h>

/* The pixels of one tile in one flip, worked out once for all the cells that have it. */
typedef struct {
    ps_mask *mask;
    ps_plane plane;
} piece;

typedef struct {
    bool known;
    uint32_t first, count;
} cutout;

typedef struct {
    psi_map *map;
    const psi_map_layer *layer;
    ps_terrain *terrain; /* NULL while cutting a tile out */
    ps_plane plane;
    PSI_ARRAY(piece) pieces;
    cutout *cutouts; /* eight for each tile */
    int64_t *budget;
} painter;

static bool take(void *context, ps_shape shape) {
    painter *paint = context;
    ps_error *error = &paint->map->error;
    if (paint->terrain)
        return psi_paint_within(paint->terrain, paint->plane, shape, paint->budget, error);
    ps_mask *mask = ps_mask_from_shape(shape, error);
    if (mask && psi_spend(paint->budget, (int64_t)psi_mask_bytes(mask) * 2, error) &&
        PSI_PUSH(paint->pieces, ((piece){mask, paint->plane}), error))
        return true;
    ps_mask_destroy(mask);
    return false;
}

static void aim(painter *paint, psi_traits traits) {
    paint->plane = traits.oneway > 0 ? PS_ONEWAY_TOP : (ps_plane)psi_max(traits.layer, 0);
}

/* In strips, since a level's image may be larger than any mask. */
static bool paint_alpha(painter *paint, const psi_art *art, psi_affine place) {
    enum { STRIP = 512 };
    ps_error *error = &paint->map->error;
    ps_rect area = psi_affine_bounds(place, 1, 1);
    if (paint->terrain) area = psi_rect_clip(area, ps_terrain_bounds(paint->terrain));
    bool ok = psi_spend(paint->budget, (int64_t)area.w * area.h, error);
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
    const psi_map *map = paint->map;
    const psi_map_tile *tile = &map->tiles.items[index];
    const psi_art *art = &map->scenery.tiles.items[index];
    own = psi_traits_over(tile->traits, own);
    if (own.collides == 0 || !art->image) return true;
    if (!paint->layer->chosen && own.collides < 0 && own.oneway <= 0 && !tile->shape_count)
        return true;
    const psi_traits traits = psi_traits_over(paint->layer->traits, own);
    const psi_affine pixels =
        psi_affine_then((psi_affine){0, 0, 1.0 / art->part.w, 0, 0, 1.0 / art->part.h}, place);
    bool shaped = false;
    for (size_t i = 0; i < tile->shape_count; i++) {
        const psi_map_object *shape = &map->shapes.items[tile->first_shape + i];
        shaped |= shape->outline != PSI_POINT;
        aim(paint, psi_traits_over(traits, shape->traits));
        if (shape->traits.collides != 0 &&
            !psi_trace_object(map, shape, pixels, take, paint, &paint->map->error))
            return false;
    }
    if (shaped) return true;
    aim(paint, traits);
    if (traits.alpha < 0 ? map->options.alpha : traits.alpha) return paint_alpha(paint, art, place);
    const psi_map_object square = {.place = psi_affine_at(0, 0), .w = 1, .h = 1};
    return psi_trace_object(map, &square, whole, take, paint, &paint->map->error);
}

static const cutout *cut_out(painter *paint, uint32_t cell) {
    const psi_scenery *scenery = &paint->map->scenery;
    const uint32_t index = (cell & PSI_CELL_TILE) - 1;
    cutout *found = &paint->cutouts[index * 8 + (cell >> 29)];
    if (found->known) return found;
    ps_terrain *terrain = paint->terrain;
    paint->terrain = NULL;
    found->first = (uint32_t)paint->pieces.count;
    found->known = paint_tile(paint, index, PSI_NO_TRAITS,
                              psi_cell_place(scenery, &scenery->tiles.items[index], cell),
                              (psi_affine){0, 0, scenery->cell_w, 0, 0, scenery->cell_h});
    found->count = (uint32_t)paint->pieces.count - found->first;
    paint->terrain = terrain;
    return found->known ? found : NULL;
}

static bool paint_patch(painter *paint, const psi_patch *patch) {
    const psi_scenery *scenery = &paint->map->scenery;
    const ps_vec offset = paint->layer->art.offset;
    const uint32_t *cell = patch->cells;
    for (int32_t row = patch->area.y; row < patch->area.y + patch->area.h; row++) {
        const int32_t y = ps_round((double)row * scenery->cell_h + offset.y);
        for (int32_t column = patch->area.x; column < patch->area.x + patch->area.w;
             column++, cell++) {
            if (!*cell) continue;
            const cutout *cut = cut_out(paint, *cell);
            if (!cut) return false;
            const int32_t x = ps_round((double)column * scenery->cell_w + offset.x);
            for (uint32_t i = cut->first; i < cut->first + cut->count; i++) {
                paint->plane = paint->pieces.items[i].plane;
                if (!take(paint, ps_shape_mask(paint->pieces.items[i].mask, x, y))) return false;
            }
        }
    }
    return true;
}

static bool paint_cells(painter *paint) {
    const psi_layer *art = &paint->layer->art;
    if (!art->patches.count) return true;
    paint->cutouts = psi_alloc(paint->map->tiles.count * 8, sizeof(cutout), &paint->map->error);
    bool ok = paint->cutouts != NULL;
    for (size_t i = 0; ok && i < art->patches.count; i++)
        ok = paint_patch(paint, &art->patches.items[i]);
    for (size_t i = 0; i < paint->pieces.count; i++) ps_mask_destroy(paint->pieces.items[i].mask);
    free(paint->pieces.items);
    free(paint->cutouts);
    return ok;
}

static bool paint_object(painter *paint, const psi_map_object *object, psi_affine offset) {
    if (object->spawned || object->traits.collides == 0) return true;
    if (object->outline == PSI_TILE_OBJECT) {
        const psi_affine place = psi_affine_then(psi_object_square(object), offset);
        return paint_tile(paint, (object->cell & PSI_CELL_TILE) - 1, object->traits, place, place);
    }
    if (!paint->layer->chosen && object->traits.collides < 0) return true;
    aim(paint, psi_traits_over(paint->layer->traits, object->traits));
    return psi_trace_object(paint->map, object, offset, take, paint, &paint->map->error);
}

static bool paint_layer(painter *paint) {
    const psi_map_layer *layer = paint->layer;
    const psi_affine offset = psi_affine_at(layer->art.offset.x, layer->art.offset.y);
    if (layer->whole_image && layer->chosen) {
        const psi_stamp *stamp = &layer->art.stamps.items[0];
        aim(paint, layer->traits);
        return paint_alpha(paint, &paint->map->scenery.tiles.items[stamp->tile],
                           psi_affine_then(stamp->place, offset));
    }
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!paint_object(paint, &layer->objects.items[i], offset))
            return psi_node_blame(layer->objects.items[i].source);
    return paint_cells(paint);
}

bool psi_map_paint(psi_map *map, ps_terrain *terrain) {
    int64_t budget = PSI_PAINT_BUDGET;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        painter paint = {.map = map, .layer = layer, .terrain = terrain, .budget = &budget};
        if ((layer->chosen || (map->by_tile && layer->traits.collides != 0)) &&
            !paint_layer(&paint))
            return psi_fail_at(&map->error, map->path, 0);
    }
    if (!terrain->present) psi_warn_nothing_solid(map);
    return true;
}
