#include "world/overlap.h"
#include "physics/fast/rays.h"
#include "world/order.h"

#include <math.h>

static uint32_t layers_of(const psi_region *by, const ps_target *target) {
    if (target->layers) return target->layers;
    return by->caller ? by->caller->self.move.layers : PS_MAIN_LAYER;
}

static bool collider_meets(const psi_collider *it, const ps_mask *mask, int32_t x, int32_t y) {
    if (it->terrain) return psi_terrain_meets(it->terrain, it->layers, mask, x, y);
    return ps_masks_meet(mask, x, y, it->mask ? it->mask : &it->box, it->x, it->y);
}

static bool collider_in(const psi_collider *it, ps_rect rect) {
    const ps_mask box = psi_box_mask(psi_rect_clip(rect, it->bounds));
    return box.box.w && collider_meets(it, &box, 0, 0);
}

bool psi_collider_has(const void *context, int32_t x, int32_t y) {
    const psi_collider *it = context;
    if (it->terrain) return collider_in(it, (ps_rect){x, y, 1, 1});
    return psi_rect_has(it->bounds, x, y) &&
           (!it->mask || psi_mask_column(it->mask, x - psi_coord(it->x), y - psi_coord(it->y)) & 1);
}

bool psi_cast_at(const psi_region *by, const psi_collider *it, psi_ray_hit *hit) {
    if (it->fast) return psi_fast_ray(it->terrain, it->layers, by->from, by->to, hit);
    return psi_cast_ray(psi_collider_has, it, it->bounds, by->from, by->to, hit);
}

psi_collider psi_terrain_collider(const ps_world *world, const psi_region *by,
                                  const ps_target *target) {
    return (psi_collider){.terrain = world->terrain,
                          .layers = layers_of(by, target) & PS_ALL_LAYERS,
                          .fast = !world->plain,
                          .bounds = world->terrain->bounds};
}

psi_collider psi_instance_collider(ps_world *world, psi_slot *slot, bool as_box) {
    const psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    return (psi_collider){.mask = as_box ? NULL : shape->mask,
                          .box = psi_box_mask(shape->box),
                          .x = slot->self.x,
                          .y = slot->self.y,
                          .bounds = psi_box_of(world, slot)};
}

/* The pixels within so far of (x, y) on each axis, as far as any mask can lie from zero. */
static ps_rect around(int32_t x, int32_t y, double across, double down) {
    const double limit = PS_MAX_COORD + (1 << 22);
    const int32_t left = (int32_t)psi_within(x - floor(across), limit);
    const int32_t top = (int32_t)psi_within(y - floor(down), limit);
    return (ps_rect){left, top, (int32_t)psi_within(x + floor(across), limit) - left + 1,
                     (int32_t)psi_within(y + floor(down), limit) - top + 1};
}

static bool circle_meets(const psi_region *by, const psi_collider *it) {
    const ps_rect shared = psi_rect_clip(by->bounds, it->bounds);
    for (int32_t x = shared.x; x < shared.x + shared.w; x++) {
        const double across = x - by->x, left = by->radius * by->radius - across * across;
        if (left >= 0 && collider_in(it, around(x, by->y, 0, sqrt(left)))) return true;
    }
    return false;
}

bool psi_region_meets(const psi_region *by, const psi_collider *it) {
    psi_ray_hit hit;
    if (by->mask) return collider_meets(it, by->mask, by->x, by->y);
    if (by->kind == PS_AREA_CIRCLE) return circle_meets(by, it);
    if (by->kind == PS_AREA_LINE) return psi_cast_at(by, it, &hit);
    return collider_in(it, by->bounds);
}

psi_region psi_region_of_area(ps_area area) {
    const int32_t x1 = psi_coord(area.x1), y1 = psi_coord(area.y1);
    const int32_t x2 = psi_coord(area.x2), y2 = psi_coord(area.y2);
    psi_region by = {
        .kind = area.kind,
        .x = x1,
        .y = y1,
        .from = {x1 + 0.5, y1 + 0.5},
        .to = {x2 + 0.5, y2 + 0.5},
        .radius = psi_within(area.radius, 4.0 * PS_MAX_COORD),
        .bounds = {psi_min(x1, x2), psi_min(y1, y2), psi_abs(x2 - x1) + 1, psi_abs(y2 - y1) + 1}};
    if (area.kind == PS_AREA_CIRCLE)
        by.bounds = by.radius < 0 ? (ps_rect){0} : around(x1, y1, by.radius, by.radius);
    if (area.kind == PS_AREA_RECT) {
        by.x = by.bounds.x + by.bounds.w / 2;
        by.y = by.bounds.y + by.bounds.h / 2;
    }
    return by;
}

psi_region psi_region_of_place(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    psi_slot *slot = psi_slot_of(self);
    const psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    x = psi_coord(x), y = psi_coord(y);
    return (psi_region){.mask = shape->mask,
                        .x = x,
                        .y = y,
                        .bounds = psi_rect_at(shape->box, x, y),
                        .caller = slot};
}

bool psi_is_wanted(const psi_region *by, const ps_target *target, const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    if (slot == by->caller || self->id == target->except || (target->id && self->id != target->id))
        return false;
    if (target->solid_only &&
        (!slot->solid || self->oneway || !(self->move.layers & layers_of(by, target))))
        return false;
    return psi_kind_is(slot->kind, target->type);
}

static void gather(ps_world *world, const psi_region *by, const ps_target *target) {
    if (!target->instances) return;
    if (target->id) {
        psi_slot *slot = psi_lookup(world, target->id);
        if (slot) (void)PSI_PUSH(world->found, slot, psi_error_slot(world));
        return;
    }
    if (target->type && !ps_count(world, target->type)) return;
    psi_find_solids(world, by->bounds);
    if (!target->solid_only) psi_find_others(world, by->bounds);
}

psi_slot **psi_overlapping(ps_world *world, const psi_region *by, const ps_target *target,
                           size_t *count) {
    const size_t first = world->found.count;
    gather(world, by, target);
    size_t end = first;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *slot = world->found.items[i];
        if (!psi_is_wanted(by, target, slot)) continue;
        const psi_collider it = psi_instance_collider(world, slot, target->boxes);
        if (psi_region_meets(by, &it)) world->found.items[end++] = slot;
    }
    world->found.count = end;
    psi_sort_found(world, first);
    world->found.count = first;
    *count = end - first;
    return *count ? world->found.items + first : NULL;
}
