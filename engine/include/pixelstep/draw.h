/* Drawing, in draw events. It is done in software, so a window and `render` give the same pixels.
 * Calls that would change the simulation are errors in a draw event, and change nothing. Do not
 * write to an instance in one either: `test --check` finds a game that does. */
#ifndef PIXELSTEP_DRAW_H
#define PIXELSTEP_DRAW_H

#include "world.h"

/* 0xRRGGBBAA */
typedef uint32_t ps_colour;

/* The part of the room in view; in a GUI event, the view with its top left at (0, 0). */
PS_API ps_rect ps_canvas_view(const ps_canvas *canvas);

/* A filled rectangle. */
PS_API void ps_draw_rect(ps_canvas *canvas, ps_rect rect, ps_colour colour);

/* A rectangle's outermost pixels. */
PS_API void ps_draw_outline(ps_canvas *canvas, ps_rect rect, ps_colour colour);

/* A line, with both its ends. */
PS_API void ps_draw_line(ps_canvas *canvas, int32_t x1, int32_t y1, int32_t x2, int32_t y2,
                         ps_colour colour);

/* The pixels of any shape: an ellipse, a polygon, a mask. */
PS_API void ps_draw_shape(ps_canvas *canvas, ps_shape shape, ps_colour colour);

#define PS_GLYPH_W 6
#define PS_GLYPH_H 10

/* UTF-8 text from its top left, with pixels `scale` times as large. A newline starts a new line.
 * The font has printable ASCII; anything else is drawn as a box. */
PS_API void ps_draw_text(ps_canvas *canvas, int32_t x, int32_t y, int32_t scale, ps_colour colour,
                         const char *text);

/* The width of its longest line at scale 1. */
PS_API int32_t ps_text_width(const char *text);

/* How a sprite is drawn. Start from ps_default_style. */
typedef struct ps_style {
    double xscale, yscale, angle;
    ps_colour tint; /* multiplies each pixel, alpha included */
} ps_style;

/* Unscaled, upright and untinted. */
PS_API ps_style ps_default_style(void);

/* One frame of a sprite, with its origin at (x, y). Frames wrap round. `style` may be NULL. */
PS_API void ps_draw_sprite(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, int32_t x,
                           int32_t y, const ps_style *style);

/* The instance's sprite as its variables say; without one, its mask in a colour for its type. */
PS_API void ps_draw_self(ps_world *world, const ps_instance *self, ps_canvas *canvas);

/* Draws the room and runs the draw events, for a game loop of your own. `rgba` holds
 * view.w x view.h pixels of R, G, B, A bytes, and is drawn over. */
PS_API bool ps_world_draw(ps_world *world, ps_rect view, uint8_t *rgba, ps_error *error);

#endif
