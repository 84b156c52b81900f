#include "easel.h"

enum { MAX_PIXELS = 1 << 16 };

static uint8_t pixels[4 * MAX_PIXELS];
static ps_canvas canvas;

ps_canvas *fresh_canvas(ps_rect view) {
    assert_in_range(view.w * view.h, 1, MAX_PIXELS);
    memset(pixels, 0, 4 * (size_t)(view.w * view.h));
    canvas = (ps_canvas){.image = {view.w, view.h, pixels},
                         .x = view.x,
                         .y = view.y,
                         .assets = stage.assets,
                         .fonts = &stage.assets->fonts};
    return &canvas;
}

ps_canvas *draw_world(ps_rect view) {
    fresh_canvas(view);
    assert_true(ps_world_draw(stage.world, view, pixels, NULL));
    return &canvas;
}

static ps_colour colour_of(int32_t index) {
    const uint8_t *p = pixels + 4 * index;
    return (ps_colour)p[0] << 24 | (ps_colour)p[1] << 16 | (ps_colour)p[2] << 8 | p[3];
}

static int32_t area(void) { return canvas.image.w * canvas.image.h; }

ps_colour colour_at(int32_t x, int32_t y) {
    return colour_of((y - canvas.y) * canvas.image.w + x - canvas.x);
}

uint64_t canvas_hash(void) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < area(); i++) hash = psi_mix(hash, colour_of(i));
    return hash;
}

ps_rect ink_bounds(void) {
    ps_rect bounds = {0};
    for (int32_t i = 0; i < area(); i++) {
        const ps_rect pixel = {canvas.x + i % canvas.image.w, canvas.y + i / canvas.image.w, 1, 1};
        if (colour_of(i)) bounds = bounds.w ? psi_rect_around(bounds, pixel) : pixel;
    }
    return bounds;
}

int32_t ink_count(void) {
    int32_t count = 0;
    for (int32_t i = 0; i < area(); i++) count += colour_of(i) != 0;
    return count;
}

void assert_picture(const char *wanted) {
    static const ps_colour known[] = {0, RED, GREEN, BLUE, WHITE};
    static char text[2 * MAX_PIXELS + 1];
    char *next = text;
    for (int32_t i = 0; i < area(); i++) {
        size_t kind = 0;
        while (kind < PSI_COUNT(known) && known[kind] != colour_of(i)) kind++;
        *next++ = ".rgb#?"[kind];
        if ((i + 1) % canvas.image.w == 0) *next++ = '\n';
    }
    *next = '\0';
    assert_string_equal(text, wanted);
}
