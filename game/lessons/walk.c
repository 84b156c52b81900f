#include "walk.h"

bool solid_at(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    const bool blocked = !ps_place_free(world, self, x, y);
    ps_report_probe(world, self, PS_PROBE_SOLID, x, y, blocked);
    return blocked;
}

pixels gather_pixels(ps_world *world, ps_instance *self) {
    const ps_vec sum = {self->cx + self->vx, self->cy + self->vy};
    const pixels whole = {ps_round(sum.x), ps_round(sum.y)};
    ps_report_probe(world, self, PS_PROBE_GATHER, whole.x, whole.y, false);
    self->cx = sum.x - whole.x;
    self->cy = sum.y - whole.y;
    return whole;
}

bool try_move(ps_world *world, ps_instance *self, pixels by, obstacle_fn *blocked) {
    const int32_t x = ps_round((double)self->x + by.x), y = ps_round((double)self->y + by.y);
    const bool refused = blocked(world, self, x, y);
    ps_report_probe(world, self, refused ? PS_PROBE_STOP : PS_PROBE_STEP, x, y, refused);
    if (refused && by.x) self->vx = self->cx = 0;
    if (refused && by.y) self->vy = self->cy = 0;
    if (refused) return false;
    self->x = x;
    self->y = y;
    return true;
}

void walk_pixels(ps_world *world, ps_instance *self, pixels by, obstacle_fn *blocked) {
    const pixels down = {0, ps_sign(by.y)}, across = {ps_sign(by.x), 0};
    while (by.y && try_move(world, self, down, blocked)) by.y -= down.y;
    while (by.x && try_move(world, self, across, blocked)) by.x -= across.x;
}
