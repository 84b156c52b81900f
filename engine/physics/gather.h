/* The arithmetic of `steady`, `even_speed` and `uphill`, which the fast path shares. */
#ifndef PSI_PHYSICS_GATHER_H
#define PSI_PHYSICS_GATHER_H

#include "physics/mover.h"

#include <math.h>

static inline bool psi_is_diagonal(const ps_motion *at) {
    return at->vx != 0 && fabs(at->vx) == fabs(at->vy);
}

/* With the same remainder, equal speeds spill over in the same frames. */
static inline void psi_share_remainders(ps_motion *at) {
    const int32_t across = at->vx > 0 ? 1 : -1, down = at->vy > 0 ? 1 : -1;
    const double ahead = (at->cx * across + at->cy * down) / 2;
    at->cx = ahead * across + 0.0;
    at->cy = ahead * down + 0.0;
}

/* With `even_speed` a remainder may be a debt of several pixels. That delays the mover for as long
 * as it keeps its direction, and never moves it. */
static inline int32_t psi_gather_with_debt(double *remainder, double velocity) {
    if (fabs(*remainder) > 0.5 && *remainder * velocity >= 0) *remainder = 0;
    const int32_t pixels = psi_gather(remainder, velocity);
    if (pixels * velocity >= 0) return pixels;
    *remainder += pixels;
    return 0;
}

/* For `even_speed`: takes the time that a slanting step needs out of what is left to go. */
void psi_charge_slant(ps_motion *at, psi_ivec *to_go, ps_vec heading, psi_ivec ahead,
                      int32_t aside);

/* `rise` is from psi_survey_rise. */
static inline double psi_speed_uphill(double speed, double uphill, int32_t rise) {
    return rise > 0 ? speed / (1 + uphill * ((double)rise / PSI_SURVEY_SPAN)) : speed;
}

#endif
