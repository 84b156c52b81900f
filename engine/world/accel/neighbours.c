#include "world/accel/spot.h"

/* A search that is kept has room for some more steps, and for a normal on a floor. */
enum { KEPT_STEPS = 6, KEPT_ACROSS = PSI_NORMAL_REACH };

static const ps_rect EVERYWHERE = {-PS_MAX_COORD, -PS_MAX_COORD, 2 * PS_MAX_COORD,
                                   2 * PS_MAX_COORD};

/* Narrows `clear` to the side of `other` that `box` lies furthest on. */
static ps_rect keep_off(ps_rect clear, ps_rect box, ps_rect other) {
    const int32_t left = box.x - other.x - other.w, right = other.x - box.x - box.w;
    const int32_t above = box.y - other.y - other.h, below = other.y - box.y - box.h;
    const int32_t most = psi_max(psi_max(left, right), psi_max(above, below));
    ps_rect side = clear;
    if (most == left)
        side.x = other.x + other.w;
    else if (most == right)
        side.x = other.x - side.w;
    else
        side.y = most == above ? other.y + other.h : other.y - side.h;
    return psi_overlap(clear, other) ? psi_rect_clip(clear, side) : clear;
}

/* False when they are too many. */
static bool search(ps_world *world, psi_slot *slot, psi_neighbours *near) {
    const ps_type *type = near->solid_type;
    const bool others = type && ps_count(world, type) > psi_kind_is(slot->kind, type);
    near->count = 0;
    if (!others && !world->lists[PSI_SOLID_LIST].count) {
        near->area = near->clear = EVERYWHERE;
        return true;
    }
    const size_t first = world->found.count;
    psi_find_solids(world, near->area);
    if (others) psi_find_others(world, near->area);
    const size_t end = world->found.count;
    world->found.count = first;
    const ps_rect own = psi_box_of(world, slot);
    near->clear = near->area;
    for (size_t i = first; i < end; i++) {
        psi_slot *other = world->found.items[i];
        const ps_instance *it = &other->self;
        if (other == slot || !other->alive || other->alongside ||
            !psi_stops(other, type, slot->self.move.layers))
            continue;
        if (near->count == PSI_MOST_NEIGHBOURS) return false;
        const psi_cached_mask *shape = psi_cached_mask_of(world, other);
        const int32_t x = psi_coord(it->x), y = psi_coord(it->y);
        const ps_rect box = psi_rect_at(shape->box, x, y);
        near->items[near->count++] =
            (psi_near_solid){box, shape->mask, x, y, it->oneway, it->pushable};
        near->clear = keep_off(near->clear, own, box);
    }
    return true;
}

const psi_neighbours *psi_find_neighbours(ps_world *world, psi_slot *slot,
                                          const ps_type *solid_type, ps_rect area) {
    static const psi_neighbours none;
    if (!solid_type && !world->lists[PSI_SOLID_LIST].count) return &none;
    psi_neighbour_cache *cache = &world->accel.neighbours;
    psi_neighbours *near = &cache->lists[solid_type != NULL], *second = &cache->lists[!solid_type];
    if (!psi_keeps_neighbours(world, slot))
        second->area = second->clear = (ps_rect){0};
    else if (near->solid_type == solid_type && psi_rect_holds(near->area, area))
        return near;

    const bool kept = psi_is_only_actor(world, slot);
    if (kept) {
        const ps_rect floor = psi_rect_grow(psi_box_of(world, slot), KEPT_ACROSS, 0);
        area = psi_rect_grow(psi_rect_around(area, floor), KEPT_STEPS, KEPT_STEPS);
    }
    near->solid_type = solid_type;
    near->area = area;
    cache->of = NULL;
    if (!search(world, slot, near)) return NULL;
    if (kept) {
        cache->of = slot;
        cache->event = (int32_t)world->call->event;
        cache->layers = slot->self.move.layers;
    }
    return near;
}
