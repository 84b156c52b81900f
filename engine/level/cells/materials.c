/* The materials of a map's layers, tiles, shapes, objects and IntGrid values. */
#include "level/cells/cells.h"
#include "level/words.h"

typedef struct {
    psi_map *map;
    const ps_assets *assets;
} finder;

static ps_material_id material_called(const ps_assets *assets, const char *name) {
    const int32_t exact = *name ? psi_names_find(&assets->material_names, name) : -1;
    for (size_t i = 0; *name && exact < 0 && i < assets->materials.count; i++)
        if (psi_same_word(assets->materials.items[i].name, name)) return (ps_material_id)(i + 1);
    return (ps_material_id)(exact + 1);
}

/* Such as water, which is there to be moved through. */
static bool is_for_areas(const ps_assets *assets, int32_t id) {
    const ps_material *it = id > 0 ? &assets->materials.items[id - 1] : NULL;
    return it && (it->gravity != 1 || it->drag != 0 || it->swim != 0);
}

/* From a `material` property, or else from the class. What spawns has a field for it instead. */
static bool find(const finder *in, psi_traits *traits, const char *class_name) {
    const char *named = traits->material_name;
    traits->material_name = NULL;
    if (!named && !*class_name) return true;
    if (!psi_spend(&in->map->painting, (int64_t)in->assets->materials.count, &in->map->error))
        return false;
    if (*class_name && psi_kind_named(in->assets, class_name, NULL)) return true;
    const ps_material_id id = material_called(in->assets, named ? named : class_name);
    if (!id && named && !psi_same_word(named, "none"))
        return psi_map_note_name(in->map, &in->map->unknown_materials, named);
    if (id || named) traits->material = id;
    if (is_for_areas(in->assets, id) && traits->collides < 0 && traits->oneway <= 0)
        traits->collides = 0;
    in->map->any_material |= id != 0;
    return true;
}

static bool find_for_objects(const finder *in, const psi_map_objects *objects) {
    for (size_t i = 0; i < objects->count; i++)
        if (!find(in, &objects->items[i].traits, objects->items[i].class_name)) return false;
    return true;
}

/* Any of an LDtk tile's tags can name it. */
static bool find_for_tagged(const finder *in, const psi_tagged_tile *tile) {
    psi_tile_facts *facts = (psi_tile_facts *)psi_facts_of(&in->map->grids, tile->tile + 1);
    psi_traits traits = PSI_NO_TRAITS;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)tile->properties, key, value) {
        if (json_string_length(value) && psi_same_word(key, "material"))
            traits.material_name = json_string_value(value);
        if ((traits.material_name || json_is_true(value)) &&
            !find(in, &traits, traits.material_name ? "" : key))
            return false;
    }
    if (!facts) return true;
    facts->material = (ps_material_id)psi_max(traits.material, 0);
    facts->passable = is_for_areas(in->assets, facts->material);
    return true;
}

/* As with what collides, an IntGrid's value goes by the words in its name: deep_water is water. */
static ps_material_id material_of_value(const ps_assets *assets, const char *name) {
    ps_material_id material = material_called(assets, name);
    for (size_t i = assets->materials.count; !material && i > 0; i--)
        if (psi_has_listed_word(name,
                                (const char *const[]){assets->materials.items[i - 1].name, NULL}))
            material = (ps_material_id)i;
    return material;
}

static void find_for_values(const finder *in, const psi_tile_grid *grid) {
    bool any_area = false;
    for (size_t i = 0; i < grid->legend.count; i++) {
        psi_grid_value *value = &grid->legend.items[i];
        value->material = material_of_value(in->assets, value->name);
        if (!value->collides || value->oneway || !is_for_areas(in->assets, value->material))
            continue;
        value->collides = false;
        any_area = true;
    }
    const psi_map_objects *objects = &in->map->layers.items[grid->map_layer].objects;
    for (size_t i = 0; any_area && i < objects->count; i++) {
        const psi_grid_value *value = psi_value_under(grid, &objects->items[i]);
        if (value && !value->collides) objects->items[i].traits.collides = 0;
    }
}

bool psi_find_map_materials(psi_map *map, const ps_assets *assets) {
    const finder in = {map, assets};
    if (!psi_map_has_edition(map, 2)) return true;
    bool ok = find_for_objects(&in, &map->shapes);
    for (size_t i = 0; ok && i < map->tagged.count; i++)
        ok = find_for_tagged(&in, &map->tagged.items[i]);
    for (size_t i = 0; ok && i < map->tiles.count; i++) {
        psi_map_tile *tile = &map->tiles.items[i];
        ok = find(&in, &tile->traits, tile->class_name);
        if (tile->cell) tile->traits = psi_traits_of_facts(psi_facts_of(&map->grids, tile->cell));
    }
    for (size_t i = 0; ok && i < map->layers.count; i++)
        ok = find(&in, &map->layers.items[i].traits, "") &&
             find_for_objects(&in, &map->layers.items[i].objects);
    for (size_t i = 0; ok && i < map->grids.grids.count; i++)
        find_for_values(&in, &map->grids.grids.items[i]);
    return ok;
}

bool psi_paint_value_materials(psi_map *map, const psi_tile_grid *grid, ps_terrain *terrain) {
    bool any = false;
    for (size_t i = 0; i < grid->legend.count; i++) any |= grid->legend.items[i].material != 0;
    if (!any) return true;
    const ps_rect area = grid->patches->area;
    for (int32_t row = 0; row < area.h; row++) {
        const int32_t *values = grid->values + (size_t)row * (size_t)area.w;
        for (int32_t column = 0, end = 1; column < area.w; column = end++) {
            while (end < area.w && values[end] == values[column] &&
                   (end - column + 1) * grid->cell_w <= PS_MAX_ROOM_SIDE)
                end++;
            const psi_grid_value *value = psi_value_in(grid, values[column]);
            const ps_rect at = psi_cell_rect(grid, column, row);
            if (value && value->material &&
                !psi_paint_material_within(terrain, value->material,
                                           ps_shape_rect(at.x, at.y, (end - column) * at.w, at.h),
                                           &map->painting, &map->error))
                return false;
        }
    }
    return true;
}
