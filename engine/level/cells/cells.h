/* A map's cells as a game will ask for them and change them, and those that spawn instead. */
#ifndef PSI_LEVEL_CELLS_CELLS_H
#define PSI_LEVEL_CELLS_CELLS_H

#include "level/map.h"

/* classes.c. Before objects are placed: lists the layers of cells, and puts the tiles' classes and
 * properties in the assets. */
bool psi_describe_tiles(psi_map *map, ps_assets *assets);

/* materials.c. Finds the material of all that names one. Edition 1 has none. */
bool psi_find_map_materials(psi_map *map, const ps_assets *assets);
bool psi_paint_value_materials(psi_map *map, const psi_tile_grid *grid, ps_terrain *terrain);

/* spawning.c: turns each cell whose class is a type into an object of its layer. */
bool psi_spawn_cells(psi_map *map, ps_assets *assets);

/* repaint.c: after painting, and before the layers' art goes to the room. */
bool psi_give_tiles(psi_map *map, psi_room *room);

/* Those of an LDtk tile, which may have no facts. */
static inline psi_traits psi_traits_of_facts(const psi_tile_facts *facts) {
    psi_traits traits = PSI_NO_TRAITS;
    if (facts && facts->material) traits.material = facts->material;
    if (facts && facts->passable) traits.collides = 0;
    return traits;
}

/* The value that one of an IntGrid's rectangles was made from; NULL for any other object. */
static inline psi_grid_value *psi_value_under(const psi_tile_grid *grid,
                                              const psi_map_object *object) {
    if (!object->value_name) return NULL;
    const psi_cell_content content = psi_grid_content(
        grid, psi_floor(object->place.x / grid->cell_w), psi_floor(object->place.y / grid->cell_h));
    return (psi_grid_value *)psi_value_in(grid, content.value);
}

#endif
