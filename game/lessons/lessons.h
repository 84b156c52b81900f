/* The objects that the course in res/lessons adds to the built-in ones. */
#ifndef LESSONS_H
#define LESSONS_H

#include <pixelstep/pixelstep.h>

/* Each of these has one well-known fault, and a field that hands it back to the engine's mover. */
extern const ps_type leaper_type, rounder_type, snagger_type, slab_type, flipper_type;

/* These only draw. */
extern const ps_type tracer_type, normal_arrow_type;

#define LESSON_TYPES                                                                               \
    &leaper_type, &rounder_type, &snagger_type, &slab_type, &flipper_type, &tracer_type,           \
        &normal_arrow_type

#endif
