/* UTF-8 text that is wrapped, centred and measured. */
#include <pixelstep/pixelstep.h>

#include <stdio.h>

enum { W = 29, H = 17 };

static void sign_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)world, (void)self;
    const ps_rect box = {0, 0, W, 0};
    const ps_text_style style = {.align = PS_ALIGN_CENTRE};
    const ps_rect bounds = ps_text_bounds(canvas, box, &style, "Выход été");
    printf("%d x %d\n", bounds.w, bounds.h);
    ps_draw_text_box(canvas, box, &style, 0xffffffff, "Выход été");
}

static const ps_type sign_type = {.name = "sign", .draw = sign_draw};

int main(void) {
    ps_assets *assets = ps_assets_create(NULL);
    ps_assets_add_room(assets, "room", (ps_rect){0, 0, W, H}, NULL);
    ps_assets_place(assets, &sign_type, NULL, 0, 0, NULL, NULL);
    ps_world *world = ps_world_create(assets, NULL, NULL);
    if (!world) return 1;

    uint8_t pixels[H][W][4] = {{{0}}};
    ps_world_draw(world, ps_room_bounds(world), &pixels[0][0][0], NULL);
    for (int32_t y = 0; y < H; y++) {
        for (int32_t x = 0; x < W; x++) putchar(pixels[y][x][3] ? '#' : '.');
        putchar('\n');
    }

    ps_world_destroy(world);
    ps_assets_destroy(assets);
}

/* Prints:
 * 29 x 20
 * ####.........................
 * #...#........................
 * #...#.#...#.#...#..###....##.
 * ####..#...#..#.#..#...#..#.#.
 * #...#.##..#...#...#...#..#.#.
 * #...#.#.#.#..#.#..#...#..#.#.
 * ####..##..#.#...#..###..#####
 * ........................#...#
 * .............................
 * .........#...........#.......
 * .......##....#.....##........
 * .............#...............
 * .......###..####...###.......
 * ......#...#..#....#...#......
 * ......#####..#....#####......
 * ......#......#....#..........
 * .......####...###..####......
 */
