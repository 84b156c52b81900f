/* Times simulations against each other, on a machine that may be busy with other things. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "crowd.h"
#include "harness.h"

/* Something that can run a crowd. */
typedef struct {
    void *(*start)(const crowd *plan);
    void (*step)(void *state);
    uint64_t (*finish)(void *state); /* frees it, and gives a digest of where its bodies are */
} simulator;

extern const simulator engine, tight_loop, literal_loop, chipmunk;

typedef struct {
    const char *name;
    const simulator *by;
    crowd plan;

    double seconds;     /* for all frames */
    double body_ns;     /* for one body in one frame */
    double worst_frame; /* seconds */
    uint64_t digest;
} entrant;

enum { ROUNDS = 3 };

/* Runs the entrants in turns of a few frames, and prints their times. They are deterministic, so
 * a frame's cost is the least CPU time that it took in any round. */
void race(const char *title, entrant *entrants, size_t count, int32_t frames);

#endif
