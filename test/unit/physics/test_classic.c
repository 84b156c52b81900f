/* The classic mover against a second statement of GameMaker's end-step loop. That one shares no
 * code with the engine: it has an array of pixels, and the C library's rounding. */
#include "landscape.h"

#include <math.h>
#include <stdlib.h>

enum { LEFT = -70, TOP = -50, WIDTH = 200, HEIGHT = 130, SIDE = 12 };

typedef struct {
    bool solid[HEIGHT][WIDTH];
    bool shape[SIDE][SIDE];
    ps_rect box;
} model;

static bool place_meeting(const model *room, int32_t x, int32_t y) {
    for (int32_t v = 0; v < room->box.h; v++) {
        for (int32_t u = 0; u < room->box.w; u++) {
            const int32_t column = x + room->box.x + u - LEFT, row = y + room->box.y + v - TOP;
            if (room->shape[v][u] && column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT &&
                room->solid[row][column])
                return true;
        }
    }
    return false;
}

static ps_motion end_step(const model *room, ps_motion m) {
    m.cx += m.vx;
    m.cy += m.vy;
    const int32_t across = (int32_t)lrint(m.cx), down = (int32_t)lrint(m.cy);
    const int32_t sx = across < 0 ? -1 : 1, sy = down < 0 ? -1 : 1;
    m.cx -= across;
    m.cy -= down;
    for (int32_t i = 0; i < abs(down); i++) {
        if (place_meeting(room, m.x, m.y + sy)) {
            m.vy = 0;
            break;
        }
        m.y += sy;
    }
    for (int32_t i = 0; i < abs(across); i++) {
        if (place_meeting(room, m.x + sx, m.y) && !place_meeting(room, m.x + sx, m.y - 1)) m.y--;
        if (!place_meeting(room, m.x + sx, m.y) && !place_meeting(room, m.x + sx, m.y + 1) &&
            place_meeting(room, m.x + sx, m.y + 2))
            m.y++;
        if (place_meeting(room, m.x + sx, m.y)) {
            m.vx = 0;
            break;
        }
        m.x += sx;
    }
    return m;
}

/* Returns how many of its moves went along a slope. */
static int32_t compare_walk(chance *dice, ps_terrain *terrain, model *room) {
    ps_mask *mask = any_mask(dice, SIDE - 1);
    room->box = ps_mask_bounds(mask);
    for (int32_t v = 0; v < room->box.h; v++)
        for (int32_t u = 0; u < room->box.w; u++)
            room->shape[v][u] = ps_mask_has(mask, room->box.x + u, room->box.y + v);
    ps_move_options options = any_options(dice);
    options.mover = PS_CLASSIC;
    options.layers = PS_MAIN_LAYER;
    const ps_rect place = any_rect(dice, ps_terrain_bounds(terrain), 1);
    ps_motion at = {.x = place.x, .y = place.y};
    int32_t slopes = 0;
    for (int32_t frame = 0; frame < 100 && at.y < TOP + HEIGHT + SIDE; frame++) {
        if (at.vx == 0 || one_in(dice, 30)) at.vx = any_speed(dice, 5);
        at.vy = one_in(dice, 25) ? any_speed(dice, 6) : at.vy + 0.25;
        const ps_motion from = at, wanted = end_step(room, at);
        const ps_moved moved = ps_mask_move(terrain, mask, &at, &options);
        if (!same_motion(at, wanted)) {
            print_motion("from", from);
            print_motion("wanted", wanted);
            print_motion("got", at);
            fail();
        }
        assert_int_equal(moved.grounded, place_meeting(room, at.x, at.y + 1));
        slopes += moved.grounded && moved.dx && moved.dy;
    }
    ps_mask_destroy(mask);
    return slopes;
}

TEST(classic_is_the_end_step_loop_bit_for_bit) {
    static model room;
    int32_t slopes = 0;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        chance dice = {seed};
        ps_terrain *terrain = make_terrain(LEFT, TOP, WIDTH, HEIGHT);
        const landscape land = any_landscape(&dice, ps_terrain_bounds(terrain), true);
        paint_landscape(terrain, &land, (layout){0});
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                room.solid[y][x] = ps_terrain_has(terrain, PS_SOLID, LEFT + x, TOP + y);
        for (int32_t walk = 0; walk < 30; walk++) slopes += compare_walk(&dice, terrain, &room);
        ps_terrain_destroy(terrain);
    }
    assert_true(enough(slopes, 5000));
}

int run_classic_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(classic_is_the_end_step_loop_bit_for_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
