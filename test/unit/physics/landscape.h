/* Random terrain, kept as a list of strokes so that it can be painted mirrored, shifted or in
 * another order. */
#ifndef TEST_PHYSICS_LANDSCAPE_H
#define TEST_PHYSICS_LANDSCAPE_H

#include "chance.h"

enum { MOST_POINTS = 14, MOST_STROKES = 40 };

typedef struct {
    ps_shape_kind kind;
    ps_plane plane;
    ps_rect rect;
    ps_vec points[MOST_POINTS];
    size_t point_count;
} stroke;

typedef struct {
    ps_rect bounds;
    stroke strokes[MOST_STROKES];
    size_t count;
} landscape;

/* A way to lay the same things out. Mirroring is about x = 0, and comes before the shift. */
typedef struct {
    bool mirrored, reversed;
    int32_t dx, dy;
} layout;

/* With `plain`, it is on the main layer; else it may be on another, or one-way. */
stroke any_stroke(chance *dice, ps_rect area, bool plain);

/* Hills, with slabs, thin walls, ramps and specks over them and across the edges of `bounds`. */
landscape any_landscape(chance *dice, ps_rect bounds, bool plain);

/* The shape borrows the stroke's points. */
ps_shape shape_of(const stroke *from);

ps_rect lay_rect(ps_rect rect, layout how);
void paint_landscape(ps_terrain *terrain, const landscape *land, layout how);

/* Adds or removes a random shape near a place. */
void edit_near(chance *dice, ps_terrain *terrain, int32_t x, int32_t y);

#endif
