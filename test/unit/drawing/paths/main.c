#include "cases.h"

#include <stdio.h>
#include <stdlib.h>

enum { CASES = 30000, SHEET_W = MOST_W + 10, SHEET_H = 60 };

/* Of all the pictures. It is the same on every target. */
#define DIGEST 0xc2906f9501289abbULL

static uint64_t seed, digest;
static int32_t number, drawn, wrong;

int32_t between(int32_t least, int32_t most) {
    return least + (int32_t)(psi_next_random(&seed) % (uint64_t)(most - least + 1));
}

bool one_in(int32_t count) { return between(1, count) == 1; }

ps_colour any_colour(void) {
    const ps_colour colour = (ps_colour)psi_next_random(&seed);
    return one_in(3) ? colour | 255 : one_in(10) ? colour & ~255U : colour;
}

void fill(const psi_image *image, alphas kind) {
    alphas now = kind;
    for (int32_t i = 0, run = 0; i < image->w * image->h; i++, run--) {
        if (kind == RUNS && run == 0) {
            run = between(1, 40);
            now = (alphas)between(OPAQUE_PIXELS, ANY_ALPHA);
        }
        const uint64_t bits = psi_next_random(&seed);
        uint8_t *pixel = image->rgba + (size_t)i * 4;
        for (int32_t c = 0; c < 4; c++) pixel[c] = (uint8_t)(bits >> 8 * c);
        if (now != ANY_ALPHA)
            pixel[3] = now == OPAQUE_PIXELS || (now == BOTH && bits >> 63) ? 255 : 0;
    }
}

ps_canvas any_canvas(void) {
    ps_canvas canvas = {0};
    canvas.image.w = between(1, one_in(3) ? MOST_W : 48);
    canvas.image.h = between(1, one_in(6) ? MOST_H : 20);
    const int32_t reach = one_in(8) ? PS_MAX_COORD - 1000 : one_in(4) ? 1000000 : 100;
    canvas.x = between(-reach, reach);
    canvas.y = between(-reach, reach);
    canvas.blend = one_in(2) ? PS_BLEND_NORMAL : one_in(2) ? PS_BLEND_ADD : PS_BLEND_MULTIPLY;
    canvas.flash = one_in(4) ? any_colour() : 0;
    return canvas;
}

/* Each picture has memory of its exact size, so that a sanitizer sees a pixel too many. */
static uint8_t *copy_of(const psi_image *image) {
    psi_image copy;
    if (!psi_image_init(&copy, image->w, image->h, NULL)) exit(2);
    return memcpy(copy.rgba, image->rgba, (size_t)image->w * (size_t)image->h * 4);
}

void compare_paths(ps_canvas canvas, bool hides, void (*draw)(ps_canvas *canvas, const void *what),
                   const void *what) {
    static uint8_t pixels[MOST_W * MOST_H * 4], hidden[MOST_W * MOST_H];
    const psi_image before = {canvas.image.w, canvas.image.h, pixels};
    const size_t size = (size_t)before.w * (size_t)before.h * 4;
    fill(&before, one_in(2) ? OPAQUE_PIXELS : (alphas)between(CLEAR_PIXELS, RUNS));
    const int32_t rarity = one_in(2) ? 3 : 200;
    for (size_t i = 0; hides && i < size / 4; i++) hidden[i] = one_in(rarity);
    canvas.hidden = hides ? hidden : NULL;
    uint8_t *plain = canvas.image.rgba = copy_of(&before);
    canvas.path = PSI_PLAIN_LOOP;
    draw(&canvas, what);
    drawn += memcmp(plain, pixels, size) != 0;
    for (size_t i = 0; i < size; i++) digest = (digest ^ plain[i]) * 0x100000001b3ULL;
    for (int32_t path = PSI_FASTEST; path < PSI_PLAIN_LOOP; path++) {
        canvas.path = (psi_draw_path)path;
        canvas.image.rgba = copy_of(&before);
        draw(&canvas, what);
        if (memcmp(plain, canvas.image.rgba, size) != 0 && wrong++ < 10)
            printf("case %d differs from the plain loop on path %d\n", number, path);
        free(canvas.image.rgba);
    }
    free(plain);
}

int main(void) {
    static const alphas kinds[] = {RUNS, OPAQUE_PIXELS, RUNS, BOTH, ANY_ALPHA};
    psi_image sheet;
    if (!psi_image_init(&sheet, SHEET_W, SHEET_H, NULL)) return 2;
    for (number = 0; number < CASES; number++) {
        seed = (uint64_t)number;
        if (number % 100 == 0) fill(&sheet, kinds[(size_t)number / 100 % PSI_COUNT(kinds)]);
        if (number % 10)
            try_image(&sheet);
        else
            try_layers();
    }
    free(sheet.rgba);
    printf("%d of %d cases drew something, and %d differ; digest %08x%08x, %s\n", drawn, CASES,
           wrong, (unsigned)(digest >> 32), (unsigned)digest,
           digest == DIGEST ? "as expected" : "NOT as expected");
    return wrong || digest != DIGEST || drawn < CASES / 3;
}
