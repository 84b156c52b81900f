#include "level/budget.h"
#include "physics/shape.h"

bool psi_afford(int64_t *memory, int64_t bytes, ps_error *error) {
    *memory -= bytes;
    return *memory >= 0 ||
           PSI_FAIL(
               error, PS_ERROR_LIMIT,
               "the map, with its images and other files, is past the limit of %d MiB in memory",
               PSI_MAP_MEMORY >> 20);
}

bool psi_spend(int64_t *budget, int64_t cost, ps_error *error) {
    *budget -= cost;
    return *budget >= 0 ||
           PSI_FAIL(error, PS_ERROR_LIMIT,
                    "the file's shapes are past the limit on painting: use fewer or smaller ones");
}

bool psi_spend_on_shape(int64_t *budget, const ps_shape *shape, ps_rect bounds, ps_error *error) {
    ps_rect area;
    if (!psi_shape_bounds(shape, &area, error)) return false;
    area = psi_rect_clip(area, bounds);
    const bool whole_chunks = shape->kind == PS_SHAPE_RECT || (shape->mask && !shape->mask->bits);
    const int64_t columns = whole_chunks ? area.w / 64 + 1 : area.w;
    const int64_t per_column =
        area.h / 64 + (whole_chunks ? 1 : 5) + 2 * (int64_t)shape->point_count;
    return psi_spend(budget, 8 + columns * per_column * 2, error);
}

bool psi_paint_within(ps_terrain *terrain, ps_plane plane, ps_shape shape, int64_t *budget,
                      ps_error *error) {
    return psi_spend_on_shape(budget, &shape, ps_terrain_bounds(terrain), error) &&
           ps_terrain_fill(terrain, plane, shape, error);
}
