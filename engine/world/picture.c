#include "world/picture.h"
#include "world/order.h"
#include "world/particles.h"
#include "world/rooms/tiles.h"
#include "world/view/view.h"

/* Terrain without art lies just behind instances of the usual depth. */
enum { TERRAIN_DEPTH = 50 };

/* Marks the pixels in view that the room began with and that have since been carved away. */
static const uint8_t *find_holes(ps_world *world, const ps_canvas *canvas) {
    const ps_terrain *before = psi_shown_terrain(world), *now = world->terrain;
    const ps_rect view = ps_canvas_view(canvas);
    const size_t size = (size_t)view.w * (size_t)view.h;
    if (!before || memcmp(now->planes, before->planes, sizeof now->planes) == 0 ||
        !PSI_RESERVE(world->holes, size, psi_error_slot(world)))
        return NULL;
    memset(world->holes.items, 0, size);
    for (int32_t y = 0; y < view.h; y += 64) {
        for (int32_t x = 0; x < view.w; x++) {
            uint64_t holes = psi_terrain_column(before, PS_ALL_LAYERS, view.x + x, view.y + y) &
                             ~psi_terrain_column(now, PS_ALL_LAYERS, view.x + x, view.y + y) &
                             psi_bits(0, view.h - y);
            for (; holes; holes &= holes - 1)
                world->holes.items[(y + psi_lowest_bit(holes)) * view.w + x] = 1;
        }
    }
    return world->holes.items;
}

typedef struct {
    ps_world *world;
    ps_canvas *canvas;
    const uint8_t *holes;
    bool whole_room, terrain_drawn;
    size_t next_layer;
    size_t bursts_left;
} backdrop;

/* Draws what is left of the level at `depth` and behind it. */
static void draw_level_to(backdrop *back, int64_t depth) {
    const psi_room *room = psi_room_now(back->world);
    for (;; back->next_layer++) {
        const bool more = back->next_layer < room->scenery.layers.count;
        const psi_layer *layer = more ? &room->scenery.layers.items[back->next_layer] : NULL;
        if (!back->terrain_drawn && depth <= TERRAIN_DEPTH &&
            (!layer || layer->depth < TERRAIN_DEPTH)) {
            psi_draw_bare_terrain(back->world->terrain, psi_shown_terrain(back->world),
                                  back->canvas);
            psi_draw_materials(back->world->assets, back->world->terrain,
                               psi_shown_terrain(back->world), back->canvas);
            back->terrain_drawn = true;
        }
        if (!layer || layer->depth < depth) return;
        back->canvas->hidden = layer->collides ? back->holes : NULL;
        psi_draw_changed_layer(back->world, back->canvas, layer, back->whole_room);
        back->canvas->hidden = NULL;
    }
}

/* Draws what is left of the particles behind `depth`, and of the level at it and behind it. */
static void draw_behind(backdrop *back, int64_t depth) {
    for (; back->bursts_left; back->bursts_left--) {
        const psi_burst *burst = psi_shown_burst(back->world, back->bursts_left - 1);
        if (burst->plan.depth <= depth) break;
        draw_level_to(back, burst->plan.depth);
        psi_draw_burst(back->world, back->canvas, burst);
    }
    draw_level_to(back, depth);
}

/* An event's flash and blending end with it. */
static void run_draw_event(ps_world *world, psi_slot *slot, psi_event event, ps_canvas *canvas) {
    psi_run(world, (psi_call){.slot = slot, .event = event, .canvas = canvas});
    canvas->blend = PS_BLEND_NORMAL;
    canvas->flash = 0;
}

static int64_t nearness(const void *context, const ps_instance *instance) {
    (void)context;
    return -(int64_t)instance->depth;
}

/* The instances are those in world->found from `first` to `end`, which events may move. */
static void draw_room(ps_world *world, ps_canvas *canvas, bool whole_room, size_t first,
                      size_t end) {
    backdrop back = {world, canvas, find_holes(world, canvas), whole_room,
                     false, 0,      psi_sort_bursts(world)};
    for (size_t i = first; i < end; i++) {
        psi_slot *slot = world->found.items[i];
        draw_behind(&back, slot->self.depth);
        if (slot->kind->owners[PSI_DRAW])
            run_draw_event(world, slot, PSI_DRAW, canvas);
        else if (slot->self.sprite)
            ps_draw_self(world, &slot->self, canvas);
    }
    draw_behind(&back, INT64_MIN);
    ps_canvas gui = {.image = canvas->image, .assets = world->assets, .fonts = canvas->fonts};
    for (size_t i = first; i < end && !whole_room; i++) {
        psi_slot *slot = world->found.items[i];
        if (slot->kind->owners[PSI_DRAW_GUI]) run_draw_event(world, slot, PSI_DRAW_GUI, &gui);
    }
    const ps_colour fade = whole_room ? 0 : psi_fade_colour(world);
    if (fade & 255) ps_draw_rect(&gui, ps_canvas_view(&gui), fade);
    if (canvas->out_of_memory || gui.out_of_memory) psi_no_memory(psi_error_slot(world));
}

/* Terrain edits know nothing of worlds. But while `before` shares the planes an edit has to replace
 * one, which shows, and can be undone. */
static void undo_terrain_edits(ps_world *world, ps_terrain *before) {
    if (memcmp(world->terrain->planes, before->planes, sizeof before->planes) != 0) {
        psi_may_change(world, "a terrain edit");
        psi_terrain_assign(world->terrain, before);
    }
    psi_terrain_assign(before, &(const ps_terrain){.cache = NULL});
}

void psi_draw_world(ps_world *world, ps_canvas *canvas, bool whole_room) {
    const size_t first = world->found.count;
    const psi_list *all = psi_all(world);
    if (!PSI_RESERVE(world->found, first + all->count + 1, psi_error_slot(world))) return;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->alive && all->items[i]->self.visible)
            world->found.items[world->found.count++] = all->items[i];
    psi_order_by(world->found.items + first, world->found.count - first, nearness, NULL);

    ps_terrain before = {.cache = NULL};
    psi_terrain_assign(&before, world->terrain);
    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    world->drawing = true;
    canvas->assets = world->assets;
    canvas->fonts = &world->assets->fonts;
    draw_room(world, canvas, whole_room, first, world->found.count);
    undo_terrain_edits(world, &before);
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
    canvas.image = (psi_image){.w = view.w, .h = view.h};
    canvas.image.rgba = rgba;
    psi_draw_world(world, &canvas, false);
    return psi_world_ok(world, error);
}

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
