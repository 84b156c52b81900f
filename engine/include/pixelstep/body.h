/* The body, on which the other built-in movers are built, and the block that carries it. */
#ifndef PIXELSTEP_BODY_H
#define PIXELSTEP_BODY_H

#include "assets.h"

/* Falls, walks and turns at walls. */
PS_API const ps_type ps_body_type;
typedef struct ps_body {
    double gravity, max_fall, walk;
    bool turn;
} ps_body;

/* A solid that moves by its velocity, turns by its spin, and may go to and fro or along a path. */
PS_API const ps_type ps_block_type;
typedef struct ps_block {
    int32_t travel, rest;
    int32_t clock;
    double spin; /* degrees a frame, anticlockwise about its origin */
    ps_id path;  /* a map's polyline, polygon or points, which it follows from where it is placed */
    double speed; /* along that */
    double along; /* how far it has come since it was last at the start */
} ps_block;

#endif
