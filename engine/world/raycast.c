/* Where a ray first meets terrain or an instance. */
#include "world/overlap.h"

static ps_vec normal_at(ps_world *world, const psi_collider *it, psi_ray_hit hit, ps_vec delta) {
    const psi_ivec way = hit.way, before = {hit.pixel.x - way.x, hit.pixel.y - way.y};
    if (!way.x && !way.y) return psi_unit((ps_vec){-delta.x, -delta.y}, (ps_vec){0, -1});
    if (it->fast) return psi_terrain_normal(world, it->layers, before, way);
    return psi_normal(psi_collider_has, it, before.x, before.y, way);
}

/* Replaces `contact` when the ray meets the collider sooner than `share`. */
static void cast_at(ps_world *world, const psi_region *by, const psi_collider *it, ps_id id,
                    double *share, ps_contact *contact) {
    psi_ray_hit hit;
    if (!psi_cast_at(by, it, &hit) || hit.share >= *share) return;
    const ps_vec delta = {by->to.x - by->from.x, by->to.y - by->from.y};
    const psi_ivec way = hit.way;
    ps_vec point = {by->from.x + hit.share * delta.x, by->from.y + hit.share * delta.y};
    if (way.x) point.x = hit.pixel.x + (way.x < 0);
    if (way.y) point.y = hit.pixel.y + (way.y < 0);
    *share = hit.share;
    *contact = (ps_contact){true, id, point, normal_at(world, it, hit, delta)};
}

ps_contact ps_raycast(ps_world *world, ps_vec from, ps_vec to, ps_target target) {
    psi_region by = psi_region_of_area(
        ps_area_line(psi_floor(from.x), psi_floor(from.y), psi_floor(to.x), psi_floor(to.y)));
    by.from = (ps_vec){psi_within(from.x, PS_MAX_COORD), psi_within(from.y, PS_MAX_COORD)};
    by.to = (ps_vec){psi_within(to.x, PS_MAX_COORD), psi_within(to.y, PS_MAX_COORD)};
    by.bounds = psi_rect_grow(by.bounds, 1, 1);
    ps_contact contact = {0};
    double share = 2;
    const psi_collider ground = psi_terrain_collider(world, &by, &target);
    if (target.terrain) cast_at(world, &by, &ground, 0, &share, &contact);
    size_t count = 0;
    psi_slot **slots = psi_overlapping(world, &by, &target, &count);
    for (size_t i = 0; i < count; i++) {
        const psi_collider it = psi_instance_collider(world, slots[i], target.boxes);
        cast_at(world, &by, &it, slots[i]->self.id, &share, &contact);
    }
    return contact;
}
