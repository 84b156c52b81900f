/* The crowd workload: bodies that walk and turn at walls, in four closed storeys of flats, 45
 * degree hills and two-tile walls. It is the same on every run. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "pixelstep/pixelstep.h"

#include <stdio.h>

enum { TILE = 16, STOREYS = 4, STOREY_HEIGHT = 256, ROOM_HEIGHT = STOREYS * STOREY_HEIGHT };
enum { CROWD_FRAMES = 2000 };

#define CROWD_GRAVITY 0.25
#define CROWD_MAX_FALL 8.0

typedef struct {
    int32_t width; /* of the room */
    int32_t bodies;
    ps_mover mover;
    bool plain;
    bool many_sizes; /* 500 of them, in place of 12 x 20 */
    bool collisions; /* each body has a collision event for all the others */
    bool craters;    /* one a frame */
    bool ledges;     /* the bodies land on one-way platforms, and walk off them */
    int32_t blocks;
    bool overhead; /* the blocks keep above the bodies' heads */

    ps_setting option;  /* one more field for each body, if it has a name */
    ps_gravity gravity; /* the room is turned to match */
    bool weightless;    /* the bodies have no gravity, and cross the room where they start */
    bool ramps;         /* the hills are one-way, and the floor goes on beneath them */
    bool instances;     /* 5,000 solid instances stand for its tiles, and there is no terrain */
    bool mud;           /* the ground has a material */
    bool players;       /* in place of bodies; they run to and fro together */
    int32_t hop;        /* each jumps once in so many frames */
    double spin;        /* degrees that each turns in a frame */
} crowd;

/* 10,000 bodies in a room 4,096 wide. */
crowd standard_crowd(ps_mover mover);

/* Rows of '.', '#', '/', '\' and '-', with no separator. The caller frees them. */
char *crowd_tiles(const crowd *plan);

/* The corners of the solid part of the tile at (x, y). Gives how many there are. */
size_t tile_outline(char tile, int32_t x, int32_t y, ps_vec corners[4]);

/* From the crowd's own frame, where gravity is down, to its room. */
ps_rect crowd_rect(const crowd *plan, ps_rect rect);

void crowd_paint(const crowd *plan, ps_terrain *terrain);

typedef struct {
    ps_rect box;
    double walk;
} crowd_body;

/* Each starts in the air, at a random place. */
crowd_body crowd_body_at(const crowd *plan, int32_t index);

/* A number from 0 to `count` - 1 that depends only on its arguments. */
int32_t scatter(int32_t index, int32_t stream, int32_t count);

/* Adds a body's place to a digest. */
uint64_t digest_place(uint64_t digest, int32_t x, int32_t y);

/* The room and its bodies, as a scene. */
void crowd_write_scene(const crowd *plan, int32_t frames, FILE *stream);

/* The state of the `engine` simulator. */
typedef struct {
    crowd plan;
    ps_assets *assets;
    ps_world *world;
} crowd_world;

#endif
