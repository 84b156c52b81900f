/* against-pixman [sprites] [parallax] [without-avx2] */
#include "pair.h"

#include <stdio.h>
#include <stdlib.h>

static psi_draw_path path = PSI_FASTEST;

pixman_image_t *for_pixman(const psi_image *image, ps_rect part, bool mirrored, ps_colour tint) {
    bool opaque = true;
    for (int32_t i = 0; i < part.w * part.h; i++)
        opaque &= psi_pixel(image, part.x + i % part.w, part.y + i / part.w)[3] == 255;
    pixman_image_t *copy = pixman_image_create_bits(opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8,
                                                    part.w, part.h, NULL, 0);
    if (!copy) give_up("out of memory");
    uint32_t *word = pixman_image_get_data(copy);
    for (int32_t i = 0; i < part.w * part.h; i++, word++) {
        const int32_t x = mirrored ? part.w - 1 - i % part.w : i % part.w;
        const uint8_t *pixel = psi_pixel(image, part.x + x, part.y + i / part.w);
        *word = pixel[3];
        for (int32_t c = 0; c < 3; c++)
            *word =
                *word << 8 | ((tint >> (24 - 8 * c) & 255) * pixel[c] * pixel[3] + 32512) / 65025;
    }
    return copy;
}

/* The two round differently, and a turned sprite's edges differ by a pixel here and there. */
static bool are_alike(const psi_image *ours, const uint32_t *theirs) {
    const int32_t count = ours->w * ours->h;
    int32_t unlike = 0;
    for (int32_t i = 0; i < count; i++) {
        bool near = true;
        for (int32_t c = 0; c < 3; c++)
            near &= abs(ours->rgba[i * 4 + c] - (int32_t)(theirs[i] >> (16 - 8 * c) & 255)) <= 3;
        unlike += !near;
    }
    return unlike < count / 200;
}

typedef struct {
    const pair *of;
    ps_canvas ours;
    pixman_image_t *theirs;
} canvases;

static void run_ours(void *context) {
    canvases *it = context;
    for (int32_t frame = 0; frame < it->of->frames; frame++)
        it->of->ours(it->of->context, &it->ours, frame);
}

static void run_theirs(void *context) {
    const canvases *it = context;
    for (int32_t frame = 0; frame < it->of->frames; frame++)
        it->of->theirs(it->of->context, it->theirs, frame);
}

void compare(const pair *it) {
    canvases both = {it,
                     .theirs = pixman_image_create_bits(PIXMAN_x8r8g8b8, it->w, it->h, NULL, 0)};
    if (!both.theirs || !psi_image_init(&both.ours.image, it->w, it->h, NULL))
        give_up("out of memory");
    both.ours.path = path;
    ps_draw_rect(&both.ours, ps_canvas_view(&both.ours), 255);
    run_ours(&both);
    run_theirs(&both);
    if (!are_alike(&both.ours.image, pixman_image_get_data(both.theirs)))
        give_up("the pictures differ");
    const double items = (double)it->frames * it->count;
    task tasks[] = {{"pixelstep", run_ours, &both, items, 0},
                    {"pixman", run_theirs, &both, items, 0}};
    time_tasks(it->name, tasks, COUNT(tasks));
    char what[80];
    snprintf(what, sizeof what, "%s, against pixman", it->name);
    report_at_most(what, tasks[0].item_ns / tasks[1].item_ns, "x", 1, 0.5);
    pixman_image_unref(both.theirs);
    free(both.ours.image.rgba);
}

/* As on Windows, and on processors that lack it. */
static void compare_without_avx2(void) {
    puts("\nWithout AVX2:");
    path = PSI_FOUR_LANES;
    compare_sprites();
    compare_layers();
    path = PSI_FASTEST;
}

int main(int argc, char **argv) {
    static const bench_row rows[] = {{"sprites", compare_sprites},
                                     {"parallax", compare_layers},
                                     {"without-avx2", compare_without_avx2}};
    return run_rows(argc, argv, rows, COUNT(rows));
}
