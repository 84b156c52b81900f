/* Finds the floor of a level that is seen from above. Such a floor is often called ground, like
 * that of a platformer, but it fills the room. */
#include "level/map.h"
#include "level/words.h"

#include <stdlib.h>

/* Any smaller, and a room that is all wall is a sample of some tiles. */
enum { LEAST_SIDE = 3, LEAST_SIDE_ALONE = 5 };

/* The room in cells, with a bit for each. */
typedef struct {
    psi_map *map;
    ps_rect cells;
    uint64_t *covered;
    int64_t count;
} coverage;

static bool is_floor_name(const char *name) {
    static const char *const words[] = {"ground", "terrain", "floor", "floors", NULL};
    static const char *const scenery[] = {"back", "fore", NULL};
    return name && psi_has_listed_word(name, words) && !psi_has_listed_word(name, scenery);
}

/* It, or a group that it is in, has such a name, and no property says what it is. */
static bool may_be_floor(const psi_map *map, const psi_map_layer *layer) {
    if (layer->traits.collides > 0 || layer->traits.oneway > 0) return false;
    while (!is_floor_name(layer->name) && layer->group >= 0)
        layer = &map->layers.items[layer->group];
    return is_floor_name(layer->name);
}

/* The tile or object would be solid all over only because its layer is. */
static bool says_nothing(const psi_map *map, uint32_t cell, psi_traits own) {
    const psi_map_tile *tile = cell ? &map->tiles.items[(cell & PSI_CELL_TILE) - 1] : NULL;
    if (tile) own = psi_traits_over(tile->traits, own);
    return own.collides < 0 && own.oneway <= 0 && !(tile && tile->shape_count);
}

static bool blocks(const psi_map *map, const psi_map_layer *layer, uint32_t cell, psi_traits own) {
    if (cell) own = psi_traits_over(map->tiles.items[(cell & PSI_CELL_TILE) - 1].traits, own);
    const psi_traits all = psi_traits_over(layer->traits, own);
    return own.collides != 0 && all.oneway <= 0 && all.layer <= 0 &&
           !(cell && (all.alpha < 0 ? map->options.alpha : all.alpha));
}

/* Marks cells, and gives how many of them are in the room. */
static int64_t cover(coverage *room, ps_rect cells) {
    cells = psi_rect_at(psi_rect_clip(cells, room->cells), -room->cells.x, -room->cells.y);
    if (!psi_spend(&room->map->painting, (int64_t)cells.w * cells.h, &room->map->error)) return 0;
    for (int32_t y = cells.y; y < cells.y + cells.h; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.w; x++) {
            const size_t at = (size_t)y * (size_t)room->cells.w + (size_t)x;
            room->count += !(room->covered[at / 64] >> at % 64 & 1);
            room->covered[at / 64] |= UINT64_C(1) << at % 64;
        }
    }
    return (int64_t)cells.w * cells.h;
}

/* Those whose middles it covers. */
static ps_rect cells_under(const psi_scenery *scenery, const psi_map_object *object) {
    const ps_rect box = psi_affine_bounds(object->place, object->w, object->h);
    const double w = scenery->cell_w, h = scenery->cell_h;
    const int32_t x = psi_floor(box.x / w + 0.5), y = psi_floor(box.y / h + 0.5);
    return (ps_rect){x, y, psi_floor((box.x + box.w) / w + 0.5) - x,
                     psi_floor((box.y + box.h) / h + 0.5) - y};
}

/* Marks what a layer fills. Gives the cells of that which could be a floor. */
static int64_t cover_layer(coverage *room, const psi_map_layer *layer) {
    const psi_map *map = room->map;
    const bool named = may_be_floor(map, layer);
    int64_t floor = 0;
    for (size_t i = 0; i < layer->art.patches.count; i++) {
        const ps_rect area = layer->art.patches.items[i].area;
        const uint32_t *cell = layer->art.patches.items[i].cells;
        for (int32_t y = area.y; y < area.y + area.h; y++)
            for (int32_t x = area.x; x < area.x + area.w; x++, cell++)
                if (*cell && (!layer->chosen || blocks(map, layer, *cell, PSI_NO_TRAITS)))
                    floor += cover(room, (ps_rect){x, y, 1, 1}) && named &&
                             says_nothing(map, *cell, PSI_NO_TRAITS);
    }
    for (size_t i = 0; i < layer->objects.count; i++) {
        const psi_map_object *object = &layer->objects.items[i];
        const uint32_t cell = object->outline == PSI_TILE_OBJECT ? object->cell : 0;
        if ((!cell && !object->value_name) || *object->class_name ||
            !blocks(map, layer, cell, object->traits))
            continue;
        const int64_t count = cover(room, cells_under(&map->scenery, object));
        if (object->value_name
                ? is_floor_name(object->value_name) || (named && !*object->value_name)
                : named && says_nothing(map, cell, object->traits))
            floor += count;
    }
    return floor;
}

