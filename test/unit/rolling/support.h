/* What the tests of balls and runners share: random layouts, and ways to see one layout mirrored,
 * turned or on a moving block. */
#ifndef TEST_ROLLING_SUPPORT_H
#define TEST_ROLLING_SUPPORT_H

#include "pixelstep/pixelstep.h"
#include "seeds.h"
#include "testing.h"

enum { MOST_ACTORS = 100, HALF_A_MINUTE = 1800 };

typedef struct {
    int32_t x, y, size;
    double vx, vy;
} actor;

/* Ground, and the balls or runners on it. */
typedef struct {
    ps_mask *ground;
    const ps_type *type;
    ps_setting settings[4]; /* for all actors; it ends with a NULL field */
    actor actors[MOST_ACTORS];
    int32_t count;
    bool unflipped; /* a view leaves the actors' own masks as they are */
} layout;

/* How to set a layout up. All zero is as it stands. */
typedef struct {
    bool mirrored;
    ps_gravity gravity;
    bool on_block; /* the ground is a block */
    int32_t block_vx, block_vy;
    bool plain;
} view;

typedef struct {
    ps_assets *assets;
    ps_world *world;
    view seen;
    ps_id block, ids[MOST_ACTORS];
    int32_t count;
} trial;

/* Up to `most` balls over a pit with a flat, pointed, round or rough floor. */
layout random_pile(uint64_t seed, int32_t most);

/* One actor over a hollow, between walls. */
layout random_hollow(uint64_t seed, const ps_type *type);

/* A floor whose top is y = 0, from x = -1000 to 1000, with no actors yet. */
layout flat_floor(const ps_type *type);

/* Lowers the first actor on to the ground. */
void stand_on_ground(layout *plan);

trial start_trial(const layout *plan, view seen);
void step_trial(const trial *it, int32_t frames);
void end_trial(const trial *it);

ps_instance *actor_in(const trial *it, int32_t i);

/* An actor's position and velocity as they would be in the layout as it stands. */
ps_motion motion_in(const trial *it, int32_t i);

/* Runs a layout as it stands and in a view, and fails with the seed where they differ. Velocities
 * count unless the ground moves. */
void assert_same_in_view(const layout *plan, view seen, int32_t frames, uint64_t seed);

/* The views of one seed: mirrored, with another gravity, and on a block with some velocity. */
enum { VIEWS = 3 };
view view_of(uint64_t seed, int32_t which);

int run_lone_ball_tests(void);
int run_pile_tests(void);
int run_runner_tests(void);
int run_sleep_tests(void);

#endif
