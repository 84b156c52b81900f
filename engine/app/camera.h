/* The room with its background. */
#ifndef PSI_APP_CAMERA_H
#define PSI_APP_CAMERA_H

#include "world/view/view.h"

/* The room as the window shows it. */
void psi_draw_view(ps_canvas *canvas, ps_world *world);

/* The same with no parallax and no GUI. */
void psi_draw_room(ps_canvas *canvas, ps_world *world);

#endif
