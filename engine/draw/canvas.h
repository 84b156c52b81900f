/* Pixels in memory, and drawing on them. Nothing here knows of worlds or windows. */
#ifndef PSI_DRAW_CANVAS_H
#define PSI_DRAW_CANVAS_H

#include "draw/affine.h"
#include "pixelstep/draw.h"

enum { PSI_MAX_IMAGE_PIXELS = 1 << 26 };

/* R, G, B, A bytes, not premultiplied. */
typedef struct {
    int32_t w, h;
    uint8_t *rgba;
} psi_image;

/* Transparent. Free `rgba` when done. */
bool psi_image_init(psi_image *image, int32_t w, int32_t h, ps_error *error);

static inline uint8_t *psi_pixel(const psi_image *image, int32_t x, int32_t y) {
    return image->rgba + ((size_t)y * (size_t)image->w + (size_t)x) * 4;
}

typedef struct psi_fonts psi_fonts;

/* Each gives the same pixels. Tests choose the slower ones, which other processors take. */
typedef enum { PSI_FASTEST, PSI_FOUR_LANES, PSI_ONE_LANE, PSI_PLAIN_LOOP } psi_draw_path;

struct ps_canvas {
    psi_image image;
    int32_t x, y;            /* the coordinates of the image's top left */
    const uint8_t *hidden;   /* when set, a byte a pixel: images leave those that are not 0 */
    const ps_assets *assets; /* where sprites come from */
    const psi_fonts *fonts;  /* NULL for the built-in one alone, with no warnings */
    ps_blend blend;
    ps_colour flash;
    psi_draw_path path;
    bool out_of_memory; /* something was left undrawn */
};

/* Draws one colour over a pixel. */
void psi_blend(uint8_t *pixel, ps_colour colour);
/* The same, with the canvas's flash and its way of blending. */
void psi_paint_pixel(const ps_canvas *canvas, uint8_t *pixel, ps_colour colour);

/* From `from`, at 0, to `to`, at 255, in all four channels. */
ps_colour psi_mix_colours(ps_colour from, ps_colour to, uint32_t amount);

/* Draws part of an image. Each pixel of the canvas takes the one under its centre. */
void psi_draw_image(ps_canvas *canvas, const psi_image *image, ps_rect part, psi_affine place,
                    ps_colour tint);

/* Part of an image, with an origin that is measured from the part's top left. */
typedef struct {
    const psi_image *image;
    ps_rect part;
    int32_t origin_x, origin_y;
} psi_cutout;

/* Draws one by the arithmetic of ps_mask_transform, so that a sprite covers its mask exactly. */
void psi_draw_cutout(ps_canvas *canvas, const psi_cutout *cutout, int32_t x, int32_t y,
                     ps_style style);

/* Fills a box from part of an image, as ps_draw_panel says. */
void psi_draw_nine_slice(ps_canvas *canvas, const psi_image *image, ps_rect part, ps_rect centre,
                         ps_rect box, ps_colour tint);

/* Draws a small picture with large pixels. */
void psi_draw_scaled(ps_canvas *canvas, const psi_image *image, int32_t x, int32_t y,
                     int32_t scale);

#endif
