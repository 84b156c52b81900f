/* A sky and five ranges of hills, each as large as the view, which scroll at their own speeds. */
#include "draw/fast/bands.h"
#include "pair.h"
#include "pixelstep/math.h"

#include <stdlib.h>

enum { LAYERS = 6, VIEW_W = 1920, VIEW_H = 1080, FRAMES = 2, SPEED = 37 };

typedef struct {
    psi_scenery scenery;
    pixman_image_t *images[LAYERS];
} landscape;

static void draw_hills(const psi_image *image, int32_t layer, uint64_t *seed) {
    for (int32_t x = 0; x < image->w; x++) {
        const double turn = 360.0 * x / image->w;
        const double wave = 70 * ps_dsin(turn * (layer + 1)) + 25 * ps_dsin(turn * (7 * layer + 3));
        for (int32_t y = layer ? 170 + 150 * layer + ps_round(wave) : 0; y < image->h; y++)
            psi_blend(psi_pixel(image, x, y), (ps_colour)psi_next_random(seed) | 255);
    }
}

static void add_layer(landscape *land, int32_t index, uint64_t *seed) {
    const ps_rect whole = {0, 0, VIEW_W, VIEW_H};
    psi_image *image = need_memory(1, sizeof *image);
    if (!psi_image_init(image, whole.w, whole.h, NULL)) give_up("out of memory");
    memset(image->rgba, 0, (size_t)whole.w * (size_t)whole.h * 4); /* real pages, as if loaded */
    draw_hills(image, index, seed);
    psi_layer layer = {.parallax = {(index + 1) / 8.0, 1}, .repeat_x = true};
    const psi_stamp stamp = {(uint32_t)index, {.ux = whole.w, .vy = whole.h}, 255};
    const psi_art art = {.image = image, .part = whole, .cell = whole};
    if (!PSI_PUSH(layer.stamps, stamp, NULL) || !PSI_PUSH(land->scenery.images, image, NULL) ||
        !PSI_PUSH(land->scenery.tiles, art, NULL) || !PSI_PUSH(land->scenery.layers, layer, NULL))
        give_up("out of memory");
}

static void ours(const void *context, ps_canvas *canvas, int32_t frame) {
    const psi_scenery *scenery = &((const landscape *)context)->scenery;
    canvas->x = frame * SPEED;
    for (size_t i = 0; i < LAYERS; i++)
        psi_draw_layer(canvas, scenery, &scenery->layers.items[i], frame, false);
}

/* Two pieces for each layer are quicker in pixman than its own repeating. */
static void theirs(const void *context, pixman_image_t *canvas, int32_t frame) {
    const landscape *land = context;
    for (size_t i = 0; i < LAYERS; i++) {
        const double lag = 1 - land->scenery.layers.items[i].parallax.x;
        const int32_t shift = psi_floor((frame * SPEED + VIEW_W / 2.0) * lag) - frame * SPEED;
        const int32_t seam = (shift + VIEW_W) % VIEW_W;
        for (int32_t x = seam - VIEW_W; x < VIEW_W; x += VIEW_W)
            pixman_image_composite32(i ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, land->images[i], NULL,
                                     canvas, 0, 0, 0, 0, x, 0, VIEW_W, VIEW_H);
    }
}

/* pixman cannot tint and blend in one pass, so it is given tinted copies. */
static void compare_tint(const char *name, landscape *land, ps_colour tint) {
    const ps_rect whole = {0, 0, VIEW_W, VIEW_H};
    for (size_t i = 0; i < LAYERS; i++) {
        land->scenery.layers.items[i].tint = tint;
        land->images[i] = for_pixman(land->scenery.images.items[i], whole, false, tint);
    }
    psi_find_bands(&land->scenery);
    compare(&(pair){name, VIEW_W, VIEW_H, FRAMES, 1, ours, theirs, land});
    for (size_t i = 0; i < LAYERS; i++) pixman_image_unref(land->images[i]);
}

/* Then no row of the hills is all clear or all opaque, so none can be left out. */
static void add_poles_and_gaps(landscape *land) {
    for (size_t i = 1; i < LAYERS; i++) {
        for (int32_t y = 0; y < VIEW_H; y++) {
            psi_blend(psi_pixel(land->scenery.images.items[i], 100, y), 255);
            memset(psi_pixel(land->scenery.images.items[i], 900, y), 0, 4);
        }
    }
}

void compare_layers(void) {
    uint64_t seed = 1;
    landscape land = {.scenery = {.cell_w = 16, .cell_h = 16}};
    for (int32_t i = 0; i < LAYERS; i++) add_layer(&land, i, &seed);
    compare_tint("six parallax layers", &land, UINT32_MAX);
    compare_tint("six tinted layers", &land, 0xffc090ff);
    add_poles_and_gaps(&land);
    compare_tint("six layers with gaps", &land, UINT32_MAX);
    compare_tint("six tinted layers with gaps", &land, 0xffc090ff);
    psi_scenery_free(&land.scenery);
}
