/* What the inspector draws over the room. Pixels go on the room's picture, lines on the panels'. */
#include "app/inspector/inspector.h"
#include "physics/terrain.h"
#include "pixelstep/math.h"
#include "pixelstep/pause.h"
#include "pixelstep/query.h"
#include "world/picture.h"

#include <math.h>

/* A velocity's arrow reaches where the instance would be after this many frames. */
enum { ARROW_FRAMES = 8, NORMAL_LENGTH = 22, GRAVITY_LENGTH = 10, MAX_MARKED = 2000 };

static ps_vec on_panel(const psi_inspector *inspector, const psi_ui *ui, double x, double y) {
    const psi_framing by = inspector->framing;
    return (ps_vec){(by.x + (x - by.view.x) * by.zoom) / ui->scale,
                    (by.y + (y - by.view.y) * by.zoom) / ui->scale};
}

ps_rect psi_on_panel(const psi_inspector *inspector, const psi_ui *ui, ps_rect rect) {
    rect = psi_rect_clip(rect, psi_rect_grow(inspector->framing.view, 8, 8));
    if (!rect.w) return rect;
    const ps_vec from = on_panel(inspector, ui, rect.x, rect.y);
    const ps_vec to = on_panel(inspector, ui, rect.x + rect.w, rect.y + rect.h);
    const int32_t x = psi_floor(from.x), y = psi_floor(from.y);
    return (ps_rect){x, y, psi_ceil(to.x) - x, psi_ceil(to.y) - y};
}

static void draw_line(psi_ui *ui, ps_vec from, ps_vec to, ps_colour colour) {
    ps_draw_line(ui->canvas, psi_floor(from.x), psi_floor(from.y), psi_floor(to.x), psi_floor(to.y),
                 colour);
}

static void draw_arrow(psi_ui *ui, ps_vec from, ps_vec by, ps_colour colour) {
    const double length = sqrt(by.x * by.x + by.y * by.y);
    if (!(length >= 2)) return;
    const ps_vec tip = {from.x + by.x, from.y + by.y}, way = {by.x / length, by.y / length};
    draw_line(ui, from, tip, colour);
    for (int32_t side = -2; side <= 2; side += 4)
        draw_line(ui, tip,
                  (ps_vec){tip.x - 4 * way.x + side * way.y, tip.y - 4 * way.y - side * way.x},
                  colour);
}

