#include "world/picture.h"
#include "pixelstep/query.h"

#include <stdlib.h>

/* Terrain without art lies just behind instances of the usual depth. */
enum { TERRAIN_DEPTH = 50 };

ps_style ps_default_style(void) { return (ps_style){1, 1, 0, UINT32_MAX}; }

void ps_draw_sprite(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, int32_t x, int32_t y,
                    const ps_style *style) {
    const psi_sprite *found = psi_sprite_of(canvas->assets, sprite);
    if (!found) return;
    const ps_style look = style ? *style : ps_default_style();
    psi_affine place = {-found->plan.origin_x * look.xscale,
                        -found->plan.origin_y * look.yscale,
                        look.xscale,
                        0,
                        0,
                        look.yscale};
    if (look.angle != 0) place = psi_affine_then(place, psi_affine_turn(-look.angle));
    psi_draw_image(canvas, &found->sheet, psi_sprite_frame(found, frame),
                   psi_affine_then(place, psi_affine_at(x, y)), look.tint);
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
            psi_blend(psi_pixel(&canvas->image, x + u - canvas->x, y + v - canvas->y),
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
    draw_mask(canvas, ps_instance_mask(world, self), psi_coord(self->x), psi_coord(self->y),
              kind->solid ? solid : colours[kind->index % PSI_COUNT(colours)]);
}

/* Marks the pixels in view that the room began with and that have since been carved away. */
static const uint8_t *find_holes(ps_world *world, const ps_canvas *canvas) {
    const ps_terrain *before = psi_room_now(world)->bare, *now = world->terrain;
    const ps_rect view = ps_canvas_view(canvas);
    const size_t size = (size_t)view.w * (size_t)view.h;
    if (!before || memcmp(now->planes, before->planes, sizeof now->planes) == 0 ||
        !PSI_RESERVE(world->scratch, size, psi_error_slot(world)))
        return NULL;
    memset(world->scratch.items, 0, size);
    for (int32_t y = 0; y < view.h; y += 64) {
        for (int32_t x = 0; x < view.w; x++) {
            uint64_t holes = psi_terrain_column(before, PS_ALL_LAYERS, view.x + x, view.y + y) &
                             ~psi_terrain_column(now, PS_ALL_LAYERS, view.x + x, view.y + y) &
                             psi_bits(0, view.h - y);
            for (; holes; holes &= holes - 1)
                world->scratch.items[(y + psi_lowest_bit(holes)) * view.w + x] = 1;
        }
    }
    return world->scratch.items;
}

typedef struct {
    ps_world *world;
    ps_canvas *canvas;
    const uint8_t *holes;
    bool whole_room, terrain_drawn;
    size_t next_layer;
} backdrop;

/* Draws what is left of the level at `depth` and behind it. */
static void draw_level_to(backdrop *back, int32_t depth) {
    const psi_room *room = psi_room_now(back->world);
    for (;; back->next_layer++) {
        const bool more = back->next_layer < room->scenery.layers.count;
        const psi_layer *layer = more ? &room->scenery.layers.items[back->next_layer] : NULL;
        if (!back->terrain_drawn && depth <= TERRAIN_DEPTH &&
            (!layer || layer->depth < TERRAIN_DEPTH)) {
            psi_draw_bare_terrain(back->world->terrain, room->bare, back->canvas);
            back->terrain_drawn = true;
        }
        if (!layer || layer->depth < depth) return;
        back->canvas->hidden = layer->collides ? back->holes : NULL;
        psi_draw_layer(back->canvas, &room->scenery, layer, back->world->state.frame,
                       back->whole_room);
        back->canvas->hidden = NULL;
    }
}

static int by_depth(const void *a, const void *b) {
    const ps_instance *left = &(*(psi_slot *const *)a)->self,
                      *right = &(*(psi_slot *const *)b)->self;
    if (left->depth != right->depth) return left->depth > right->depth ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

void psi_draw_world(ps_world *world, ps_canvas *canvas, bool whole_room) {
    const size_t first = world->found.count;
    const psi_list *all = psi_all(world);
    if (!PSI_RESERVE(world->found, first + all->count + 1, psi_error_slot(world))) return;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->alive && all->items[i]->self.visible)
            world->found.items[world->found.count++] = all->items[i];
    const size_t end = world->found.count;
    qsort(world->found.items + first, end - first, sizeof(void *), by_depth);

    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    world->drawing = true;
    canvas->assets = world->assets;
    backdrop back = {world, canvas, find_holes(world, canvas), whole_room, false, 0};
    for (size_t i = first; i < end; i++) {
        psi_slot *slot = world->found.items[i];
        draw_level_to(&back, slot->self.depth);
        if (slot->kind->owners[PSI_DRAW])
            psi_run(world, (psi_call){.slot = slot, .event = PSI_DRAW, .canvas = canvas});
        else if (slot->self.sprite)
            ps_draw_self(world, &slot->self, canvas);
    }
    draw_level_to(&back, INT32_MIN);
    ps_canvas gui = {.image = canvas->image, .assets = world->assets};
    for (size_t i = first; i < end && !whole_room; i++)
        if (world->found.items[i]->kind->owners[PSI_DRAW_GUI])
            psi_run(
                world,
                (psi_call){.slot = world->found.items[i], .event = PSI_DRAW_GUI, .canvas = &gui});
    world->drawing = false;
    psi_end_reading(world, &reading);
    world->found.count = first;
}

bool ps_world_draw(ps_world *world, ps_rect view, uint8_t *rgba, ps_error *error) {
    if (world->call) return PSI_FAIL(error, PS_ERROR_USAGE, "ps_world_draw was called in an event");
    if (view.w < 1 || view.h < 1 || (int64_t)view.w * view.h > PSI_MAX_IMAGE_PIXELS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a view is limited to between 1 and %d pixels",
                        PSI_MAX_IMAGE_PIXELS);
    ps_canvas canvas = {.x = psi_coord(view.x), .y = psi_coord(view.y)};
    canvas.image = (psi_image){view.w, view.h, rgba};
    psi_draw_world(world, &canvas, false);
    return psi_world_ok(world, error);
}
