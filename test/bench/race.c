#include "race.h"

#include <math.h>
#include <stdlib.h>

/* Long enough that refilling the processor's caches is a small part of a turn. */
enum { TURN_FRAMES = 100 };

static double cost_of_clock(void) {
    double least = 1;
    for (int32_t i = 0; i < 1000; i++) {
        const double start = cpu_seconds();
        least = fmin(least, cpu_seconds() - start);
    }
    return least;
}

/* `least` has a row of frames for each entrant. */
static void run_round(entrant *entrants, size_t count, size_t frames, double *least) {
    const double overhead = cost_of_clock();
    void **states = need_memory(count, sizeof(void *));
    for (size_t i = 0; i < count; i++) states[i] = entrants[i].by->start(&entrants[i].plan);
    for (size_t first = 0; first < frames; first += TURN_FRAMES) {
        for (size_t i = 0; i < count; i++) {
            for (size_t frame = first; frame < first + TURN_FRAMES && frame < frames; frame++) {
                const double start = cpu_seconds();
                entrants[i].by->step(states[i]);
                double *best = &least[i * frames + frame];
                *best = fmin(*best, cpu_seconds() - start - overhead);
            }
        }
    }
    for (size_t i = 0; i < count; i++) entrants[i].digest = entrants[i].by->finish(states[i]);
    free(states);
}

void race(const char *title, entrant *entrants, size_t count, int32_t frames) {
    const size_t row = (size_t)frames;
    double *least = need_memory(count * row, sizeof *least);
    for (size_t i = 0; i < count * row; i++) least[i] = INFINITY;
    for (int32_t round = 0; round < ROUNDS; round++) run_round(entrants, count, row, least);

    printf("\n%s, %d frames\n  %-34s %8s %12s %12s %12s\n", title, frames, "", "bodies",
           "ns a body", "mean frame", "worst frame");
    for (size_t i = 0; i < count; i++) {
        entrant *it = &entrants[i];
        for (size_t frame = 0; frame < row; frame++) {
            it->seconds += least[i * row + frame];
            it->worst_frame = fmax(it->worst_frame, least[i * row + frame]);
        }
        it->body_ns = it->seconds / frames / it->plan.bodies * 1e9;
        printf("  %-34s %8d %12.1f %9.3f ms %9.3f ms\n", it->name, it->plan.bodies, it->body_ns,
               it->seconds / frames * 1e3, it->worst_frame * 1e3);
    }
    free(least);
}
