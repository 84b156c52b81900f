/* The fault: while this player falls, a one-way surface is solid to every part of it. */
#include "walk.h"

typedef struct {
    ps_player player;
    bool feet_only;
} snagger;

static bool overlaps_oneway(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    const ps_mask *mask = ps_instance_mask(world, self);
    const ps_rect box = ps_mask_bounds(mask);
    for (int32_t v = box.y; v < box.y + box.h; v++)
        for (int32_t u = box.x; u < box.x + box.w; u++)
            if (ps_mask_has(mask, u, v) &&
                ps_terrain_has(ps_world_terrain(world), PS_ONEWAY_TOP, x + u, y + v))
                return true;
    return false;
}

static bool snags(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    if (solid_at(world, self, x, y)) return true;
    if (y <= self->y || self->move.drop || !overlaps_oneway(world, self, x, y)) return false;
    ps_report_probe(world, self, PS_PROBE_ONEWAY, x, y, true);
    return true;
}

static void snagger_end_step(ps_world *world, ps_instance *self) {
    const snagger *me = ps_vars(self);
    if (me->feet_only) {
        ps_event_inherited(world);
        return;
    }
    if (self->move.drop) try_move(world, self, (pixels){0, 1}, snags);
    walk_pixels(world, self, gather_pixels(world, self), snags);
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
