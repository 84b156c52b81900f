/* Named animations. Each tag of an Aseprite file is a sprite called SPRITE/TAG, with the same
 * origin and masks, so `sprite`, `image_index` and `image_speed` are all the state that one has. */
#ifndef PIXELSTEP_ANIMATION_H
#define PIXELSTEP_ANIMATION_H

#include "object.h"

/* Plays a tag of the instance's sprite from its start, unless that tag is playing already. An
 * unknown tag is an error. */
PS_API void ps_play_animation(ps_world *world, ps_instance *self, const char *tag);

/* Whether the instance's sprite is that tag, even if it has come to its end. */
PS_API bool ps_animation_is(const ps_world *world, const ps_instance *self, const char *tag);

#endif
