#include "walk.h"

bool solid_at(ps_world *world, const ps_instance *self, int32_t x, int32_t y) {
    return !ps_place_free(world, self, x, y);
}

bool try_place(ps_world *world, ps_instance *self, int32_t x, int32_t y, obstacle_fn *blocked) {
    if (blocked(world, self, x, y)) return false;
    self->x = x;
    self->y = y;
    return true;
}

void walk_pixels(ps_world *world, ps_instance *self, int32_t dx, int32_t dy, obstacle_fn *blocked) {
    for (; dy; dy -= ps_sign(dy)) {
        if (try_place(world, self, self->x, self->y + ps_sign(dy), blocked)) continue;
        self->vy = self->cy = 0;
        break;
    }
    for (; dx; dx -= ps_sign(dx)) {
        if (try_place(world, self, self->x + ps_sign(dx), self->y, blocked)) continue;
        self->vx = self->cx = 0;
        break;
    }
}

int32_t take_pixels(double *remainder, double velocity) {
    const int32_t pixels = ps_round(*remainder + velocity);
    *remainder += velocity - pixels;
    return pixels;
}
