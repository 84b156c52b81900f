/* A random world of bodies and moving blocks, which one seed builds in any layout. */
#ifndef TEST_PHYSICS_TRIAL_WORLD_H
#define TEST_PHYSICS_TRIAL_WORLD_H

#include "landscape.h"

enum { BODIES = 12, BLOCKS = 5, FENCE_RADIUS = 120 };

typedef struct {
    uint64_t seed;
    layout how;
    bool plain;  /* it never takes the fast path */
    bool fenced; /* smooth bodies of one piece, inside a fence one pixel thick */
} recipe;

typedef struct {
    recipe from;
    chance dice;
    ps_assets *assets;
    ps_world *world;
    ps_id bodies[BODIES], blocks[BLOCKS];
} trial_world;

trial_world begin_trial(recipe from);
void end_trial(trial_world *trial);

/* Makes some bodies jump, turn or drop, and runs a frame. */
void step_trial(trial_world *trial);

ps_instance *body_of(const trial_world *trial, size_t index);

/* A body's motion, with the layout undone. */
ps_motion motion_of(const trial_world *trial, size_t index);

/* Whether a pixel lies within the fence, in the plain layout. */
bool inside_fence(const trial_world *trial, int32_t x, int32_t y);

#endif
