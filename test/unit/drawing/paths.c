/* Every fast way of drawing gives the pixels of the plain loop, on seeded random cases. It needs
 * only the core, so .ci/pictures runs it for other processors and compilers too. */
#include "draw/canvas.h"

#include <stdio.h>
#include <stdlib.h>

enum { CASES = 30000, MOST_W = 150, MOST_H = 56, SHEET_W = 160, SHEET_H = 60 };

/* Of all the pictures. It is the same on every target. */
#define DIGEST 0xb3094891532643c0ULL

static uint64_t seed;

/* One call in each statement, since compilers evaluate arguments in different orders. */
static int32_t between(int32_t least, int32_t most) {
    return least + (int32_t)(psi_next_random(&seed) % (uint64_t)(most - least + 1));
}

static bool one_in(int32_t count) { return between(1, count) == 1; }

static ps_colour any_colour(void) {
    const ps_colour colour = (ps_colour)psi_next_random(&seed);
    return one_in(3) ? colour | 255 : one_in(10) ? colour & ~255U : colour;
}

typedef enum { OPAQUE_PIXELS, CLEAR_PIXELS, BOTH, ANY_ALPHA, RUNS } alphas;

static void fill(const psi_image *image, alphas kind) {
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

static ps_rect any_part(const psi_image *image) {
    ps_rect part;
    part.w = between(1, one_in(3) ? image->w : 34);
    part.h = between(1, one_in(5) ? image->h : 20);
    part.x = one_in(4) ? image->w - part.w : one_in(4) ? 0 : between(0, image->w - part.w);
    part.y = one_in(4) ? image->h - part.h : one_in(4) ? 0 : between(0, image->h - part.h);
    return part;
}

/* Round scales and angles put pixels' centres on the edges of the image's, where rounding shows. */
static double any_scale(void) {
    static const double round[] = {1, 1, 1, 2, 3, 0.5, 1.5, 0.25, 1.0 / 3, 0.1, 10, 1e-9, 5000};
    const double size =
        one_in(5) ? between(1, 4000) / 1000.0 : round[between(0, (int32_t)PSI_COUNT(round) - 1)];
    return one_in(3) ? -size : size;
}

static double any_angle(void) {
    if (one_in(2)) return 0;
    if (one_in(10)) return between(-100, 100) * 1e-5;
    return one_in(2) ? 15 * between(-24, 24) : between(-400000, 400000) / 1000.0;
}

typedef enum { SPRITE, IMAGE, PANEL, RECT } drawing_kind;

typedef struct {
    drawing_kind kind;
    psi_cutout cutout;
    ps_rect box;
    ps_style style;
    ps_vec fraction;
} drawing;

static drawing any_drawing(const psi_image *sheet, ps_rect view) {
    drawing it = {.cutout = {.image = sheet, .part = any_part(sheet)}, .style = {1, 1, 0, 0}};
    it.kind = one_in(5) ? (drawing_kind)between(PANEL, RECT) : (drawing_kind)between(SPRITE, IMAGE);
    it.cutout.origin_x = between(-4, it.cutout.part.w + 4);
    it.cutout.origin_y = between(-4, it.cutout.part.h + 4);
    it.box.x = view.x + between(-12, view.w + 4);
    it.box.y = view.y + between(-8, view.h + 2);
    it.box.w = between(0, MOST_W);
    it.box.h = between(0, 30);
    it.style.tint = one_in(2) ? UINT32_MAX : any_colour();
    if (one_in(3)) {
        it.style.xscale = one_in(2) ? -1 : 1;
        it.style.yscale = one_in(3) ? -1 : 1;
        return it;
    }
    it.style.xscale = any_scale();
    it.style.yscale = one_in(2) ? it.style.xscale : any_scale();
    it.style.angle = any_angle();
    it.fraction.x = one_in(2) ? 0 : between(0, 9) / 10.0;
    it.fraction.y = one_in(2) ? 0 : between(0, 3) / 4.0;
    return it;
}

static void draw(ps_canvas *canvas, const drawing *it) {
    const psi_cutout *from = &it->cutout;
    const ps_style style = it->style;
    const psi_affine scaled = {.ux = style.xscale, .vy = style.yscale};
    const psi_affine place =
        psi_affine_then(psi_affine_then(scaled, psi_affine_turn(style.angle)),
                        psi_affine_at(it->box.x + it->fraction.x, it->box.y + it->fraction.y));
    if (it->kind == SPRITE) psi_draw_cutout(canvas, from, it->box.x, it->box.y, style);
    if (it->kind == IMAGE) psi_draw_image(canvas, from->image, from->part, place, style.tint);
    if (it->kind == RECT) ps_draw_rect(canvas, it->box, style.tint);
    if (it->kind == PANEL)
        psi_draw_nine_slice(canvas, from->image, from->part, (ps_rect){0}, it->box, style.tint);
}

static ps_canvas any_canvas(void) {
    ps_canvas canvas = {0};
    canvas.image.w = between(1, one_in(4) ? MOST_W : 48);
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

typedef struct {
    uint64_t digest;
    int32_t drawn, wrong;
} tally;

static void try_case(const psi_image *sheet, int32_t number, tally *all) {
    static uint8_t pixels[MOST_W * MOST_H * 4], hidden[MOST_W * MOST_H];
    ps_canvas canvas = any_canvas();
    const psi_image before = {canvas.image.w, canvas.image.h, pixels};
    const size_t size = (size_t)before.w * (size_t)before.h * 4;
    fill(&before, one_in(2) ? OPAQUE_PIXELS : (alphas)between(CLEAR_PIXELS, RUNS));
    const drawing it = any_drawing(sheet, ps_canvas_view(&canvas));
    if (it.kind == IMAGE && one_in(3)) {
        const int32_t rarity = one_in(2) ? 3 : 200;
        for (size_t i = 0; i < size / 4; i++) hidden[i] = one_in(rarity);
        canvas.hidden = hidden;
    }
    uint8_t *plain = canvas.image.rgba = copy_of(&before);
    canvas.path = PSI_PLAIN_LOOP;
    draw(&canvas, &it);
    all->drawn += memcmp(plain, pixels, size) != 0;
    for (size_t i = 0; i < size; i++) all->digest = (all->digest ^ plain[i]) * 0x100000001b3ULL;
    for (int32_t path = PSI_FASTEST; path < PSI_PLAIN_LOOP; path++) {
        canvas.path = (psi_draw_path)path;
        canvas.image.rgba = copy_of(&before);
        draw(&canvas, &it);
        if (memcmp(plain, canvas.image.rgba, size) != 0 && all->wrong++ < 10)
            printf("case %d differs from the plain loop on path %d\n", number, path);
        free(canvas.image.rgba);
    }
    free(plain);
}

int main(void) {
    psi_image sheet;
    tally all = {0};
    if (!psi_image_init(&sheet, SHEET_W, SHEET_H, NULL)) return 2;
    for (int32_t number = 0; number < CASES; number++) {
        seed = (uint64_t)number;
        if (number % 50 == 0)
            fill(&sheet, one_in(2)   ? RUNS
                         : one_in(3) ? OPAQUE_PIXELS
                         : one_in(2) ? BOTH
                                     : ANY_ALPHA);
        try_case(&sheet, number, &all);
    }
    free(sheet.rgba);
    printf("%d of %d cases drew something, and %d differ; digest %08x%08x, %s\n", all.drawn, CASES,
           all.wrong, (unsigned)(all.digest >> 32), (unsigned)all.digest,
           all.digest == DIGEST ? "as expected" : "NOT as expected");
    return all.wrong || all.digest != DIGEST || all.drawn < CASES / 3;
}
