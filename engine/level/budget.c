#include "level/budget.h"
#include "assets/assets.h"
#include "physics/shape.h"

#include <stdio.h>

bool psi_charge_memory(int64_t *memory, int64_t bytes, ps_error *error) {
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
    const int64_t words = area.h / 64 + 1, points = (int64_t)shape->point_count;
    /* A box fills whole chunks at a stroke, and only those along its edges by the column. */
    if (shape->kind == PS_SHAPE_RECT || (shape->mask && !shape->mask->bits))
        return psi_spend(budget, 8 + 2 * (area.w / 64 + 1) * words + area.w + area.h, error);
    /* A polygon's crossings are sorted in each column. */
    const int64_t sorting = points * (2 + psi_highest_bit((uint64_t)points | 1) / 2);
    return psi_spend(budget, 8 + 2 * (words + 4 + sorting) * area.w, error);
}

bool psi_spend_on_instance(int64_t *budget, const ps_assets *assets, const ps_instance *self,
                           psi_names *paid, ps_error *error) {
    const bool plain = self->xscale == 1 && self->yscale == 1 && self->angle == 0;
    if (plain && (self->mask || (int64_t)self->w * self->h <= PS_MAX_MASK_AREA)) return true;
    char key[200];
    snprintf(key, sizeof key, "%d %d %d %d %a %a %a", self->sprite, self->mask, self->w, self->h,
             self->xscale, self->yscale, self->angle);
    if (psi_names_find(paid, key) >= 0) return true;
    ps_mask *mask = psi_make_mask(assets, self, error);
    const bool ok =
        mask && psi_names_add(paid, key, error) >= 0 &&
        psi_spend(budget, mask->bits ? 4 * (int64_t)mask->box.w * mask->box.h : 0, error);
    ps_mask_destroy(mask);
    return ok;
}

bool psi_paint_within(ps_terrain *terrain, ps_plane plane, ps_shape shape, int64_t *budget,
                      ps_error *error) {
    return psi_spend_on_shape(budget, &shape, ps_terrain_bounds(terrain), error) &&
           ps_terrain_fill(terrain, plane, shape, error);
}

/* It takes a pass for each bit of the id, but a level seldom uses more than a few. */
bool psi_paint_material_within(ps_terrain *terrain, ps_material_id material, ps_shape shape,
                               int64_t *budget, ps_error *error) {
    enum { PASSES = 4 };
    const int64_t before = *budget;
    return psi_spend_on_shape(budget, &shape, ps_terrain_bounds(terrain), error) &&
           psi_spend(budget, (PASSES - 1) * (before - *budget), error) &&
           ps_terrain_paint(terrain, material, shape, error);
}