/* A few cells that were missed in painting are no place to play in. */
static bool is_full(const coverage *room) {
    const int64_t all = (int64_t)room->cells.w * room->cells.h;
    return all - room->count <= all / 100;
}

static void clear(coverage *room) {
    memset(room->covered, 0, ((size_t)room->cells.w * (size_t)room->cells.h + 63) / 64 * 8);
    room->count = 0;
}

static void note_floor(psi_map *map, const psi_map_layer *layer) {
    char *name = map->scenery.floor;
    if (!*name) snprintf(name, sizeof map->scenery.floor, "%s", *layer->name ? layer->name : "?");
}

/* An IntGrid's other values are still walls. */
static void make_floor(psi_map *map, psi_map_layer *layer) {
    note_floor(map, layer);
    layer->floor = !layer->grid;
    for (size_t i = 0; layer->grid && i < layer->objects.count; i++) {
        psi_map_object *object = &layer->objects.items[i];
        const char *name = object->value_name;
        if (name && (is_floor_name(name) || (!*name && is_floor_name(layer->name))))
            object->traits.collides = 0;
    }
}

/* When the layers that collide leave no room, those that are mostly floor give way. */
static bool free_floors(coverage *room, int64_t *floor_cells) {
    psi_map *map = room->map;
    int32_t solid_layers = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        if (!layer->chosen) continue;
        floor_cells[i] = cover_layer(room, layer);
        solid_layers += layer->art.patches.count || layer->objects.count;
    }
    if (!is_full(room) ||
        (solid_layers < 2 && psi_min(room->cells.w, room->cells.h) < LEAST_SIDE_ALONE))
        return false;
    for (size_t i = 0; i < map->layers.count; i++)
        if (floor_cells[i] * 3 >= room->count) make_floor(map, &map->layers.items[i]);
    return *map->scenery.floor;
}

/* A floor that does not collide as it is still shows how the level is seen. */
static void find_empty_floor(coverage *room) {
    psi_map *map = room->map;
    const int64_t all = (int64_t)room->cells.w * room->cells.h;
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        if (layer->chosen || layer->grid || !may_be_floor(map, layer) ||
            !psi_spend(&map->painting, all / 64, &map->error))
            continue;
        clear(room);
        if (cover_layer(room, layer) && is_full(room)) make_floor(map, layer);
    }
}

static ps_rect take_in(ps_rect all, ps_rect part) {
    return all.w ? psi_rect_around(all, part) : part;
}

/* An infinite map's room is padded out to whole chunks, so there the floor has to fill only what is
 * in use. Any slab of ground by itself does that, so something must lie on it. */
static ps_rect cells_in_use(const psi_map *map) {
    ps_rect used = {0};
    int32_t layers = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        bool any = layer->objects.count;
        for (size_t j = 0; j < layer->art.patches.count; j++) {
            const psi_patch *patch = &layer->art.patches.items[j];
            const ps_rect area = patch->area;
            for (int32_t at = 0; at < area.w * area.h; at++) {
                if (!patch->cells[at]) continue;
                used = take_in(used, (ps_rect){area.x + at % area.w, area.y + at / area.w, 1, 1});
                any = true;
            }
        }
        for (size_t j = 0; j < layer->objects.count; j++) {
            const psi_map_object *object = &layer->objects.items[j];
            /* Just above its middle, so that a point on top of the ground is outside it. */
            const ps_vec middle =
                psi_affine_apply(object->place, (ps_vec){object->w / 2, object->h / 2});
            used = take_in(used, (ps_rect){psi_floor(psi_within(middle.x, PS_MAX_COORD / 2.0) /
                                                     map->scenery.cell_w),
                                           psi_floor(psi_within(middle.y - 1, PS_MAX_COORD / 2.0) /
                                                     map->scenery.cell_h),
                                           1, 1});
        }
        layers += any;
    }
    return layers < 2 ? (ps_rect){0} : used;
}

bool psi_find_floors(psi_map *map) {
    const int32_t w = map->scenery.cell_w, h = map->scenery.cell_h;
    coverage room = {
        map, .cells = {map->bounds.x / w, map->bounds.y / h, map->bounds.w / w, map->bounds.h / h}};
    const ps_rect used = map->infinite ? cells_in_use(map) : (ps_rect){0};
    if (used.w) room.cells = used;
    const int64_t all = (int64_t)room.cells.w * room.cells.h;
    if (psi_min(room.cells.w, room.cells.h) < LEAST_SIDE || all > PSI_MAX_CELLS) return false;
    room.covered = psi_alloc(((size_t)all + 63) / 64, 8, &map->error);
    int64_t *floor_cells = psi_alloc(map->layers.count + 1, sizeof *floor_cells, &map->error);
    const bool ready = room.covered && floor_cells;
    const bool freed = ready && !map->options.solid && free_floors(&room, floor_cells);
    if (ready) find_empty_floor(&room);
    free(room.covered);
    free(floor_cells);
    return freed;
}
