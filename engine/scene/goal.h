/* A scene's goal, which asks more than an expectation does: what is gone must have been destroyed,
 * and a count must not come true by a change of room alone. What that takes to remember is in the
 * world's notes, so a snapshot has it. */
#ifndef PSI_SCENE_GOAL_H
#define PSI_SCENE_GOAL_H

#include "scene/scene.h"

/* Call the first at frame 0, before the scene's changes, and the others round each frame. */
void psi_goal_begin(const psi_scene *scene, ps_world *world);
void psi_goal_before_frame(const psi_scene *scene, ps_world *world);
void psi_goal_after_frame(const psi_scene *scene, ps_world *world);

/* Whether the goal holds now. */
bool psi_goal_holds(const psi_scene *scene, ps_world *world);

/* What is left to do for the nearest of its alternatives. */
typedef struct {
    const psi_test *term; /* the first that does not hold; with none left, the last */
    uint32_t done;        /* a bit for each of the goal's terms that holds */
    int32_t left;         /* how many more terms are to come after it */
} psi_goal_task;
psi_goal_task psi_goal_next_task(const psi_scene *scene, ps_world *world);

/* As psi_describe. */
void psi_describe_goal(const psi_scene *scene, ps_world *world, char *text, size_t size);

#endif
