/* The fault: while this player falls, a one-way surface is solid to every part of it. */
#include "walk.h"

typedef struct {
    ps_player player;
    bool feet_only;
} snagger;

static bool snags(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    const ps_mask *mask = ps_instance_mask(world, self);
    const ps_rect box = ps_mask_bounds(mask);
    const bool falling = y > self->y && !self->move.drop;
    for (int32_t v = box.y; falling && v < box.y + box.h; v++)
        for (int32_t u = box.x; u < box.x + box.w; u++)
            if (ps_mask_has(mask, u, v) &&
                ps_terrain_has(ps_world_terrain(world), PS_ONEWAY_TOP, x + u, y + v))
                return true;
    return solid_at(world, self, x, y);
}

static void snagger_end_step(ps_world *world, ps_instance *self) {
    const snagger *me = ps_vars(self);
    if (me->feet_only) {
        ps_event_inherited(world);
        return;
    }
    const int32_t dx = take_pixels(&self->cx, self->vx), dy = take_pixels(&self->cy, self->vy);
    walk_pixels(world, self, dx, dy + self->move.drop, snags);
    self->move.drop = false;
}

static const ps_field snagger_fields[] = {PS_BOOL(snagger, feet_only, false), PS_END_FIELDS};

const ps_type snagger_type = {
    .name = "snagger",
    .parent = &ps_player_type,
    .vars_size = sizeof(snagger),
    .fields = snagger_fields,
    .end_step = snagger_end_step,
};
