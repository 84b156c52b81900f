/* Pictures of a whole room, with the paths that instances took drawn over it. */
#ifndef PSI_SCENE_TRAILS_H
#define PSI_SCENE_TRAILS_H

#include "world/access.h"
#include "world/picture.h"

typedef struct {
    int32_t x1, y1, x2, y2;
} psi_stroke;

typedef PSI_ARRAY(psi_stroke) psi_trails;

/* Adds where the middle of a box went as its origin moved. A long run's trails are cut short. */
bool psi_add_stroke(psi_trails *trails, ps_rect box, ps_vec from, ps_vec to, ps_error *error);
/* The same for each instance, over the last frame. */
bool psi_note_trails(psi_trails *trails, ps_world *world, ps_error *error);
void psi_draw_trails(ps_canvas *canvas, const psi_trails *trails, ps_colour colour);

/* A canvas over `area`, filled with a colour. Free its pixels when done. */
bool psi_canvas_init(ps_canvas *canvas, ps_rect area, ps_colour background, ps_error *error);

/* The same with the room drawn on it, dimmed. */
bool psi_backdrop(ps_canvas *canvas, ps_world *world, ps_rect area, ps_error *error);

/* The part of a room, at most `w` by `h`, that has `focus` nearest to its middle. */
ps_rect psi_crop(ps_rect room, ps_rect focus, int32_t w, int32_t h);

#endif
