/* The same picture drawn by the engine and by pixman, in turns. */
#ifndef BENCH_DRAWING_PAIR_H
#define BENCH_DRAWING_PAIR_H

#include "draw/canvas.h"
#include "harness.h"

#include <pixman.h>

typedef struct {
    const char *name;
    int32_t w, h, frames;
    int32_t count; /* of the things in a frame that a time is given for */
    void (*ours)(const void *context, ps_canvas *canvas, int32_t frame);
    void (*theirs)(const void *context, pixman_image_t *canvas, int32_t frame);
    const void *context;
} pair;

/* Prints the times and their ratio. It gives up unless the pictures are alike. */
void compare(const pair *it);

/* A copy as pixman is quickest with it: premultiplied ARGB, or xRGB if it is opaque. The
 * tint's alpha is not used. */
pixman_image_t *for_pixman(const psi_image *image, ps_rect part, bool mirrored, ps_colour tint);

void compare_sprites(void);
void compare_layers(void);

#endif
