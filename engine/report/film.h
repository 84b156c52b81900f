/* Some seconds of a failed run for page/film.js to play, beside the old run if a trace has one. */
#ifndef PSI_REPORT_FILM_H
#define PSI_REPORT_FILM_H

#include "base/text.h"
#include "check/outcome.h"

/* It runs the scene again, as far as a little after the outcome's moment. */
bool psi_add_film(psi_text *html, const psi_scene *scene, const psi_outcome *outcome,
                  ps_error *error);

#endif
