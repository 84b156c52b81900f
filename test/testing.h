/* cmocka, and what every test in C adds to it. */
#ifndef TEST_TESTING_H
#define TEST_TESTING_H

#include "pixelstep/base.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SETTINGS(...) ((const ps_setting[]){__VA_ARGS__, {NULL, 0}})

static inline void assert_has(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" does not have \"%s\"", text, part);
}

static inline void assert_rect(ps_rect seen, ps_rect wanted) {
    if (memcmp(&seen, &wanted, sizeof seen) != 0)
        fail_msg("%d, %d, %d x %d should be %d, %d, %d x %d", seen.x, seen.y, seen.w, seen.h,
                 wanted.x, wanted.y, wanted.w, wanted.h);
}

#endif
