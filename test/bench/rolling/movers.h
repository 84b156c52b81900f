/* The workloads of balls and runners. */
#ifndef BENCH_ROLLING_MOVERS_H
#define BENCH_ROLLING_MOVERS_H

#include "../race.h"

/* These keep moving on the crowd's terrain, at the crowd's speeds. */
extern const simulator runners, balls;

/* These have one, and run as many frames in a step as the plan has bodies. */
extern const simulator lone_runner, lone_ball, lone_walker;

/* These have `bodies` balls in a pit, and read nothing else of the plan. */
extern const simulator falling_pile, sleeping_pile, chipmunk_pile;

#endif
