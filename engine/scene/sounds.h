/* The tests `sound NAME plays` and `sound NAME is silent`. */
#ifndef PSI_SCENE_SOUNDS_H
#define PSI_SCENE_SOUNDS_H

#include "scene/reader.h"

/* Takes what follows `sound`. */
bool psi_take_sound_test(psi_reader *in, psi_test *test);
bool psi_sound_test_holds(const ps_world *world, const psi_test *test);
void psi_describe_sound_test(const ps_world *world, const psi_test *test, char *text, size_t size);

#endif
