/* Every fast way of drawing gives the pixels of the plain loop, on seeded random cases. These need
 * only the core, so .ci/pictures runs them for other processors and compilers too. */
#ifndef TEST_DRAWING_CASES_H
#define TEST_DRAWING_CASES_H

#include "draw/canvas.h"

enum { MOST_W = 260, MOST_H = 56 };

/* Make one call of these in a statement, since compilers evaluate arguments in different orders. */
int32_t between(int32_t least, int32_t most);
bool one_in(int32_t count);
ps_colour any_colour(void);

typedef enum { OPAQUE_PIXELS, CLEAR_PIXELS, BOTH, ANY_ALPHA, RUNS } alphas;

void fill(const psi_image *image, alphas kind);

/* With no pixels yet. */
ps_canvas any_canvas(void);

/* Draws the same thing over random pixels by every path, and notes whether they agree. */
void compare_paths(ps_canvas canvas, bool hides, void (*draw)(ps_canvas *canvas, const void *what),
                   const void *what);

/* Each makes and compares one case. */
void try_image(const psi_image *sheet);
void try_layers(void);

#endif
