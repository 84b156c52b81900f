/* Drawing that several objects share. */
#ifndef PAINT_H
#define PAINT_H

#include "palette.h"

#include <pixelstep/pixelstep.h>

/* Text with a dark edge, which reads over anything. */
void paint_text(ps_canvas *canvas, int32_t x, int32_t y, int32_t scale, ps_colour colour,
                const char *text);

/* The same, with its middle at x. */
void paint_centred(ps_canvas *canvas, int32_t x, int32_t y, int32_t scale, ps_colour colour,
                   const char *text);

/* A line of text on a dark strip along the bottom of the view. */
void paint_footer(ps_canvas *canvas, const char *text);

/* Rings of warm light that swell and shrink. */
void paint_glow(ps_world *world, ps_canvas *canvas, int32_t x, int32_t y, int32_t radius);

/* One column of water, from `top` to the bottom of the room. */
void paint_water(ps_world *world, ps_canvas *canvas, int32_t x, int32_t top);

/* ps_draw_self, with the sprite lowered onto a slope that its mask stands on by a corner. */
void paint_on_slope(ps_world *world, const ps_instance *self, ps_canvas *canvas);

/* A number below `bound` that depends on `key` alone. A draw event may not call ps_random. */
int32_t scatter(int32_t key, int32_t bound);

/* Swings between -reach and reach, at so many degrees a frame. */
int32_t sway(const ps_world *world, double reach, double degrees, double phase);

#endif
