/* The public queries, in terms of overlap.h. */
#include "pixelstep/math.h"
#include "world/order.h"
#include "world/overlap.h"

ps_target ps_target_terrain(void) { return (ps_target){.terrain = true}; }

ps_target ps_target_solids(void) {
    return (ps_target){.terrain = true, .instances = true, .solid_only = true};
}

ps_target ps_target_type(const ps_type *type) {
    return (ps_target){.instances = true, .type = type};
}

ps_target ps_target_id(ps_id id) { return (ps_target){.instances = id != 0, .id = id}; }

ps_area ps_area_point(int32_t x, int32_t y) { return ps_area_rectangle(x, y, x, y); }

ps_area ps_area_line(int32_t x1, int32_t y1, int32_t x2, int32_t y2) {
    return (ps_area){PS_AREA_LINE, x1, y1, x2, y2, 0};
}

ps_area ps_area_rectangle(int32_t x1, int32_t y1, int32_t x2, int32_t y2) {
    return (ps_area){PS_AREA_RECT, x1, y1, x2, y2, 0};
}

ps_area ps_area_circle(int32_t x, int32_t y, double radius) {
    return (ps_area){PS_AREA_CIRCLE, x, y, x, y, radius};
}

static int64_t squared_distance(const void *region, const ps_instance *to) {
    const psi_region *from = region;
    const int64_t dx = psi_coord(to->x) - from->x, dy = psi_coord(to->y) - from->y;
    return dx * dx + dy * dy;
}

static size_t list(ps_world *world, psi_region by, ps_target target, ps_id *ids, size_t capacity) {
    size_t count = 0;
    psi_slot **slots = psi_overlapping(world, &by, &target, &count);
    if (target.nearest_first && capacity) psi_order_by(slots, count, squared_distance, &by);
    for (size_t i = 0; i < count && i < capacity; i++) ids[i] = slots[i]->self.id;
    return count;
}

static ps_instance *one(ps_world *world, psi_region by, ps_target target) {
    ps_id id = 0;
    list(world, by, target, &id, 1);
    return ps_get(world, id);
}

static bool any(ps_world *world, psi_region by, ps_target target) {
    const psi_collider ground = psi_terrain_collider(world, &by, &target);
    return (target.terrain && psi_region_meets(&by, &ground)) ||
           list(world, by, target, NULL, 0) > 0;
}

/* Whether the room has nothing of the sort. */
static bool is_absent(const ps_world *world, const ps_target *target) {
    return !target->terrain && ((target->solid_only && !world->lists[PSI_SOLID_LIST].count) ||
                                (target->type && !ps_count(world, target->type)));
}

bool ps_place_meeting(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                      ps_target target) {
    const bool met =
        !is_absent(world, &target) && any(world, psi_region_of_place(world, self, x, y), target);
    if (PSI_UNLIKELY(world->own.running)) psi_own_question(world, self, x, y, &target, met);
    return met;
}

bool ps_place_free(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    return !ps_place_meeting(world, self, x, y, ps_target_solids());
}

ps_instance *ps_instance_place(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                               ps_target target) {
    return one(world, psi_region_of_place(world, self, x, y), target);
}

size_t ps_instance_place_list(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                              ps_target target, ps_id *ids, size_t capacity) {
    return list(world, psi_region_of_place(world, self, x, y), target, ids, capacity);
}

bool ps_area_meeting(ps_world *world, ps_area area, ps_target target) {
    return any(world, psi_region_of_area(area), target);
}

ps_instance *ps_collision(ps_world *world, ps_area area, ps_target target) {
    return one(world, psi_region_of_area(area), target);
}

size_t ps_collision_list(ps_world *world, ps_area area, ps_target target, ps_id *ids,
                         size_t capacity) {
    return list(world, psi_region_of_area(area), target, ids, capacity);
}

typedef struct {
    psi_region by;
    ps_target target;
    psi_slot *best;
    int64_t least;
} nearest_search;

static int64_t consider(void *context, psi_slot *const *slots, size_t count) {
    nearest_search *it = context;
    for (size_t i = 0; i < count; i++) {
        psi_slot *slot = slots[i];
        const int64_t distance = squared_distance(&it->by, &slot->self);
        if (distance > it->least || (distance == it->least && slot->self.id > it->best->self.id) ||
            !slot->alive || !psi_is_wanted(&it->by, &it->target, slot))
            continue;
        it->best = slot;
        it->least = distance;
    }
    return it->least;
}

ps_instance *ps_instance_nearest(ps_world *world, int32_t x, int32_t y, ps_target target) {
    if (!target.instances) return NULL;
    nearest_search it = {{.x = psi_coord(x), .y = psi_coord(y)}, target, NULL, INT64_MAX};
    const psi_list *members = psi_members(world, target.type);
    if (!psi_find_nearest(world, (psi_ivec){it.by.x, it.by.y}, members->count, consider, &it))
        consider(&it, members->items, members->count);
    return psi_touch(world, it.best);
}

/* Steps while the next place is free, or with `leaving` until this one is. */
static bool step_along(ps_world *world, ps_instance *self, double direction, int32_t most,
                       bool leaving) {
    if (ps_place_free(world, self, self->x, self->y) == leaving) return true;
    if (!psi_may_change(world, leaving ? "ps_move_outside_solid" : "ps_move_contact_solid"))
        return false;
    const int32_t x = psi_coord(self->x), y = psi_coord(self->y);
    const ps_vec way = {ps_dcos(direction), -ps_dsin(direction)};
    for (int32_t step = 1; step <= psi_min(most, PS_MAX_SPEED); step++) {
        const int32_t to_x = x + ps_round(step * way.x), to_y = y + ps_round(step * way.y);
        const bool free = ps_place_free(world, self, to_x, to_y);
        if (!free && !leaving) return true;
        self->x = to_x;
        self->y = to_y;
        if (free && leaving) return true;
    }
    return false;
}

bool ps_move_contact_solid(ps_world *world, ps_instance *self, double direction, int32_t most) {
    return step_along(world, self, direction, most, false);
}

bool ps_move_outside_solid(ps_world *world, ps_instance *self, double direction, int32_t most) {
    return step_along(world, self, direction, most, true);
}

ps_rect ps_bbox(ps_world *world, const ps_instance *instance) {
    return psi_box_of(world, psi_slot_of(instance));
}

const ps_mask *ps_instance_mask(ps_world *world, const ps_instance *instance) {
    return psi_cached_mask_of(world, psi_slot_of(instance))->mask;
}
