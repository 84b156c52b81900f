/* Digging. Soft earth has a collision layer of its own, so a scoop leaves rock alone. */
#include "../game.h"

enum { RADIUS = 12, FRAMES_A_SCOOP = 6 };

void dillo_dig(ps_world *world, ps_instance *self) {
    dillo *me = ps_vars(self);
    if (me->digging > 0) me->digging--;
    if (me->digging > 0 || !ps_held(world, "dig")) return;
    me->digging = FRAMES_A_SCOOP;

    const int32_t way = ps_held(world, "down") - ps_held(world, "up");
    const int32_t x = self->x + (way > 0 ? 0 : 7 * me->player.facing);
    const int32_t y = self->y - RADIUS + (way > 0 ? 10 : 5 * way);
    ps_target soft = ps_target_terrain();
    soft.layers = SOFT;
    if (!ps_area_meeting(world, ps_area_circle(x, y, RADIUS - 1), soft)) return;

    ps_terrain *terrain = ps_world_terrain(world);
    const ps_shape scoop = ps_shape_ellipse(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
    ps_terrain_erase(terrain, (ps_plane)SOFT_PLANE, scoop, NULL);
    /* A square foot keeps a level tunnel level. */
    if (!way)
        ps_terrain_erase(terrain, (ps_plane)SOFT_PLANE, ps_shape_rect(x - 8, y, 16, RADIUS), NULL);
    burst_at(world, EARTH, x, y + 6);
    ps_play_sound(world, "dig");
}
