/* Sprites of 32 px, in 16 shapes, at random places in a view of 640 x 360 and across its edges. */
#include "pair.h"

#include <stdlib.h>

enum { SIDE = 32, SHAPES = 16, VIEW_W = 640, VIEW_H = 360, SPRITES = 1000, FRAMES = 2 };

typedef struct {
    int32_t shape, x, y;
    double angle;
    pixman_transform_t back; /* from `box` to the sprite */
    ps_rect box;
} placing;

typedef struct {
    ps_assets *assets;
    ps_sprite_id sprite;
    ps_style style;
    bool transformed;
    pixman_image_t *shapes[SHAPES], *mask;
    placing placings[FRAMES][SPRITES];
} flock;

/* Ragged figures that cover about two thirds of their squares. */
static void draw_shapes(const psi_image *sheet, uint64_t *seed) {
    for (int32_t shape = 0; shape < SHAPES; shape++) {
        for (int32_t y = 1; y < SIDE; y++) {
            const int32_t inset = psi_abs(y - SIDE / 2) * psi_abs(y - SIDE / 2) / 24;
            const int32_t left = inset + (int32_t)(psi_next_random(seed) % 4);
            const int32_t right = SIDE - inset - (int32_t)(psi_next_random(seed) % 4);
            for (int32_t x = left; x < right; x++)
                psi_blend(psi_pixel(sheet, shape * SIDE + x, y),
                          (ps_colour)psi_next_random(seed) | 255);
        }
    }
}

/* pixman is given its matrices and the tightest boxes ready made. The engine works out its own. */
static placing any_placing(ps_style style, uint64_t *seed) {
    placing it = {.shape = (int32_t)(psi_next_random(seed) % SHAPES)};
    it.x = (int32_t)(psi_next_random(seed) % VIEW_W);
    it.y = (int32_t)(psi_next_random(seed) % VIEW_H);
    it.angle = style.angle * (double)(psi_next_random(seed) % 1000) / 1000;
    const double scale = style.yscale, half = scale * SIDE / 2;
    psi_affine place = {-half, -half, .ux = scale, .vy = scale}, back;
    place = psi_affine_then(psi_affine_then(place, psi_affine_turn(-it.angle)),
                            psi_affine_at(it.x, it.y));
    it.box = psi_affine_bounds(place, SIDE, SIDE);
    psi_affine_invert(psi_affine_then(place, psi_affine_at(-it.box.x, -it.box.y)), &back);
    const struct pixman_f_transform exact = {
        {{back.ux, back.vx, back.x}, {back.uy, back.vy, back.y}, {0, 0, 1}}};
    pixman_transform_from_pixman_f_transform(&it.back, &exact);
    return it;
}

static void ours(const void *context, ps_canvas *canvas, int32_t frame) {
    const flock *all = context;
    ps_style style = all->style;
    canvas->assets = all->assets;
    for (const placing *it = all->placings[frame]; it < all->placings[frame] + SPRITES; it++) {
        style.angle = it->angle;
        ps_draw_sprite(canvas, all->sprite, it->shape, it->x, it->y, &style);
    }
}

static void theirs(const void *context, pixman_image_t *canvas, int32_t frame) {
    const flock *all = context;
    for (const placing *it = all->placings[frame]; it < all->placings[frame] + SPRITES; it++) {
        pixman_image_t *shape = all->shapes[it->shape];
        if (all->transformed) pixman_image_set_transform(shape, &it->back);
        pixman_image_composite32(PIXMAN_OP_OVER, shape, all->mask, canvas, 0, 0, 0, 0, it->box.x,
                                 it->box.y, it->box.w, it->box.h);
    }
}

/* A mirroring matrix is slow in pixman, so it gets mirrored copies. */
static void compare_style(const char *name, flock *all, const psi_image *sheet, ps_style style) {
    uint64_t seed = 2;
    all->style = style;
    all->transformed = style.yscale != 1 || style.angle != 0;
    const pixman_color_t alpha = {.alpha = (uint16_t)((style.tint & 255) * 257)};
    all->mask = style.tint == UINT32_MAX ? NULL : pixman_image_create_solid_fill(&alpha);
    for (int32_t i = 0; i < SHAPES; i++)
        all->shapes[i] =
            for_pixman(sheet, (ps_rect){i * SIDE, 0, SIDE, SIDE}, style.xscale < 0, UINT32_MAX);
    for (int32_t i = 0; i < FRAMES * SPRITES; i++)
        all->placings[i / SPRITES][i % SPRITES] = any_placing(style, &seed);
    compare(&(pair){name, VIEW_W, VIEW_H, FRAMES, SPRITES, ours, theirs, all});
    for (int32_t i = 0; i < SHAPES; i++) pixman_image_unref(all->shapes[i]);
    if (all->mask) pixman_image_unref(all->mask);
}

void compare_sprites(void) {
    uint64_t seed = 1;
    psi_image sheet;
    flock *all = need_memory(1, sizeof *all);
    all->assets = ps_assets_create(NULL);
    if (!all->assets || !psi_image_init(&sheet, SHAPES * SIDE, SIDE, NULL))
        give_up("out of memory");
    draw_shapes(&sheet, &seed);
    const ps_sprite plan = {"figure", .frame_w = SIDE, .origin_x = SIDE / 2, .origin_y = SIDE / 2};
    all->sprite = ps_assets_add_sprite(all->assets, &plan, sheet.rgba, sheet.w, sheet.h, NULL);
    compare_style("a plain sprite", all, &sheet, ps_default_style());
    compare_style("a mirrored sprite", all, &sheet, (ps_style){-1, 1, 0, UINT32_MAX});
    compare_style("a half transparent sprite", all, &sheet, (ps_style){1, 1, 0, 0xffffff80});
    compare_style("a doubled sprite", all, &sheet, (ps_style){2, 2, 0, UINT32_MAX});
    compare_style("a rotated sprite", all, &sheet, (ps_style){1, 1, 360, UINT32_MAX});
    ps_assets_destroy(all->assets);
    free(sheet.rgba);
    free(all);
}
