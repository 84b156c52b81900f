/* How a course's pack lists its lessons. */
#ifndef PSI_EXPLAIN_LESSONS_H
#define PSI_EXPLAIN_LESSONS_H

#include "os/files.h"

/* The path whose bytes are a lesson's own path in the pack. Lessons count from 0. */
static inline const char *psi_lesson_key(size_t lesson, char key[PSI_PATH_SIZE]) {
    snprintf(key, PSI_PATH_SIZE, "(lesson)/%zu", lesson);
    return key;
}

#endif
