/* The engine inside the course's page. export/course.py compiles this folder to WebAssembly, and
 * export/course/engine.js calls it. */
#ifndef PSI_EXPLAIN_WEB_LESSON_H
#define PSI_EXPLAIN_WEB_LESSON_H

#include "explain/account.h"

/* The lessons' own types, ending with NULL: see game/lessons/web/types.c. */
extern const ps_type *const page_types[];

/* Adds all that the page shows of a lesson that is at frame 0. */
void psi_describe_lesson(psi_account *account, const psi_scene *scene, ps_world *world);

/* Adds the labels' texts and the bounds of each body, ball or player that has a name. */
void psi_describe_stage(psi_account *account, const psi_scene *scene, ps_world *world);

#endif
