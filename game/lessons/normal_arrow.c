/* Draws the normal of the first solid straight below it. */
#include "lessons.h"

enum { LENGTH = 12 };

static void draw_ray(ps_canvas *canvas, ps_vec from, ps_vec way, double length) {
    ps_draw_line(canvas, ps_round(from.x), ps_round(from.y), ps_round(from.x + way.x * length),
                 ps_round(from.y + way.y * length), 0xffd866ffU);
}

static void normal_arrow_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const ps_rect room = ps_room_bounds(world);
    const ps_contact ground =
        ps_raycast(world, (ps_vec){self->x + 0.5, self->y + 0.5},
                   (ps_vec){self->x + 0.5, room.y + room.h}, ps_target_solids());
    if (!ground.hit) return;
    const ps_vec out = ground.normal, foot = {self->x, ground.point.y - 1};
    const ps_vec tip = {foot.x + out.x * LENGTH, foot.y + out.y * LENGTH};
    draw_ray(canvas, foot, out, LENGTH);
    for (int32_t side = -1; side <= 1; side += 2)
        draw_ray(canvas, tip, (ps_vec){side * out.y - 1.5 * out.x, -side * out.x - 1.5 * out.y}, 2);
}

const ps_type normal_arrow_type = {.name = "normal_arrow", .draw = normal_arrow_draw};
