#include "race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = ROOM_HEIGHT / TILE, STOREY_ROWS = STOREY_HEIGHT / TILE, FLOOR_ROWS = 2 };
enum { TALLEST_HILL = 4, LONGEST_FEATURE = 2 * TALLEST_HILL + 3, LEDGE_ROW = 8 };

crowd standard_crowd(ps_mover mover) {
    return (crowd){.width = 4096, .bodies = 10000, .mover = mover};
}

static uint64_t stir(uint64_t value) {
    value = (value ^ value >> 31) * 0x9e3779b97f4a7c15U;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9U;
}

int32_t scatter(int32_t index, int32_t stream, int32_t count) {
    return (int32_t)((stir((uint64_t)(stream + 1) << 32 | (uint32_t)index) >> 32) %
                     (uint32_t)count);
}

uint64_t digest_place(uint64_t digest, int32_t x, int32_t y) {
    return stir(digest + ((uint64_t)(uint32_t)x << 32 | (uint32_t)y));
}

/* `ground` is the tile that stands on the floor. */
static void stack(char *ground, int32_t columns, int32_t height, char top) {
    for (int32_t i = 0; i < height; i++) ground[-i * columns] = (char)(i + 1 < height ? '#' : top);
}

/* A one-way hill is only its top tiles. */
static void heap(const crowd *plan, char *ground, int32_t height, char top) {
    const int32_t columns = plan->width / TILE;
    if (plan->ramps)
        ground[(1 - height) * columns] = (char)(top == '#' ? '-' : top);
    else
        stack(ground, columns, height, top);
}

/* A flat and then a hill or, one time in three, a wall; and so on to the end. */
static void furnish(const crowd *plan, char *ground, int32_t storey) {
    const int32_t columns = plan->width / TILE;
    for (int32_t x = 1;;) {
        const int32_t seed = x * STOREYS + storey;
        x += 4 + scatter(seed, 0, 9);
        if (x + LONGEST_FEATURE >= columns - 4) return;
        if (!scatter(seed, 1, 3)) {
            stack(ground + x++, columns, 2, '#');
            continue;
        }
        const int32_t height = 1 + scatter(seed, 2, TALLEST_HILL);
        for (int32_t i = 1; i <= height; i++) heap(plan, ground + x++, i, '/');
        for (int32_t i = scatter(seed, 3, 4); i > 0; i--) heap(plan, ground + x++, height, '#');
        for (int32_t i = height; i > 0; i--) heap(plan, ground + x++, i, '\\');
    }
}

char *crowd_tiles(const crowd *plan) {
    const int32_t columns = plan->width / TILE;
    char *tiles = need_memory(ROWS, (size_t)columns);
    for (int32_t y = 0; y < ROWS; y++) {
        char *row = tiles + y * columns;
        const int32_t level = y % STOREY_ROWS;
        memset(row, y == 0 || level >= STOREY_ROWS - FLOOR_ROWS ? '#' : '.', (size_t)columns);
        for (int32_t x = 0; plan->ledges && level == LEDGE_ROW && x < columns; x++)
            if (x % 64 < 60) row[x] = '-';
        row[0] = row[columns - 1] = '#';
        if (level == STOREY_ROWS - FLOOR_ROWS - 1) furnish(plan, row, y / STOREY_ROWS);
    }
    return tiles;
}

size_t tile_outline(char tile, int32_t x, int32_t y, ps_vec corners[4]) {
    if (tile == '.' || tile == '-') return 0;
    size_t count = 0;
    if (tile != '/') corners[count++] = (ps_vec){x, y};
    if (tile != '\\') corners[count++] = (ps_vec){x + TILE, y};
    corners[count++] = (ps_vec){x + TILE, y + TILE};
    corners[count++] = (ps_vec){x, y + TILE};
    return count;
}

static ps_vec in_room(const crowd *plan, ps_vec point) {
    return ps_from_local(&(ps_move_options){.gravity_direction = (uint8_t)plan->gravity}, point);
}

ps_rect crowd_rect(const crowd *plan, ps_rect rect) {
    const ps_vec a = in_room(plan, (ps_vec){rect.x, rect.y});
    const ps_vec b = in_room(plan, (ps_vec){rect.x + rect.w, rect.y + rect.h});
    return (ps_rect){(int32_t)fmin(a.x, b.x), (int32_t)fmin(a.y, b.y), (int32_t)fabs(b.x - a.x),
                     (int32_t)fabs(b.y - a.y)};
}

void crowd_paint(const crowd *plan, ps_terrain *terrain) {
    char *tiles = crowd_tiles(plan);
    const char *tile = tiles;
    bool ok = true;
    for (int32_t y = 0; y < ROOM_HEIGHT; y += TILE) {
        for (int32_t x = 0; x < plan->width; x += TILE, tile++) {
            ps_vec corners[4];
            const size_t count = tile_outline(*tile, x, y, corners);
            const ps_plane plane = plan->ramps && *tile != '#' ? PS_ONEWAY_TOP : PS_SOLID;
            for (size_t i = 0; i < count; i++) corners[i] = in_room(plan, corners[i]);
            if (count)
                ok &= ps_terrain_fill(terrain, plane, ps_shape_polygon(corners, count), NULL);
            if (*tile == '-')
                ok &= ps_terrain_fill(terrain, PS_ONEWAY_TOP, ps_shape_rect(x, y, TILE, 1), NULL);
        }
    }
    free(tiles);
    if (!ok) give_up("cannot paint the terrain");
}

crowd_body crowd_body_at(const crowd *plan, int32_t index) {
    const int32_t w = plan->many_sizes ? 4 + index % 25 : 12;
    const int32_t h = plan->many_sizes ? 10 + index / 25 % 20 : 20;
    const int32_t x = TILE + scatter(index, 4, plan->width - 2 * TILE - w);
    const int32_t y = scatter(index, 5, STOREYS) * STOREY_HEIGHT + TILE + scatter(index, 6, 80);
    const double speed = (50 + scatter(index, 7, 551)) / 100.0;
    return (crowd_body){{x, y, w, h}, scatter(index, 8, 2) ? speed : -speed};
}

void crowd_write_scene(const crowd *plan, int32_t frames, FILE *stream) {
    const int32_t columns = plan->width / TILE;
    char *tiles = crowd_tiles(plan);
    fprintf(stream, "frames %d\ntiles %d\n", frames, TILE);
    for (int32_t y = 0; y < ROWS; y++) fprintf(stream, "%.*s\n", columns, tiles + y * columns);
    fputs("end\n", stream);
    free(tiles);
    for (int32_t i = 0; i < plan->bodies; i++) {
        const crowd_body body = crowd_body_at(plan, i);
        fprintf(stream,
                "spawn body b%d x=%d y=%d w=%d h=%d walk=%g turn=true gravity=%g max_fall=%g "
                "mover=%s\n",
                i, body.box.x, body.box.y, body.box.w, body.box.h, body.walk, CROWD_GRAVITY,
                CROWD_MAX_FALL, plan->mover == PS_CLASSIC ? "classic" : "smooth");
    }
}
