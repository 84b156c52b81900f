/* Drawing a whole world: scenery, terrain and instances, from the back. */
#ifndef PSI_WORLD_PICTURE_H
#define PSI_WORLD_PICTURE_H

#include "world/world.h"

/* The colours of everything that has no art. */
#define PSI_NIGHT 0x1b1f33ffU
#define PSI_ROCK 0x3d4466ffU
#define PSI_GRASS 0x6fcf8effU
#define PSI_PLANK 0xf2b661ffU

/* `whole_room` is for a picture of the level: it has no parallax and no GUI. */
void psi_draw_world(ps_world *world, ps_canvas *canvas, bool whole_room);
/* The room as the window shows it, with its background. */
void psi_draw_view(ps_canvas *canvas, ps_world *world);
/* The same with no parallax and no GUI. */
void psi_draw_room(ps_canvas *canvas, ps_world *world);

/* Draws the pixels of some planes in one colour. */
void psi_draw_planes(const ps_terrain *terrain, ps_canvas *canvas, uint32_t planes,
                     ps_colour colour);

/* Draws in plain colours the terrain that `shown`, which may be NULL, does not have. */
void psi_draw_bare_terrain(const ps_terrain *terrain, const ps_terrain *shown, ps_canvas *canvas);

/* Lays each material's colour over its pixels, except where `shown`, which may be NULL, has it too.
 */
void psi_draw_materials(const ps_assets *assets, const ps_terrain *terrain, const ps_terrain *shown,
                        ps_canvas *canvas);

#endif
