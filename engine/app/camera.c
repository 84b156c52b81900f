#include "app/camera.h"
#include "world/picture.h"

static void draw_background(ps_canvas *canvas, const ps_world *world) {
    const ps_colour outside = 0x11131fffU, own = psi_room_now(world)->scenery.background;
    const ps_rect view = ps_canvas_view(canvas), room = psi_rect_clip(ps_room_bounds(world), view);
    if (room.w < view.w || room.h < view.h) ps_draw_rect(canvas, view, outside);
    if ((own & 255) < 255) ps_draw_rect(canvas, room, PSI_NIGHT);
    if (own) ps_draw_rect(canvas, room, own);
}

void psi_draw_room(ps_canvas *canvas, ps_world *world) {
    draw_background(canvas, world);
    psi_draw_world(world, canvas, true);
}

void psi_draw_view(ps_canvas *canvas, ps_world *world) {
    draw_background(canvas, world);
    psi_draw_world(world, canvas, false);
}
