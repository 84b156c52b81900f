/* Every query is one search: a probe, which is a mask or an area, against a target. */
#include "pixelstep/query.h"
#include "physics/ray.h"
#include "pixelstep/math.h"
#include "world/world.h"

#include <math.h>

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

/* What is tested: terrain, or with a mask an instance. */
typedef struct {
    const ps_terrain *terrain;
    uint32_t layers;
    const ps_mask *mask;
    ps_mask box;
    int32_t x, y;
    ps_rect bounds;
} thing;

typedef struct {
    ps_area_kind kind;
    const ps_mask *mask; /* in place of the area, with its origin at (x, y) */
    int32_t x, y;        /* where distances are measured from */
    ps_vec from, to;
    double radius;
    ps_rect bounds;
    const psi_slot *caller;
} probe;

static bool thing_meets(const thing *it, const ps_mask *mask, int32_t x, int32_t y) {
    if (it->terrain) return psi_terrain_meets(it->terrain, it->layers, mask, x, y);
    return ps_masks_meet(mask, x, y, it->mask ? it->mask : &it->box, it->x, it->y);
}

static bool thing_in(const thing *it, ps_rect rect) {
    const ps_mask box = psi_box_mask(psi_rect_clip(rect, it->bounds));
    return box.box.w && thing_meets(it, &box, 0, 0);
}

static bool thing_has(const void *context, int32_t x, int32_t y) {
    return thing_in(context, (ps_rect){x, y, 1, 1});
}

static thing terrain_thing(const ps_world *world, uint32_t layers) {
    return (thing){.terrain = world->terrain,
                   .layers = layers & PS_ALL_LAYERS,
                   .bounds = world->terrain->bounds};
}

static thing instance_thing(ps_world *world, psi_slot *slot, bool as_box) {
    const psi_shape *shape = psi_shape_of(world, slot);
    return (thing){.mask = as_box ? NULL : shape->mask,
                   .box = psi_box_mask(shape->box),
                   .x = slot->self.x,
                   .y = slot->self.y,
                   .bounds = psi_box_of(world, slot)};
}

static bool circle_meets(const probe *by, const thing *it) {
    const ps_rect shared = psi_rect_clip(by->bounds, it->bounds);
    for (int32_t x = shared.x; x < shared.x + shared.w; x++) {
        const double across = x - by->x, left = by->radius * by->radius - across * across;
        const int32_t half = left < 0 ? -1 : psi_floor(sqrt(left));
        if (thing_in(it, (ps_rect){x, by->y - half, 1, 2 * half + 1})) return true;
    }
    return false;
}

static bool meets(const probe *by, const thing *it) {
    psi_ray_hit hit;
    if (by->mask) return thing_meets(it, by->mask, by->x, by->y);
    if (by->kind == PS_AREA_CIRCLE) return circle_meets(by, it);
    if (by->kind == PS_AREA_LINE)
        return psi_cast_ray(thing_has, it, it->bounds, by->from, by->to, &hit);
    return thing_in(it, by->bounds);
}

static probe area_probe(ps_area area) {
    const int32_t x1 = psi_coord(area.x1), y1 = psi_coord(area.y1);
    const int32_t x2 = psi_coord(area.x2), y2 = psi_coord(area.y2);
    probe by = {
        .kind = area.kind,
        .x = x1,
        .y = y1,
        .from = {x1 + 0.5, y1 + 0.5},
        .to = {x2 + 0.5, y2 + 0.5},
        .radius = psi_within(area.radius, 1 << 24),
        .bounds = {psi_min(x1, x2), psi_min(y1, y2), psi_abs(x2 - x1) + 1, psi_abs(y2 - y1) + 1}};
    if (area.kind == PS_AREA_CIRCLE)
        by.bounds =
            psi_rect_grow((ps_rect){x1, y1, 1, 1}, psi_floor(by.radius), psi_floor(by.radius));
    if (area.kind == PS_AREA_RECT) {
        by.x = by.bounds.x + by.bounds.w / 2;
        by.y = by.bounds.y + by.bounds.h / 2;
    }
    return by;
}

static probe place_probe(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    psi_slot *slot = psi_slot_of(self);
    const psi_shape *shape = psi_shape_of(world, slot);
    x = psi_coord(x), y = psi_coord(y);
    return (probe){.mask = shape->mask,
                   .x = x,
                   .y = y,
                   .bounds = psi_rect_at(shape->box, x, y),
                   .caller = slot};
}

static uint32_t layers_of(const probe *by, const ps_target *target) {
    if (target->layers) return target->layers;
    return by->caller ? by->caller->self.move.layers : PS_MAIN_LAYER;
}

static bool wanted(const probe *by, const ps_target *target, const psi_slot *slot) {
    const ps_instance *self = &slot->self;
    if (slot == by->caller || self->id == target->except || (target->id && self->id != target->id))
        return false;
    if (target->solid_only &&
        (!slot->kind->solid || self->oneway || !(self->move.layers & layers_of(by, target))))
        return false;
    return psi_kind_is(slot->kind, target->type);
}

static bool nearer(const probe *by, const psi_slot *a, const psi_slot *b) {
    const double ax = (double)a->self.x - by->x, ay = (double)a->self.y - by->y;
    const double bx = (double)b->self.x - by->x, by_ = (double)b->self.y - by->y;
    return ax * ax + ay * ay < bx * bx + by_ * by_;
}

