/* against-pixman sprites|parallax */
#include "pair.h"

#include <math.h>
#include <stdlib.h>

enum { DRAWING_ROUNDS = 15 };

pixman_image_t *for_pixman(const psi_image *image, ps_rect part, bool mirrored) {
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
        for (int32_t c = 0; c < 3; c++) *word = *word << 8 | (pixel[c] * pixel[3] + 127U) / 255;
    }
    return copy;
}

pixman_image_t *mask_for(ps_colour tint) {
    if (tint == UINT32_MAX) return NULL;
    uint16_t by[3];
    for (int32_t c = 0; c < 3; c++)
        by[c] = (uint16_t)(((tint >> (24 - 8 * c) & 255) * (tint & 255) + 127) / 255 * 257);
    pixman_image_t *mask = pixman_image_create_solid_fill(
        &(pixman_color_t){by[0], by[1], by[2], (uint16_t)((tint & 255) * 257)});
    if (!mask) give_up("out of memory");
    pixman_image_set_component_alpha(mask, (tint | 255) != UINT32_MAX);
    return mask;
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

void compare(const pair *it) {
    ps_canvas canvas = {0};
    pixman_image_t *theirs = pixman_image_create_bits(PIXMAN_x8r8g8b8, it->w, it->h, NULL, 0);
    if (!theirs || !psi_image_init(&canvas.image, it->w, it->h, NULL)) give_up("out of memory");
    ps_draw_rect(&canvas, ps_canvas_view(&canvas), 255);
    double seconds[2] = {0, 0};
    double(*least)[2] = need_memory((size_t)it->frames, sizeof *least);
    for (int32_t round = 0; round < DRAWING_ROUNDS; round++) {
        for (int32_t side = 0; side < 2; side++) {
            for (int32_t frame = 0; frame < it->frames; frame++) {
                const double start = cpu_seconds();
                if (side)
                    it->theirs(it->context, theirs, frame);
                else
                    it->ours(it->context, &canvas, frame);
                const double cost = cpu_seconds() - start;
                least[frame][side] = round ? fmin(least[frame][side], cost) : cost;
            }
        }
    }
    for (int32_t i = 0; i < 2 * it->frames; i++) seconds[i % 2] += least[i / 2][i % 2];
    if (!are_alike(&canvas.image, pixman_image_get_data(theirs))) give_up("the pictures differ");
    const double microseconds = 1e6 / it->frames / it->count;
    printf("  %-40s %10.3f us, pixman %10.3f us\n", it->name, seconds[0] * microseconds,
           seconds[1] * microseconds);
    char what[80];
    snprintf(what, sizeof what, "%s, against pixman", it->name);
    report_at_most(what, seconds[0] / seconds[1], "x", 1, 0.5);
    pixman_image_unref(theirs);
    free(canvas.image.rgba);
    free(least);
}

int main(int argc, char **argv) {
    const char *name = argc == 2 ? argv[1] : "";
    if (strcmp(name, "sprites") == 0)
        compare_sprites();
    else if (strcmp(name, "parallax") == 0)
        compare_layers();
    else
        give_up("name sprites or parallax");
}
