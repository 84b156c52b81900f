/* The types that the course's page has, besides the built-in ones. */
#include "../lessons.h"

const ps_type *const page_types[] = {LESSON_TYPES, NULL};
