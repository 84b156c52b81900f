/* A small game that uses nearly everything a world has, and keeps no state outside it. */
#ifndef TEST_WORLD_BUSY_GAME_H
#define TEST_WORLD_BUSY_GAME_H

#include "pixelstep/pixelstep.h"

/* "busy" digs, spawns, spins masks and changes room every 40 frames. "steady" only moves, asks,
 * collides, and makes as many instances as it destroys. NULL on failure. */
ps_assets *busy_assets(ps_error *error);

ps_world *busy_world(const ps_assets *assets, const char *room, uint64_t seed, ps_error *error);

/* Steps with input that depends on the frame alone. */
bool busy_steps(ps_world *world, int32_t count, ps_error *error);

/* Draws the room, and gives a hash of the picture. 0 on failure. */
uint64_t busy_picture(ps_world *world, ps_error *error);

#endif
