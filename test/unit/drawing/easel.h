/* A canvas to draw on directly, and ways to read it. */
#ifndef TEST_DRAWING_EASEL_H
#define TEST_DRAWING_EASEL_H

#include "assets/assets.h"
#include "unit/world/support.h"

#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define WHITE 0xffffffffU

/* Clears the one canvas, which has the stage's sprites and fonts, and gives it a view. */
ps_canvas *fresh_canvas(ps_rect view);
/* The same, with the stage's world drawn on it. */
ps_canvas *draw_world(ps_rect view);

ps_colour colour_at(int32_t x, int32_t y);
uint64_t canvas_hash(void);
/* The rectangle round what has been drawn, and how many pixels that is. */
ps_rect ink_bounds(void);
int32_t ink_count(void);

/* In the letters of add_sprite, with '?' for any other colour. */
void assert_picture(const char *wanted);

int test_effects(void);
int test_fonts(void);
int test_particles(void);
int test_text(void);

#endif
