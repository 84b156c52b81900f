/* The camera, and the clock that stops what is paused or out of its sight. */
#ifndef PSI_WORLD_VIEW_VIEW_H
#define PSI_WORLD_VIEW_VIEW_H

#include "world/access.h"

/* camera.c */
/* Moves it, at the end of a frame. */
void psi_move_camera(ps_world *world);
/* Puts it on its targets, if it has yet to be in this room. */
void psi_place_camera(ps_world *world);
void psi_camera_enter_room(psi_camera *camera);
/* What to show, shaking and all, of a view that has to be of another size. */
ps_rect psi_view_of_size(ps_world *world, int32_t w, int32_t h);
/* 0 while the game has left the camera alone. */
uint64_t psi_camera_hash(const psi_camera *camera);

/* clock.c */
/* Decides what runs in the frame that is beginning. */
void psi_tick(ps_world *world);
/* Whether a fade holds back the change of room that is waiting. */
bool psi_fade_delays_room(ps_world *world);
void psi_clock_enter_room(psi_clock *clock);
/* What a fade lays over the picture. */
ps_colour psi_fade_colour(const ps_world *world);
/* 0 while nothing has ever been stopped. */
uint64_t psi_clock_hash(const psi_state *state);

#endif
