/* A cell whose class is a type becomes an object, and is a cell no more. A ladder keeps its cells,
 * for their art, and each column of them is one object. */
#include "level/cells/cells.h"
#include "pixelstep/objects.h"

#include <stdlib.h>

typedef struct {
    psi_map *map;
    ps_assets *assets;
    const psi_kind **kinds; /* beside the tiles' facts */
    psi_tile_grid *grid;
    psi_map_layer *layer;
    const psi_kind **value_kinds; /* beside the grid's legend */
    size_t *pictures;             /* in LDtk: for each cell, its top tile's object plus one */
} spawner;

static const psi_kind *kind_of_value(const spawner *it, int32_t number) {
    const psi_grid_value *value = psi_value_in(it->grid, number);
    return value ? it->value_kinds[value - it->grid->legend.items] : NULL;
}

static const psi_kind *kind_at(const spawner *it, int32_t column, int32_t row) {
    const psi_cell_content content = psi_grid_content(it->grid, column, row);
    if (it->grid->values) return kind_of_value(it, content.value);
    const psi_tile_facts *facts = psi_facts_of(&it->map->grids, content.cell);
    return facts ? it->kinds[facts - it->map->grids.facts.items] : NULL;
}

static int by_tile(const void *tile, const void *tagged) {
    const uint32_t a = *(const uint32_t *)tile, b = ((const psi_tagged_tile *)tagged)->tile;
    return (a > b) - (a < b);
}

/* An LDtk tile's tags and custom data are there for other uses too, so only fields are taken. */
static json_t *properties_of(const spawner *it, const psi_kind *kind, uint32_t cell) {
    psi_map *map = it->map;
    const uint32_t tile = (cell & PSI_CELL_TILE) - 1;
    if (!map->level.json && map->tiles.items[tile].properties)
        return map->tiles.items[tile].properties;
    json_t *fields = psi_map_new_properties(map), *value = NULL;
    if (!fields || it->grid->values || !map->tagged.count) return fields;
    const psi_tagged_tile *tagged =
        bsearch(&tile, map->tagged.items, map->tagged.count, sizeof *tagged, by_tile);
    const char *key = NULL;
    json_object_foreach(tagged ? (json_t *)tagged->properties : NULL, key, value) {
        if (psi_variable_named(kind, key, NULL) ? !psi_map_set_property(map, fields, key, value)
                                                : !psi_map_charge_memory(map, PSI_MEMBER_BYTES))
            return NULL;
    }
    return fields;
}

static psi_map_object tiled_picture(const psi_map *map, psi_map_object object, uint32_t cell) {
    const psi_art *art = &map->scenery.tiles.items[(cell & PSI_CELL_TILE) - 1];
    const ps_rect box = psi_affine_bounds(psi_cell_place(&map->scenery, art, cell), 1, 1);
    object.outline = PSI_TILE_OBJECT;
    object.cell = cell;
    object.place.x += box.x;
    object.place.y += box.y;
    object.w = box.w;
    object.h = box.h;
    object.art = (psi_affine){0, 0, box.w, 0, 0, box.h};
    return object;
}

static bool add_object(spawner *it, psi_map_object object, const psi_kind *kind, uint32_t cell,
                       int32_t column, int32_t row) {
    psi_map *map = it->map;
    char id[256];
    /* LDtk's ids are unique in the whole project. */
    const char *level = map->level.json ? psi_get_text(map->level, "iid",
                                                       psi_get_text(map->level, "identifier", ""))
                                        : "";
    snprintf(id, sizeof id, "%.100s%s%.100s:%d,%d", level, *level ? ":" : "", it->grid->name,
             column, row);
    psi_value kept = {.text = id};
    if (!psi_keep_text(it->assets, &kept, &map->error)) return false;
    object.id = kept.text;
    object.class_name = kind->name;
    object.name = object.art_in_level ? "" : kind->name;
    object.source = (psi_node){NULL, map->path, &map->error};
    object.properties = properties_of(it, kind, cell);
    return object.properties && psi_map_add_object(map, &it->layer->objects, object);
}

