/* A map's cells as a game will ask for them and change them, and those that spawn instead. */
#ifndef PSI_LEVEL_CELLS_CELLS_H
#define PSI_LEVEL_CELLS_CELLS_H

#include "level/map.h"

/* classes.c. Before objects are placed: lists the layers of cells, puts the tiles' classes and
 * properties in the assets, and finds their materials. */
bool psi_describe_tiles(psi_map *map, ps_assets *assets);

/* The material that a `material` property names, or else that a class does. Edition 1 has none. */
bool psi_find_material(psi_map *map, const ps_assets *assets, const char *class_name,
                       const json_t *properties, ps_material_id *material);

/* spawning.c: turns each cell whose class is a type into an object of its layer. */
bool psi_spawn_cells(psi_map *map, ps_assets *assets);

/* repaint.c: after painting, and before the layers' art goes to the room. */
bool psi_give_tiles(psi_map *map, psi_room *room);

/* Whether an object stands for LDtk's cells. What an editor calls an object has properties. */
static inline bool psi_is_in_cells(const psi_map_object *object) { return !object->properties; }

/* The value that one of an IntGrid's rectangles was made from. */
static inline int32_t psi_value_under(const psi_grid *grid, const psi_map_object *object) {
    return psi_grid_content(grid, psi_floor(object->place.x / grid->cell_w),
                            psi_floor(object->place.y / grid->cell_h))
        .value;
}

#endif
