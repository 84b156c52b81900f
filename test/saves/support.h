/* These tests play keeper.c in the driver's window. */
#ifndef TEST_SAVES_SUPPORT_H
#define TEST_SAVES_SUPPORT_H

#include "pixelstep/pixelstep.h"
#include "window/driver.h"

#define KEEPER "room 99 99\nspawn keeper k"
#define DATA "pixelstep/keeper/"
#define SAVE_OF(lines) "# pixelstep save 1\n" lines "# end\n"

static inline ps_world *world(void) { return psi_world_of(&window->playback); }

/* Plays the game itself, whose room is this scene. */
void play_game(const char *room, const char *record);
/* Presses a key for one frame, and lets any write happen. */
void press(SDL_Scancode key);
/* No file can grow past this size, as on a full disk; with -1 they can again. */
void limit_files(int64_t size);

int test_full_disk(void);
int test_play(void);
int test_sound(void);
int test_values(void);

#endif