static void gather(ps_world *world, const probe *by, const ps_target *target) {
    if (!target->instances) return;
    if (target->id) {
        psi_slot *slot = psi_lookup(world, target->id);
        if (slot) (void)PSI_PUSH(world->found, slot, psi_error_slot(world));
        return;
    }
    if (target->type && !ps_count(world, target->type)) return;
    psi_grid_gather(world, true, by->bounds);
    if (!target->solid_only) psi_grid_gather(world, false, by->bounds);
}

/* Gives the instances that the probe meets, oldest first. They last until the next search. */
static psi_slot **search(ps_world *world, const probe *by, const ps_target *target, size_t *count) {
    const size_t first = world->found.count;
    gather(world, by, target);
    size_t end = first;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *slot = world->found.items[i];
        if (!wanted(by, target, slot)) continue;
        const thing it = instance_thing(world, slot, target->boxes);
        if (meets(by, &it)) world->found.items[end++] = slot;
    }
    world->found.count = end;
    psi_sort_found(world, first);
    world->found.count = first;
    *count = end - first;
    return *count ? world->found.items + first : NULL;
}

static size_t list(ps_world *world, probe by, ps_target target, ps_id *ids, size_t capacity) {
    size_t count = 0;
    psi_slot **slots = search(world, &by, &target, &count);
    for (size_t i = 0; i < count && i < capacity; i++) {
        size_t best = i;
        for (size_t j = i + 1; target.nearest_first && j < count; j++)
            if (nearer(&by, slots[j], slots[best])) best = j;
        ids[i] = slots[best]->self.id;
        memmove(&slots[i + 1], &slots[i], (best - i) * sizeof(void *));
    }
    return count;
}

static ps_instance *one(ps_world *world, probe by, ps_target target) {
    ps_id id = 0;
    list(world, by, target, &id, 1);
    return ps_get(world, id);
}

static bool any(ps_world *world, probe by, ps_target target) {
    const thing ground = terrain_thing(world, layers_of(&by, &target));
    return (target.terrain && meets(&by, &ground)) || list(world, by, target, NULL, 0) > 0;
}

bool ps_place_meeting(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                      ps_target target) {
    return any(world, place_probe(world, self, x, y), target);
}

bool ps_place_free(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    return !ps_place_meeting(world, self, x, y, ps_target_solids());
}

ps_instance *ps_instance_place(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                               ps_target target) {
    return one(world, place_probe(world, self, x, y), target);
}

size_t ps_instance_place_list(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                              ps_target target, ps_id *ids, size_t capacity) {
    return list(world, place_probe(world, self, x, y), target, ids, capacity);
}

bool ps_area_meeting(ps_world *world, ps_area area, ps_target target) {
    return any(world, area_probe(area), target);
}

ps_instance *ps_collision(ps_world *world, ps_area area, ps_target target) {
    return one(world, area_probe(area), target);
}

size_t ps_collision_list(ps_world *world, ps_area area, ps_target target, ps_id *ids,
                         size_t capacity) {
    return list(world, area_probe(area), target, ids, capacity);
}

ps_instance *ps_instance_nearest(ps_world *world, int32_t x, int32_t y, ps_target target) {
    const probe by = {.x = x, .y = y};
    const psi_list *members = psi_members(world, target.type);
    psi_slot *best = NULL;
    for (size_t i = 0; target.instances && i < members->count; i++) {
        psi_slot *slot = members->items[i];
        if (slot->alive && wanted(&by, &target, slot) && (!best || nearer(&by, slot, best)))
            best = slot;
    }
    return psi_lend(world, best);
}

/* Replaces `contact` when the ray meets the thing sooner than `share`. */
static void cast_at(const probe *by, const thing *it, ps_id id, double *share,
                    ps_contact *contact) {
    psi_ray_hit hit;
    if (!psi_cast_ray(thing_has, it, it->bounds, by->from, by->to, &hit) || hit.share >= *share)
        return;
    const ps_vec delta = {by->to.x - by->from.x, by->to.y - by->from.y};
    const psi_way way = hit.way;
    ps_vec point = {by->from.x + hit.share * delta.x, by->from.y + hit.share * delta.y};
    if (way.x) point.x = hit.pixel.x + (way.x < 0);
    if (way.y) point.y = hit.pixel.y + (way.y < 0);
    *share = hit.share;
    *contact = (ps_contact){
        true, id, point,
        way.x || way.y ? psi_normal(thing_has, it, hit.pixel.x - way.x, hit.pixel.y - way.y, way)
                       : psi_unit((ps_vec){-delta.x, -delta.y}, (ps_vec){0, -1})};
}

ps_contact ps_raycast(ps_world *world, ps_vec from, ps_vec to, ps_target target) {
    probe by = area_probe(
        ps_area_line(psi_floor(from.x), psi_floor(from.y), psi_floor(to.x), psi_floor(to.y)));
    by.from = (ps_vec){psi_within(from.x, PS_MAX_COORD), psi_within(from.y, PS_MAX_COORD)};
    by.to = (ps_vec){psi_within(to.x, PS_MAX_COORD), psi_within(to.y, PS_MAX_COORD)};
    by.bounds = psi_rect_grow(by.bounds, 1, 1);
    ps_contact contact = {0};
    double share = 2;
    const thing ground = terrain_thing(world, layers_of(&by, &target));
    if (target.terrain) cast_at(&by, &ground, 0, &share, &contact);
    size_t count = 0;
    psi_slot **slots = search(world, &by, &target, &count);
    for (size_t i = 0; i < count; i++) {
        const thing it = instance_thing(world, slots[i], target.boxes);
        cast_at(&by, &it, slots[i]->self.id, &share, &contact);
    }
    return contact;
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
    return psi_shape_of(world, psi_slot_of(instance))->mask;
}
