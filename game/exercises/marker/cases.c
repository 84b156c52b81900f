/* The cases. Each layout is run as it is and mirrored, and then with other speeds and starts. */
#include "marker.h"

#include <stdio.h>

enum { ROUNDS = 8, EARLIER_ROUNDS = 2, FIRST_WITH_FRACTIONS = 4 };

/* Ground that starts level with `y`, and rises by `rise` at every `run` columns. */
typedef struct {
    int32_t x, y, w, rise, run;
} slope;

typedef struct {
    int32_t exercise;
    const char *name;
    int32_t frames;
    ps_motion start;
    double gravity, walk;
    ps_rect walls[4];
    slope slopes[2];
    ps_rect ledges[MOST_LEDGES], lift;
    ps_vec lift_speed;
    bool example;
} layout;

/* clang-format off */
#define FLOOR {0, 26, ROOM_W, 4}

static const layout layouts[] = {
    {1, "Down and to the right", 12, {3, 4, .vx = 3, .vy = 1}, .example = true},
    {1, "Thrown", 11, {3, 21, .vx = 3, .vy = -6}, .gravity = 1, .example = true},
    {1, "Straight up", 8, {20, 23, .vy = -2}, .gravity = 0},
    {1, "Level", 8, {4, 12, .vx = 4}, .gravity = 0},

    {2, "A thick wall", 8, {4, 12, .vx = 5}, .walls = {{37, 4, 11, 22}}, .example = true},
    {2, "A wall on the left", 8, {38, 12, .vx = -4}, .walls = {{0, 4, 12, 22}}, .example = true},
    {2, "A thin wall at speed", 4, {4, 12, .vx = 9}, .walls = {{27, 4, 1, 22}}},
    {2, "Touching the wall already", 3, {20, 12, .vx = 3}, .walls = {{24, 4, 6, 22}}},
    {2, "Arriving exactly", 6, {6, 12, .vx = 5}, .walls = {{30, 4, 6, 22}}},
    {2, "Leaving a wall", 6, {10, 12, .vx = 4}, .walls = {{4, 4, 6, 22}}},
    {2, "A passage that just fits", 9, {4, 12, .vx = 4}, .walls = {{16, 4, 14, 8}, {16, 18, 14, 8}}},
    {2, "One pixel in the way", 6, {4, 12, .vx = 7}, .walls = {{31, 16, 1, 1}}},

    {3, "Land and slide", 14, {3, 5, .vx = 3}, .gravity = 1, .walls = {FLOOR, {41, 8, 7, 18}}, .example = true},
    {3, "A low ceiling", 12, {4, 20, .vx = 2, .vy = -6}, .gravity = 1, .walls = {FLOOR, {0, 0, ROOM_W, 8}}, .example = true},
    {3, "A thin floor at speed", 4, {20, 1, .vy = 9}, .walls = {{8, 17, 32, 1}}},
    {3, "Down a wall", 9, {22, 2, .vx = 4}, .gravity = 1, .walls = {FLOOR, {32, 0, 6, 26}}},
    {3, "Straight at a corner", 5, {10, 2, .vx = 4, .vy = 4}, .walls = {FLOOR, {22, 16, 26, 10}}},
    {3, "Off a cliff", 12, {6, 6, .vx = 3}, .gravity = 1, .walls = {FLOOR, {0, 12, 16, 14}}},

    {4, "Less than a pixel a frame", 24, {6, 6, .vx = 0.75, .vy = 0.375}, .example = true},
    {4, "Up and to the left", 20, {40, 22, .vx = -1.625, .vy = -0.875}, .example = true},
    {4, "Exactly half a pixel", 12, {20, 12, .vx = 0.5, .vy = -0.5}, .gravity = 0},
    {4, "At rest with half a pixel owed", 6, {21, 12, .cx = 0.5, .cy = -0.5}, .gravity = 0},
    {4, "A slow throw", 22, {3, 20, .vx = 1.5, .vy = -2.75}, .gravity = 0.25},

    {5, "A slow fall to a wall", 28, {4, 7, .vx = 1.375}, .gravity = 0.25, .walls = {FLOOR, {38, 6, 10, 20}}, .example = true},
    {5, "Leaning on a wall", 16, {18, 20, .vx = 0}, .gravity = 0.25, .walk = 1.25, .walls = {FLOOR, {30, 6, 6, 20}}},
    {5, "A bump on the head", 20, {4, 20, .vx = 0.625, .vy = -3.75}, .gravity = 0.375, .walls = {FLOOR, {0, 0, ROOM_W, 9}}},
    {5, "A thin wall at an odd speed", 5, {4, 12, .vx = 8.625}, .walls = {{28, 4, 1, 22}}},

    {6, "A hill", 22, {2, 20, .vx = 0}, .gravity = 0.25, .walk = 1.75, .walls = {FLOOR, {34, 16, 14, 10}}, .slopes = {{14, 26, 20, 1, 2}}, .example = true},
    {6, "A slope to a wall", 16, {2, 20, .vx = 0}, .gravity = 0.25, .walk = 2.25, .walls = {FLOOR, {30, 4, 18, 22}}, .slopes = {{14, 26, 16, 1, 2}}, .example = true},
    {6, "A steep hill at speed", 10, {2, 20, .vx = 0}, .gravity = 0.5, .walk = 4, .walls = {FLOOR, {28, 12, 20, 14}}, .slopes = {{14, 26, 14, 1, 1}}},
    {6, "A step of two pixels", 12, {8, 20, .vx = 0}, .gravity = 0.25, .walk = 2, .walls = {FLOOR, {24, 24, 24, 2}}},
    {6, "A slope that gets too steep", 16, {2, 20, .vx = 0}, .gravity = 0.25, .walk = 2.5, .walls = {FLOOR}, .slopes = {{12, 26, 12, 1, 3}, {24, 22, 8, 2, 1}}},

    {7, "Down a hill", 20, {2, 8, .vx = 0}, .gravity = 0.125, .walk = 2, .walls = {FLOOR, {0, 14, 8, 12}}, .slopes = {{8, 14, 22, -1, 2}}, .example = true},
    {7, "Over a hill", 26, {1, 20, .vx = 0}, .gravity = 0.125, .walk = 1.625, .walls = {FLOOR}, .slopes = {{10, 26, 10, 1, 1}, {20, 16, 18, -1, 2}}, .example = true},
    {7, "Down a steep hill at speed", 9, {2, 4, .vx = 0}, .gravity = 0.125, .walk = 4, .walls = {FLOOR, {0, 10, 10, 16}}, .slopes = {{10, 10, 15, -1, 1}}},
    {7, "A cliff is no slope", 20, {4, 6, .vx = 0}, .gravity = 0.25, .walk = 1.5, .walls = {FLOOR, {0, 12, 16, 14}}},
    {7, "A drop of two pixels", 14, {8, 18, .vx = 0}, .gravity = 0.125, .walk = 2, .walls = {FLOOR, {0, 24, 20, 2}}},
    {7, "Skimming a block in mid-air", 8, {4, 11, .vx = 3}, .walls = {{20, 18, 10, 8}}},
    {7, "A passage one pixel too low", 5, {4, 11, .vx = 3}, .walls = {{16, 4, 14, 8}, {16, 18, 14, 8}}},

    {8, "Jump up through a ledge", 26, {8, 20, .vx = 0.75, .vy = -4}, .gravity = 0.375, .walls = {FLOOR}, .ledges = {{6, 15, 30, 2}}, .example = true},
    {8, "Land, and walk off", 28, {8, 1, .vx = 1.125}, .gravity = 0.375, .walls = {FLOOR}, .ledges = {{6, 15, 20, 2}}, .example = true},
    {8, "A jump that ends halfway through", 22, {12, 20, .vx = 0.5, .vy = -2.75}, .gravity = 0.375, .walls = {FLOOR}, .ledges = {{6, 16, 30, 1}}},
    {8, "A ledge at waist height", 18, {2, 20, .vx = 0}, .gravity = 0.25, .walk = 2, .walls = {FLOOR}, .ledges = {{14, 22, 16, 1}}},
    {8, "Jump off a ledge", 18, {10, 14, .vx = 0.75, .vy = -2.75}, .gravity = 0.375, .walls = {FLOOR}, .ledges = {{6, 20, 30, 2}}},
    {8, "Onto a thin ledge at speed", 4, {20, 1, .vy = 9}, .walls = {FLOOR}, .ledges = {{8, 17, 32, 1}}},
    {8, "Through one ledge, short of the next", 24, {12, 20, .vx = 0.25, .vy = -3.75}, .gravity = 0.375, .walls = {FLOOR}, .ledges = {{6, 19, 30, 1}, {6, 7, 30, 1}}},

    {9, "Carried across", 14, {8, 12, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {4, 18, 12, 3}, .lift_speed = {2, 0}, .example = true},
    {9, "Carried down", 8, {22, 1, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {18, 7, 12, 3}, .lift_speed = {0, 2}, .example = true},
    {9, "Carried up", 8, {22, 19, .vx = 0}, .gravity = 0.25, .lift = {18, 25, 12, 3}, .lift_speed = {0, -2}},
    {9, "Scraped off by a wall", 16, {10, 10, .vx = 0}, .gravity = 0.25, .walls = {FLOOR, {25, 2, 3, 14}}, .lift = {2, 16, 14, 2}, .lift_speed = {2, 0}},
    {9, "Standing beside the lift", 10, {22, 20, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {2, 10, 12, 3}, .lift_speed = {2, 0}},
    {9, "Walking on the lift", 12, {5, 12, .vx = 0}, .gravity = 0.25, .walk = 0.75, .walls = {FLOOR}, .lift = {4, 18, 18, 3}, .lift_speed = {1, 0}},
    {9, "Set down on the ground", 8, {22, 5, .vx = 0}, .gravity = 0.25, .walls = {{0, 19, 24, 11}}, .lift = {24, 11, 10, 2}, .lift_speed = {0, 3}},
    {9, "On the lift's last pixel", 8, {3, 12, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {6, 18, 10, 3}, .lift_speed = {3, 0}},
    {9, "Dropping onto the lift", 14, {18, 2, .vx = 0}, .gravity = 0.5, .walls = {FLOOR}, .lift = {2, 18, 16, 3}, .lift_speed = {2, 0}},

    {10, "Pushed, and then crushed", 16, {18, 20, .vx = 0}, .gravity = 0.25, .walls = {FLOOR, {38, 6, 10, 20}}, .lift = {2, 16, 8, 10}, .lift_speed = {2, 0}, .example = true},
    {10, "Up to the ceiling", 10, {22, 17, .vx = 0}, .gravity = 0.25, .walls = {{0, 0, ROOM_W, 4}}, .lift = {18, 23, 12, 3}, .lift_speed = {0, -2}, .example = true},
    {10, "A thin lift at speed", 4, {14, 20, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {2, 16, 1, 10}, .lift_speed = {9, 0}},
    {10, "Against a thin wall", 9, {16, 20, .vx = 0}, .gravity = 0.25, .walls = {FLOOR, {31, 6, 1, 20}}, .lift = {2, 16, 6, 10}, .lift_speed = {4, 0}},
    {10, "Pressed to the floor", 10, {22, 20, .vx = 0}, .gravity = 0.25, .walls = {FLOOR}, .lift = {16, 2, 16, 4}, .lift_speed = {0, 3}},
    {10, "Pushed off a cliff", 14, {12, 8, .vx = 0}, .gravity = 0.5, .walls = {FLOOR, {0, 14, 24, 12}}, .lift = {1, 6, 6, 8}, .lift_speed = {2, 0}},
};
/* clang-format on */

static void add_wall(test_case *it, ps_rect wall) {
    if (wall.w > 0 && wall.h > 0 && it->wall_count < MOST_WALLS) it->walls[it->wall_count++] = wall;
}

static void add_slope(test_case *it, slope ground) {
    for (int32_t x = 0, y = ground.y - ground.rise; x < ground.w; x += ground.run, y -= ground.rise)
        add_wall(it, (ps_rect){ground.x + x, y, ground.run, ROOM_H - y});
}

static void mirror_rect(ps_rect *rect) { rect->x = ROOM_W - rect->x - rect->w; }

static void mirror(test_case *it) {
    for (size_t i = 0; i < it->wall_count; i++) mirror_rect(&it->walls[i]);
    for (size_t i = 0; i < it->ledge_count; i++) mirror_rect(&it->ledges[i]);
    if (it->lift.w) mirror_rect(&it->lift);
    it->start.x = ROOM_W - it->start.x - BOX_W;
    it->start.vx = 0 - it->start.vx;
    it->start.cx = 0 - it->start.cx;
    it->walk = 0 - it->walk;
    it->lift_speed.x = 0 - it->lift_speed.x;
}

/* From 0 to count - 1. */
static int32_t next_random(uint32_t *seed, uint32_t count) {
    *seed = *seed * 1664525U + 1013904223U;
    return (int32_t)((*seed >> 16) % count);
}

static void speed_up(double *speed, double by) { *speed += ps_sign(*speed) * by; }

/* Fractions are in eighths, which add up to the same bits in any order. */
static void vary(test_case *it, bool fractions, uint32_t seed) {
    const double across = fractions ? next_random(&seed, 12) / 8.0 : next_random(&seed, 3);
    speed_up(&it->start.vx, across);
    speed_up(&it->walk, across);
    speed_up(&it->start.vy, fractions ? next_random(&seed, 4) / 8.0 : next_random(&seed, 2));
    speed_up(&it->lift_speed.x, next_random(&seed, 3));
    speed_up(&it->lift_speed.y, next_random(&seed, 2));
    it->start.x += next_random(&seed, 3) - 1;
}

static void build(const layout *from, int32_t exercise, int32_t round, test_case *it) {
    *it = (test_case){.exercise = exercise,
                      .example = from->example && from->exercise == exercise && !round,
                      .frames = from->frames,
                      .start = from->start,
                      .gravity = from->gravity,
                      .walk = from->walk,
                      .lift = from->lift,
                      .lift_speed = from->lift_speed};
    for (size_t i = 0; i < sizeof from->walls / sizeof *from->walls; i++)
        add_wall(it, from->walls[i]);
    for (size_t i = 0; i < sizeof from->slopes / sizeof *from->slopes; i++)
        add_slope(it, from->slopes[i]);
    for (size_t i = 0; i < MOST_LEDGES && from->ledges[i].w; i++)
        it->ledges[it->ledge_count++] = from->ledges[i];
    if (round > 1)
        vary(it, exercise >= FIRST_WITH_FRACTIONS,
             (uint32_t)((from - layouts) * ROUNDS + round) * 2654435761U);
    if (round % 2) mirror(it);
    snprintf(it->name, sizeof it->name, "%s%s%s", from->name, round % 2 ? ", mirrored" : "",
             round > 1 ? ", with other numbers" : "");
}

/* Counts down through one round of an exercise's layouts, and builds the one that 0 falls on. */
static bool pick(int32_t exercise, int32_t of, int32_t round, int32_t *number, test_case *made) {
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        if (layouts[i].exercise != of || (*number)-- > 0) continue;
        build(&layouts[i], exercise, round, made);
        return true;
    }
    return false;
}

bool make_case(int32_t exercise, int32_t number, test_case *made) {
    for (int32_t round = 0; round < ROUNDS && number >= 0; round++)
        for (int32_t of = exercise; of >= (round < EARLIER_ROUNDS ? 1 : exercise); of--)
            if (includes(exercise, of) && pick(exercise, of, round, &number, made)) return true;
    return false;
}
