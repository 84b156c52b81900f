/* What is near a ball that moves alone. Nothing else moves meanwhile, so one search serves for all
 * the pixels of a frame. */
#include "objects/rolling/ball.h"
#include "pixelstep/surroundings.h"

static ps_rect area_within(const psi_neighbours *near, const ps_instance *self, int32_t reach) {
    return (ps_rect){self->x + near->box.x - reach, self->y + near->box.y - reach,
                     near->box.w + 2 * reach, near->box.h + 2 * reach};
}

static bool holds(ps_rect outer, ps_rect inner) {
    return inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w && inner.y >= outer.y &&
           inner.y + inner.h <= outer.y + outer.h;
}

static bool meet(ps_rect a, ps_rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

void psi_neighbours_start(psi_neighbours *near, ps_world *world, const ps_instance *self,
                          int32_t travel) {
    enum { MOST_TRAVEL = 16 };
    near->box = ps_mask_bounds(ps_instance_mask(world, self));
    near->travel = travel < MOST_TRAVEL ? travel : MOST_TRAVEL;
    near->only_ball = ps_count(world, &ps_ball_type) == 1;
    near->searched = near->empty = (ps_rect){0};
    near->count = 0;
    near->within_limits = fabs((double)self->x) < PS_MAX_COORD - 8.0 * PS_MAX_SPEED &&
                          fabs((double)self->y) < PS_MAX_COORD - 8.0 * PS_MAX_SPEED;
    if (near->within_limits && psi_ball_has_room(world, self, near->travel + 1))
        near->empty = area_within(near, self, near->travel + 1);
}

static void search(psi_neighbours *near, ps_world *world, const ps_instance *self, int32_t reach) {
    ps_target balls = ps_target_type(&ps_ball_type);
    balls.except = self->id;
    balls.boxes = true;
    ps_id ids[PSI_MOST_NEIGHBOURS];
    const ps_rect area = near->searched = area_within(near, self, reach);
    near->count = ps_collision_list(
        world, ps_area_rectangle(area.x, area.y, area.x + area.w - 1, area.y + area.h - 1), balls,
        ids, PSI_MOST_NEIGHBOURS);
    for (size_t i = 0; i < near->count && i < PSI_MOST_NEIGHBOURS; i++)
        near->boxes[i] = ps_bbox(world, ps_peek(world, ids[i]));
}

bool psi_ball_within(psi_neighbours *near, ps_world *world, const ps_instance *self,
                     int32_t reach) {
    if (near->only_ball) return false;
    if (!near->within_limits) return true;
    const ps_rect area = area_within(near, self, reach);
    if (!holds(near->searched, area)) search(near, world, self, reach + near->travel + 3);
    if (near->count > PSI_MOST_NEIGHBOURS) {
        search(near, world, self, reach);
        return near->count > 0;
    }
    for (size_t i = 0; i < near->count; i++)
        if (meet(area, near->boxes[i])) return true;
    return false;
}

bool psi_ball_is_in_the_open(psi_neighbours *near, ps_world *world, const ps_instance *self) {
    return ((near->empty.w && holds(near->empty, area_within(near, self, 1))) ||
            psi_ball_has_room(world, self, 1)) &&
           !psi_ball_within(near, world, self, 1);
}
