/* What the player's tests share. */
#ifndef TEST_PLAYER_SUPPORT_H
#define TEST_PLAYER_SUPPORT_H

#include "pixelstep/pixelstep.h"
#include "seeds.h"
#include "testing.h"

/* The actions' bits. The last is the first that a game adds. */
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16, DASH = 32 };

/* An empty room about the origin, with the built-in types and the action "dash". The materials
 * "slick" and "rubber" are like ice and bouncy, with shares that a double holds exactly. */
typedef struct {
    ps_assets *assets;
    ps_world *world;
} stage;

/* `type` is one more to add, and `mask` one to add as "mask". Either may be NULL. */
stage open_stage(const ps_type *type, const ps_mask *mask);
void close_stage(stage on);
void fill(stage on, ps_plane plane, ps_rect rect);
ps_id spawn(stage on, const ps_type *type, ps_rect box, const ps_setting *settings);
ps_player *player_of(stage on, ps_id id);
void step(stage on, uint32_t held);

int test_frames(void);
int test_moves(void);

#endif
