/* Layers of pictures with clear and opaque rows, which cover each other or nearly do. */
#include "cases.h"
#include "draw/fast/bands.h"

#include <stdlib.h>

static const psi_image *add_image(psi_scenery *scenery) {
    const int32_t w = between(1, 70), h = between(1, 30);
    psi_image *image = psi_alloc(1, sizeof *image, NULL);
    if (!image || !psi_image_init(image, w, h, NULL) || !PSI_PUSH(scenery->images, image, NULL))
        exit(2);
    for (int32_t y = 0, rows = 0; y < h; y += rows) {
        rows = between(1, h - y);
        const psi_image band = {w, rows, psi_pixel(image, 0, y)};
        fill(&band, one_in(2) ? OPAQUE_PIXELS : one_in(2) ? CLEAR_PIXELS : RUNS);
        if (one_in(4)) band.rgba[between(0, w * rows - 1) * 4 + 3] ^= 1;
    }
    return image;
}

static psi_stamp any_stamp(psi_scenery *scenery) {
    const bool again = scenery->images.count && one_in(4);
    psi_art art = {.image = again ? scenery->images.items[0] : add_image(scenery)};
    art.part = (ps_rect){0, 0, art.image->w, art.image->h};
    if (one_in(4)) {
        art.part.y = between(0, art.part.h - 1);
        art.part.h = between(1, art.part.h - art.part.y);
    }
    if (scenery->tiles.count && one_in(15)) art.frame_count = 1; /* it shows the first tile */
    psi_stamp stamp = {(uint32_t)scenery->tiles.count, {.ux = art.part.w, .vy = art.part.h}, 255};
    if (one_in(15)) stamp.alpha = 254;
    if (one_in(15)) stamp.place.vy *= one_in(2) ? -1 : 2;
    if (!PSI_PUSH(scenery->tiles, art, NULL)) exit(2);
    return stamp;
}

static void add_layer(psi_scenery *scenery, ps_rect view) {
    psi_layer layer = {.parallax = {1, 1}, .tint = one_in(4) ? any_colour() : UINT32_MAX};
    if (one_in(2)) layer.parallax.x = between(0, 8) / 8.0;
    if (one_in(4)) layer.parallax.y = between(0, 8) / 8.0;
    layer.offset.x = between(-10, 2) + psi_floor(view.x * layer.parallax.x);
    layer.offset.y = between(-10, view.h / 2) + psi_floor(view.y * layer.parallax.y);
    if (one_in(10)) layer.offset.y += between(1, 3) / 4.0;
    layer.parallax_scales = one_in(15);
    layer.blend = one_in(8) ? (ps_blend)between(PS_BLEND_ADD, PS_BLEND_MULTIPLY) : PS_BLEND_NORMAL;
    layer.repeat_x = one_in(2);
    layer.repeat_y = one_in(8);
    layer.collides = one_in(6);
    for (int32_t count = one_in(10) ? 2 : 1; count > 0; count--) {
        const psi_stamp stamp = any_stamp(scenery);
        if (!PSI_PUSH(layer.stamps, stamp, NULL)) exit(2);
    }
    if (!PSI_PUSH(scenery->layers, layer, NULL)) exit(2);
}

/* As in a room, holes show only in layers that collide. */
static void draw(ps_canvas *canvas, const void *what) {
    const psi_scenery *scenery = what;
    for (size_t i = 0; i < scenery->layers.count; i++) {
        ps_canvas own = *canvas;
        if (!scenery->layers.items[i].collides) own.hidden = NULL;
        psi_draw_layer(&own, scenery, &scenery->layers.items[i], 0, false);
    }
}

void try_layers(void) {
    const ps_canvas canvas = any_canvas();
    psi_scenery scenery = {.cell_w = 16, .cell_h = 16};
    if (!PSI_PUSH(scenery.frames, ((psi_tile_frame){0, 100}), NULL)) exit(2);
    for (int32_t count = between(1, 5); count > 0; count--)
        add_layer(&scenery, ps_canvas_view(&canvas));
    psi_find_bands(&scenery);
    compare_paths(canvas, one_in(2), draw, &scenery);
    psi_scenery_free(&scenery);
}
