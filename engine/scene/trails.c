#include "scene/trails.h"

#include <stdlib.h>

enum { MAX_STROKES = 1 << 22, MAX_INK = 1 << 26 };

bool psi_add_stroke(psi_trails *trails, ps_rect box, ps_vec from, ps_vec to, ps_error *error) {
    if ((from.x == to.x && from.y == to.y) || trails->count >= MAX_STROKES) return true;
    const int32_t x = box.x + box.w / 2, y = box.y + box.h / 2;
    const psi_stroke stroke = {psi_floor(from.x) + x, psi_floor(from.y) + y, psi_floor(to.x) + x,
                               psi_floor(to.y) + y};
    return PSI_PUSH(*trails, stroke, error);
}

bool psi_note_trails(psi_trails *trails, ps_world *world, ps_error *error) {
    PSI_EACH (world, NULL, self) {
        if (trails->count >= MAX_STROKES) break;
        if (!psi_add_stroke(trails, psi_local_box(world, self),
                            (ps_vec){self->xprevious, self->yprevious}, (ps_vec){self->x, self->y},
                            error))
            return false;
    }
    return true;
}

void psi_draw_trails(ps_canvas *canvas, const psi_trails *trails, ps_colour colour) {
    const int64_t longest = psi_max(canvas->image.w, canvas->image.h);
    int64_t ink = MAX_INK;
    for (size_t i = 0; i < trails->count && ink > 0; i++) {
        const psi_stroke stroke = trails->items[i];
        const int64_t length =
            llabs((int64_t)stroke.x2 - stroke.x1) + llabs((int64_t)stroke.y2 - stroke.y1);
        ink -= length < longest ? length : longest;
        ps_draw_line(canvas, stroke.x1, stroke.y1, stroke.x2, stroke.y2, colour);
    }
}

bool psi_canvas_init(ps_canvas *canvas, ps_rect area, ps_colour background, ps_error *error) {
    *canvas = (ps_canvas){.x = area.x, .y = area.y};
    if (!psi_image_init(&canvas->image, area.w, area.h, error)) return false;
    if (background) ps_draw_rect(canvas, area, background);
    return true;
}

bool psi_backdrop(ps_canvas *canvas, ps_world *world, ps_rect area, ps_error *error) {
    if (!psi_canvas_init(canvas, area, PSI_NIGHT, error)) return false;
    psi_draw_world(world, canvas, true);
    ps_draw_rect(canvas, area, (PSI_NIGHT & ~255U) | 165);
    return true;
}

ps_rect psi_crop(ps_rect room, ps_rect focus, int32_t w, int32_t h) {
    const ps_rect middle = psi_rect_middle(psi_rect_within_limits(focus));
    w = psi_min(w, room.w);
    h = psi_min(h, room.h);
    return (ps_rect){psi_clamp(middle.x - w / 2, room.x, room.x + room.w - w),
                     psi_clamp(middle.y - h / 2, room.y, room.y + room.h - h), w, h};
}
