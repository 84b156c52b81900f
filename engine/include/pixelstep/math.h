/* Arithmetic that gives the same bits on every platform. Use it in place of round, sin, cos and
 * atan2 from the C library wherever the result reaches the simulation. */
#ifndef PIXELSTEP_MATH_H
#define PIXELSTEP_MATH_H

#include "base.h"

/* Rounds to the nearest whole number, ties to even, as GameMaker does. NaN gives 0, and the
 * result is held within PS_MAX_COORD. */
PS_API int32_t ps_round(double value);

/* -1, 0 or 1, with no tolerance. NaN gives 0. */
PS_API int32_t ps_sign(double value);

/* Moves `value` towards `target` by at most `step`. */
PS_API double ps_approach(double value, double target, double step);

/* The sine of an angle in degrees: exact at multiples of 90, and 0 when it is not finite. */
PS_API double ps_dsin(double degrees);

/* The cosine, by the same rules. */
PS_API double ps_dcos(double degrees);

/* Where (dx, dy) points, in degrees anticlockwise from the right with y down: 0 up to, but not
 * including, 360. It is exact at multiples of 45, and 0 for (0, 0) or when either is not finite. */
PS_API double ps_direction(double dx, double dy);

#endif
