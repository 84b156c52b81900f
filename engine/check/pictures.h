/* `at N picture`: the view, kept beside the scene as NAME.N.golden.png. */
#ifndef PSI_CHECK_PICTURES_H
#define PSI_CHECK_PICTURES_H

#include "scene/scene.h"

/* Keeps the present frame's, unless it is as it was. */
bool psi_record_picture(const psi_scene *scene, ps_world *world, FILE *messages, ps_error *error);

typedef struct {
    bool same;
    bool missing;
    char diff[PSI_PATH_SIZE]; /* a picture of the difference, or empty */
} psi_picture_verdict;

/* Compares it, and says how it differs. False only for an error. */
bool psi_compare_picture(const psi_scene *scene, const psi_picture *picture, ps_world *world,
                         FILE *messages, psi_picture_verdict *verdict, ps_error *error);

#endif