static bool spawn_cell(spawner *it, const psi_patch *patch, int32_t column, int32_t row) {
    const psi_kind *kind = kind_at(it, column, row);
    if (!kind) return true;
    psi_tile_grid *grid = it->grid;
    const size_t at =
        (size_t)(row - patch->area.y) * (size_t)patch->area.w + (size_t)(column - patch->area.x);
    const uint32_t cell = patch->cells[at];
    psi_map_object object = {
        .place = psi_affine_at((double)column * grid->cell_w, (double)row * grid->cell_h),
        .w = grid->cell_w,
        .h = grid->cell_h,
        .traits = PSI_NO_TRAITS};
    if (kind->type == &ps_ladder_type) {
        if (kind_at(it, column, row - 1) == kind) return true;
        for (int32_t below = row + 1; kind_at(it, column, below) == kind; below++)
            object.h += grid->cell_h;
        object.art_in_level = true;
        return add_object(it, object, kind, cell, column, row);
    }
    if (cell && !it->pictures) object = tiled_picture(it->map, object, cell);
    if (it->pictures && it->pictures[at]) object = it->layer->objects.items[it->pictures[at] - 1];
    patch->cells[at] = 0;
    if (grid->values) grid->values[at] = 0;
    if (grid->coloured) {
        const psi_art *art = &it->map->scenery.tiles.items[it->layer->art.stamps.items->tile];
        psi_pixel(art->image, column, row)[3] = 0;
    }
    return add_object(it, object, kind, cell, column, row);
}

/* LDtk's cells are objects as well, which must now be neither solid nor drawn. */
static bool take_pictures(spawner *it) {
    const ps_rect area = it->grid->patches->area;
    it->pictures = psi_alloc((size_t)area.w * (size_t)area.h, sizeof(size_t), &it->map->error);
    for (size_t i = 0; it->pictures && i < it->layer->objects.count; i++) {
        psi_map_object *object = &it->layer->objects.items[i];
        int32_t column = psi_floor(object->place.x / it->grid->cell_w),
                row = psi_floor(object->place.y / it->grid->cell_h);
        const bool is_tile = object->outline == PSI_TILE_OBJECT;
        if (is_tile) psi_cell_of_square(it->grid, psi_object_square(object), &column, &row);
        const psi_kind *kind = kind_at(it, column, row);
        if (!kind || object->class_name[0]) continue;
        object->traits.collides = 0;
        if (kind->type == &ps_ladder_type) continue;
        object->alpha = 0;
        if (is_tile) it->pictures[(size_t)row * (size_t)area.w + (size_t)column] = i + 1;
    }
    return it->pictures != NULL;
}

/* An IntGrid makes its own ladders, and a value called "block" is a wall. */
static bool find_value_kinds(spawner *it) {
    bool any = false;
    for (size_t i = 0; i < it->grid->legend.count; i++) {
        const psi_kind *kind = psi_kind_named(it->assets, it->grid->legend.items[i].name, NULL);
        if (kind && (kind->type == &ps_ladder_type || kind->type == &ps_block_type)) kind = NULL;
        any |= (it->value_kinds[i] = kind) != NULL;
    }
    return any;
}

static bool spawn_grid(spawner *it, bool any_tile_spawns) {
    const psi_tile_grid *grid = it->grid;
    it->value_kinds = psi_alloc(grid->legend.count + 1, sizeof(void *), &it->map->error);
    bool ok = it->value_kinds != NULL;
    const bool any = ok && (grid->values ? find_value_kinds(it) : any_tile_spawns);
    if (any && it->map->level.json) ok = take_pictures(it);
    for (size_t i = 0; ok && any && i < grid->patch_count; i++) {
        const ps_rect area = grid->patches[i].area;
        const uint32_t *cell = grid->patches[i].cells;
        for (int32_t row = area.y; ok && row < area.y + area.h; row++)
            for (int32_t column = area.x; ok && column < area.x + area.w; column++)
                ok = !(*cell++ || grid->values) || spawn_cell(it, &grid->patches[i], column, row);
    }
    free(it->value_kinds);
    free(it->pictures);
    return ok;
}

bool psi_spawn_cells(psi_map *map, ps_assets *assets) {
    psi_tiles *tiles = &map->grids;
    if (!psi_map_has_edition(map, 2)) return true;
    const psi_kind **kinds = psi_alloc(tiles->facts.count + 1, sizeof(void *), &map->error);
    bool ok = kinds != NULL, any = false;
    for (size_t i = 0; ok && i < tiles->facts.count; i++) {
        psi_tile_facts *facts = &tiles->facts.items[i];
        kinds[i] = *facts->class_name ? psi_kind_named(assets, facts->class_name, NULL) : NULL;
        any |= kinds[i] != NULL;
        if (!kinds[i] || kinds[i]->type != &ps_ladder_type) continue;
        facts->passable = true;
        if (map->level.json) continue;
        psi_traits *traits = &map->tiles.items[facts->tile].traits;
        if (traits->oneway <= 0) traits->collides = 0;
    }
    for (size_t i = 0; ok && i < tiles->grids.count; i++) {
        psi_tile_grid *grid = &tiles->grids.items[i];
        spawner it = {map, assets, kinds, grid, .layer = &map->layers.items[grid->map_layer]};
        ok = spawn_grid(&it, any);
    }
    free(kinds);
    return ok;
}
