/* Drawing, in draw events. It is done in software, so a window and `render` give the same pixels.
 * Calls that would change the simulation are errors in a draw event, and change nothing. Do not
 * write to an instance in one either: `test --check` finds a game that does. */
#ifndef PIXELSTEP_DRAW_H
#define PIXELSTEP_DRAW_H

#include "font.h"
#include "world.h"

/* 0xRRGGBBAA */
typedef uint32_t ps_colour;

/* The part of the room in view; in a GUI event, the view with its top left at (0, 0). */
PS_API ps_rect ps_canvas_view(const ps_canvas *canvas);

typedef enum ps_blend {
    PS_BLEND_NORMAL,
    PS_BLEND_ADD,     /* adds light: black changes nothing */
    PS_BLEND_MULTIPLY /* adds shade: white changes nothing */
} ps_blend;

/* How all that this event draws from now on meets what is there. */
PS_API void ps_set_blend(ps_canvas *canvas, ps_blend blend);

/* Turns all that this event draws from now on to one colour, keeping its shape. The colour's alpha
 * says how far, so 0 ends the flash. */
PS_API void ps_set_flash(ps_canvas *canvas, ps_colour colour);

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
 * The built-in font has European Latin, Greek and Cyrillic; anything else is drawn as a box. */
PS_API void ps_draw_text(ps_canvas *canvas, int32_t x, int32_t y, int32_t scale, ps_colour colour,
                         const char *text);

/* The width of its longest line at scale 1. */
PS_API int32_t ps_text_width(const char *text);

/* The id of a named font. An unknown name is an error. */
PS_API ps_font_id ps_font_named(ps_world *world, const char *name);

typedef enum ps_align { PS_ALIGN_START, PS_ALIGN_CENTRE, PS_ALIGN_END } ps_align;

/* How text is laid out. All zero is the built-in font, from the top left. */
typedef struct ps_text_style {
    ps_font_id font;
    int32_t scale;          /* up to 256; 0 means 1 */
    ps_align align, valign; /* across and down */
    int32_t line_gap;       /* more pixels between lines, before scaling; may be negative */
} ps_text_style;

/* Text that is aligned in a box and wrapped to its width, but not clipped. A box with no width does
 * not wrap, so one with no size is a point to align on. `style` may be NULL. */
PS_API void ps_draw_text_box(ps_canvas *canvas, ps_rect box, const ps_text_style *style,
                             ps_colour colour, const char *text);

/* Where ps_draw_text_box would put the text: the rectangle round its lines. */
PS_API ps_rect ps_text_bounds(const ps_canvas *canvas, ps_rect box, const ps_text_style *style,
                              const char *text);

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

/* A rectangle of one frame, measured from the frame's top left. Its own top left goes at (x, y),
 * and it is scaled and turned about that. */
PS_API void ps_draw_sprite_part(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, ps_rect part,
                                int32_t x, int32_t y, const ps_style *style);

/* Fills a box with a frame that `centre` cuts in nine: the corners stay as they are, and the edges
 * and the centre repeat. An empty `centre` cuts it in thirds. */
PS_API void ps_draw_panel(ps_canvas *canvas, ps_sprite_id sprite, int32_t frame, ps_rect centre,
                          ps_rect box, ps_colour tint);

/* The instance's sprite as its variables say; without one, its mask in a colour for its type. */
PS_API void ps_draw_self(ps_world *world, const ps_instance *self, ps_canvas *canvas);

#define PS_MAX_PARTICLES 4096
#define PS_MAX_PARTICLE_LIFE 3600

/* A burst of particles. Any member but `count` and `life` may be left out. */
typedef struct ps_particles {
    int32_t count;
    int32_t life, max_life;       /* in frames: each takes a value between the two */
    double speed, max_speed;      /* likewise, in pixels a frame */
    double direction, spread;     /* degrees: 90 is up, and a spread of 360 is all round */
    double gravity;               /* added to its downward speed in each frame */
    double drag;                  /* the part of its speed that it loses in each frame, 0 to 1 */
    ps_colour colour, end_colour; /* 0 is white, and for the end no change */
    const char *sprite;           /* its frames play once in a life; NULL for a square */
    int32_t size;                 /* a square's side, or a sprite's scale; 0 means 1 */
    bool fade, shrink;            /* to nothing, over its life */
    ps_blend blend;
    int32_t depth; /* they are in front of instances of the same depth */
} ps_particles;

/* Starts a burst at places all over an area of the room; one with no size is a point. Call it from
 * any event but a draw event. Particles are only drawn: the simulation knows nothing of them. */
PS_API void ps_emit(ps_world *world, const ps_particles *particles, ps_rect area);

/* Draws the room and runs the draw events, for a game loop of your own. `rgba` holds
 * view.w x view.h pixels of R, G, B, A bytes, and is drawn over. */
PS_API bool ps_world_draw(ps_world *world, ps_rect view, uint8_t *rgba, ps_error *error);

#endif
