/* Sprites, and instances without art. */
#include "pixelstep/query.h"
#include "world/picture.h"

ps_font_id ps_font_named(ps_world *world, const char *name) {
    return psi_names_need(&world->assets->fonts.names, name, "font", psi_error_slot(world)) + 1;
}

ps_style ps_default_style(void) { return (ps_style){1, 1, 0, UINT32_MAX}; }

void ps_draw_sprite(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, int32_t x, int32_t y,
                    const ps_style *style) {
    const psi_sprite *found = psi_sprite_of(canvas->assets, sprite);
    if (!found) return;
    const psi_cutout cutout = {&found->sheet, psi_sprite_frame(found, frame),
                               psi_coord(found->plan.origin_x), psi_coord(found->plan.origin_y)};
    psi_draw_cutout(canvas, &cutout, psi_coord(x), psi_coord(y),
                    style ? *style : ps_default_style());
}

void ps_draw_sprite_part(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, ps_rect part,
                         int32_t x, int32_t y, const ps_style *style) {
    const psi_sprite *found = psi_sprite_of(canvas->assets, sprite);
    if (!found) return;
    const ps_rect whole = psi_sprite_frame(found, frame);
    const ps_rect wanted = psi_rect_at(psi_rect_within_limits(part), whole.x, whole.y);
    const ps_rect inside = psi_rect_clip(wanted, whole);
    const psi_cutout cutout = {&found->sheet, inside, wanted.x - inside.x, wanted.y - inside.y};
    if (inside.w)
        psi_draw_cutout(canvas, &cutout, psi_coord(x), psi_coord(y),
                        style ? *style : ps_default_style());
}

void ps_draw_panel(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, ps_rect centre,
                   ps_rect box, ps_colour tint) {
    const psi_sprite *found = psi_sprite_of(canvas->assets, sprite);
    if (found)
        psi_draw_nine_slice(canvas, &found->sheet, psi_sprite_frame(found, frame),
                            psi_rect_within_limits(centre), psi_rect_within_limits(box), tint);
}

static void draw_mask(ps_canvas *canvas, const ps_mask *mask, int32_t x, int32_t y,
                      ps_colour colour) {
    const ps_colour rim = (colour >> 1 & 0x7f7f7f00U) + (colour >> 2 & 0x3f3f3f00U) + 255;
    const ps_rect area = psi_rect_clip(psi_rect_at(mask->box, x, y), ps_canvas_view(canvas));
    for (int32_t u = area.x - x; u < area.x - x + area.w; u++) {
        for (int32_t v = area.y - y; v < area.y - y + area.h; v++) {
            const uint64_t column = psi_mask_column(mask, u, v - 1);
            if (!(column & 2)) continue;
            const bool inner =
                (column & 7) == 7 && ps_mask_has(mask, u - 1, v) && ps_mask_has(mask, u + 1, v);
            psi_paint_pixel(canvas, psi_pixel(&canvas->image, x + u - canvas->x, y + v - canvas->y),
                            inner ? colour : rim);
        }
    }
}

void ps_draw_self(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    static const ps_colour colours[] = {0xff7a85ffU, 0x6cc4ffffU, 0xffd866ffU,
                                        0xc79bffffU, 0xff9d5cffU, 0x5fe3d0ffU};
    if (self->sprite) {
        const ps_style style = {self->xscale, self->yscale, self->angle, UINT32_MAX};
        ps_draw_sprite(canvas, self->sprite, psi_floor(self->image_index), self->x, self->y,
                       &style);
        return;
    }
    const psi_kind *kind = psi_slot_of(self)->kind;
    const ps_colour solid = self->oneway ? PSI_PLANK : 0x9aa5c9ffU;
    const ps_mask *mask = ps_instance_mask(world, self);
    const int32_t x = psi_coord(self->x), y = psi_coord(self->y);
    const bool is_area = self->material && !ps_is_solid(self);
    if (!is_area)
        draw_mask(canvas, mask, x, y,
                  kind->solid ? solid : colours[kind->index % PSI_COUNT(colours)]);
    if (self->material)
        ps_draw_shape(canvas, ps_shape_mask(mask, x, y),
                      ps_material_info(world, self->material)->colour);
}
