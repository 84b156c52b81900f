#include "pixelstep/draw.h"
#include "pixelstep/motion.h"
#include "pixelstep/objects.h"
#include "pixelstep/rooms.h"

#include <math.h>

static void spin_and_move(ps_world *world, ps_instance *self, double spin) {
    if (spin != 0) {
        self->angle += spin;
        if (self->angle >= 360) self->angle -= 360;
        if (self->angle <= -360) self->angle += 360;
    }
    ps_move_block(world, self);
}

/* Walks a path from its start, for `distance` or to its end, and gives how far that was. */
static double walk(const ps_path *path, double distance, ps_vec *reached) {
    double walked = 0;
    *reached = path->start;
    for (size_t i = 0; i < path->count + path->closed && walked < distance; i++) {
        const ps_vec from = *reached, to = i < path->count ? path->points[i] : path->start;
        const double dx = to.x - from.x, dy = to.y - from.y, length = sqrt(dx * dx + dy * dy);
        if (walked + length > distance) {
            const double left = distance - walked;
            *reached = (ps_vec){from.x + dx * left / length, from.y + dy * left / length};
            return distance;
        }
        walked += length;
        *reached = to;
    }
    return walked;
}

/* Past the end of a path, `along` counts the way back. */
static ps_vec place_on(const ps_path *path, double length, double along) {
    ps_vec reached;
    walk(path, along > length ? 2 * length - along : along, &reached);
    return reached;
}

/* It waits for `rest` at each end, or on a loop at the start. */
static void steer_along(ps_world *world, ps_instance *self, ps_path path) {
    ps_block *me = ps_vars(self);
    if (path.count == 1 && path.start.x == path.points->x && path.start.y == path.points->y) {
        const ps_rect box = ps_map_object_of(world, self->id).box; /* a lone point has no start */
        path.start = (ps_vec){box.x + box.w / 2.0, box.y + box.h / 2.0};
    }
    self->vx = self->vy = 0;
    if (me->clock < 0) {
        me->clock++;
        return;
    }
    const double length = walk(&path, HUGE_VAL, &(ps_vec){0, 0});
    const double lap = path.closed ? length : 2 * length;
    if (!(length > 0 && me->speed > 0)) return;
    if (!(me->along >= 0 && me->along < lap)) me->along = 0;
    const ps_vec from = place_on(&path, length, me->along);
    const double end = me->along < length ? length : lap;
    me->along += me->speed;
    if (me->along >= end && (me->rest > 0 || !path.closed)) {
        me->along = end;
        me->clock = -me->rest;
    }
    me->along -= floor(me->along / lap) * lap;
    const ps_vec to = place_on(&path, length, me->along);
    self->vx = to.x - from.x;
    self->vy = to.y - from.y;
}

/* With `travel`, it moves for that many frames, waits for `rest`, and goes back. */
static void block_motion(ps_world *world, ps_instance *self) {
    ps_block *me = ps_vars(self);
    const ps_path path = me->path ? ps_map_object_of(world, me->path).path : (ps_path){0};
    if (path.count) {
        steer_along(world, self, path);
        spin_and_move(world, self, me->spin);
        return;
    }
    if (me->travel <= 0 || (me->clock >= 0 && me->clock < me->travel))
        spin_and_move(world, self, me->spin);
    if (me->travel <= 0) return;
    if ((int64_t)me->clock + 1 < (int64_t)me->travel + me->rest && me->clock < INT32_MAX) {
        me->clock++;
        return;
    }
    me->clock = 0;
    self->vx = 0 - self->vx;
    self->vy = 0 - self->vy;
    me->spin = 0 - me->spin;
}

static const ps_field block_fields[] = {
    PS_DEFAULT("w", 16),
    PS_DEFAULT("h", 16),
    PS_INT_IN(ps_block, travel, 0, 0, INT32_MAX),
    PS_INT_IN(ps_block, rest, 0, 0, INT32_MAX),
    PS_INT(ps_block, clock, 0),
    PS_NUMBER_IN(ps_block, spin, 0, -45, 45),
    PS_ID(ps_block, path),
    PS_NUMBER_IN(ps_block, speed, 1, 0, PS_MAX_SPEED),
    PS_NUMBER(ps_block, along, 0),
    PS_END_FIELDS,
};

const ps_type ps_block_type = {
    .name = "block",
    .built_in = true,
    .vars_size = sizeof(ps_block),
    .fields = block_fields,
    .solid = true,
    .motion = block_motion,
    .draw = ps_draw_self,
};
