/* Stopping time, for the whole game or for what is far away. An instance that is stopped gets none
 * of a frame's events, and its animation and alarms wait. It is still drawn, found and solid. */
#ifndef PIXELSTEP_PAUSE_H
#define PIXELSTEP_PAUSE_H

#include "world.h"

/* From the next frame on, only types with `runs_paused` run, or all do again. Entering a room ends
 * a pause. */
PS_API void ps_pause(ps_world *world, bool paused);

/* What ps_pause last set. */
PS_API bool ps_is_paused(const ps_world *world);

/* Stops everything for the next so many frames, unless a longer stop is under way. What is pressed
 * meanwhile counts as pressed in the frame after. */
PS_API void ps_hit_stop(ps_world *world, int32_t frames);

/* How many frames the game has run for. It is ps_frame less those of pauses, hit-stops and fades,
 * so animate from it whatever should stop with the game. */
PS_API int64_t ps_time(const ps_world *world);

/* Instances of types with `sleeps` are stopped in each frame that they begin outside this area.
 * With no width, as on entering a room, it is the view and 64 pixels round it. */
PS_API void ps_set_awake_area(ps_world *world, ps_rect area);

/* Whether it is stopped in this frame, for any of those reasons. */
PS_API bool ps_is_stopped(const ps_world *world, const ps_instance *instance);

#endif