static void draw_normals(const psi_inspector *inspector, psi_ui *ui, const ps_instance *instance) {
    static const SDL_Point ways[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    for (size_t i = 0; psi_is_mover(instance) && i < PSI_COUNT(ways); i++) {
        const ps_contact touch = ps_feel(psi_world_of(inspector->playback), (ps_instance *)instance,
                                         ways[i].x, ways[i].y, NULL);
        if (touch.hit)
            draw_arrow(ui, on_panel(inspector, ui, touch.point.x, touch.point.y),
                       (ps_vec){touch.normal.x * NORMAL_LENGTH, touch.normal.y * NORMAL_LENGTH},
                       PSI_GREEN);
    }
}

static void mark(const psi_inspector *inspector, ps_canvas *room, psi_ui *ui,
                 const ps_instance *self) {
    ps_world *world = psi_world_of(inspector->playback);
    const ps_rect box = ps_bbox(world, self), outline = psi_on_panel(inspector, ui, box);
    const bool selected = self->id == inspector->playback->watched;
    const double scale = (double)ARROW_FRAMES * inspector->framing.zoom / ui->scale;
    if (!inspector->hidden[PSI_SHOW_MASKS])
        ps_draw_shape(room, ps_shape_mask(ps_instance_mask(world, self), self->x, self->y),
                      0xffffff48U);
    if (selected || !inspector->hidden[PSI_SHOW_MASKS])
        ps_draw_outline(ui->canvas, psi_rect_grow(outline, selected, selected),
                        selected                     ? PSI_YELLOW
                        : ps_is_stopped(world, self) ? PSI_BLUE
                                                     : 0xffffff90U);
    if (!inspector->hidden[PSI_SHOW_SOLID] && self->material)
        ps_draw_shape(room, ps_shape_mask(ps_instance_mask(world, self), self->x, self->y),
                      ps_material_info(world, self->material)->colour);
    /* Gravity that is not down is marked on the side that it pulls towards. */
    if (!inspector->hidden[PSI_SHOW_VELOCITY] && psi_gravity_of(&self->move) != PS_GRAVITY_DOWN) {
        const ps_vec down = ps_from_local(&self->move, (ps_vec){0, 1});
        draw_arrow(ui,
                   on_panel(inspector, ui, box.x + box.w * (1 + down.x) / 2,
                            box.y + box.h * (1 + down.y) / 2),
                   (ps_vec){down.x * GRAVITY_LENGTH, down.y * GRAVITY_LENGTH}, PSI_BLUE);
    }
    if (!inspector->hidden[PSI_SHOW_NORMALS]) draw_normals(inspector, ui, self);
    if (!inspector->hidden[PSI_SHOW_VELOCITY])
        draw_arrow(ui, on_panel(inspector, ui, box.x + box.w / 2.0, box.y + box.h / 2.0),
                   (ps_vec){self->vx * scale, self->vy * scale}, PSI_BRIGHT);
    if (inspector->hidden[PSI_SHOW_ORIGINS]) return;
    const ps_vec at = on_panel(inspector, ui, self->x, self->y);
    draw_line(ui, (ps_vec){at.x - 3, at.y}, (ps_vec){at.x + 3, at.y}, PSI_BRIGHT);
    draw_line(ui, (ps_vec){at.x, at.y - 3}, (ps_vec){at.x, at.y + 3}, PSI_BRIGHT);
}

static void draw_trails(const psi_inspector *inspector, psi_ui *ui) {
    const psi_playback *playback = inspector->playback;
    const int32_t now = psi_frame_of(playback);
    for (int32_t age = psi_min(now, PSI_TRAIL_FRAMES) - 1; age >= 0; age--) {
        const psi_trails *trails = &inspector->trails[(now - age) % PSI_TRAIL_FRAMES];
        for (size_t i = 0; i < trails->count; i++) {
            const psi_stroke it = trails->items[i];
            if (psi_rect_has(inspector->framing.view, it.x2, it.y2))
                draw_line(ui, on_panel(inspector, ui, it.x1, it.y1),
                          on_panel(inspector, ui, it.x2, it.y2),
                          psi_faded(PSI_YELLOW, (uint8_t)(PSI_TRAIL_FRAMES + 10 - age)));
        }
    }
}

void psi_draw_overlays(const psi_inspector *inspector, ps_canvas *room, psi_ui *ui) {
    ps_world *world = psi_world_of(inspector->playback);
    if (!inspector->hidden[PSI_SHOW_SOLID]) {
        /* Bright art would drown the marks. */
        ps_draw_rect(room, ps_canvas_view(room), psi_faded(PSI_NIGHT, 110));
        psi_draw_planes(world->terrain, room, PS_MAIN_LAYER, 0xaab4dc60U);
        psi_draw_planes(world->terrain, room, PS_ALL_LAYERS & ~PS_MAIN_LAYER, 0xb36bff90U);
        psi_draw_materials(world->assets, world->terrain, NULL, room);
    }
    if (!inspector->hidden[PSI_SHOW_ONEWAY])
        psi_draw_planes(world->terrain, room, PSI_ONEWAY_PLANES, 0xff9430ffU);
    if (!inspector->hidden[PSI_SHOW_TRAILS]) draw_trails(inspector, ui);
    if (!inspector->hidden[PSI_SHOW_ORIGINS] && psi_is_games_room(world))
        ps_draw_outline(ui->canvas, psi_on_panel(inspector, ui, ps_view(world)), PSI_BLUE);

    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    size_t marked = 0;
    PSI_EACH (world, NULL, instance) {
        if (marked == MAX_MARKED) break;
        if (!psi_rects_meet(ps_bbox(world, instance), inspector->framing.view)) continue;
        mark(inspector, room, ui, instance);
        marked++;
    }
    psi_end_reading(world, &reading);

    const ps_probe *probe = psi_shown_probe(inspector);
    if (!probe || !psi_is_within_move(inspector)) return;
    const ps_vec place = psi_probe_place(probe);
    const ps_rect box = psi_rect_at(ps_mask_bounds(inspector->probe_log.mask), ps_round(place.x),
                                    ps_round(place.y));
    ps_draw_outline(ui->canvas, psi_on_panel(inspector, ui, box),
                    probe->blocked ? PSI_RED : PSI_BLUE);
}
