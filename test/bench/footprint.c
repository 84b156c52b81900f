/* What the crowd takes besides its frames' time: memory, allocations, and snapshots. */
#include "race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_FRAMES = 1000, STEADY_FRAMES = 1000, SNAPSHOT_BATCHES = 50, SNAPSHOTS = 100 };

static size_t allocations;

/* The linker's --wrap sends every allocation through these, under names of its choosing. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *memory, size_t size) __asm__("__wrap_realloc");

void *counted_malloc(size_t size) { return allocations++, real_malloc(size); }
void *counted_calloc(size_t count, size_t size) { return allocations++, real_calloc(count, size); }
void *counted_realloc(void *memory, size_t size) {
    return allocations++, real_realloc(memory, size);
}

static void count_allocations(const char *name, crowd plan) {
    void *state = engine.start(&plan);
    allocations = 0;
    for (int32_t frame = 0; frame < WARM_FRAMES; frame++) engine.step(state);
    const size_t early = allocations;
    if (!early) give_up("filling the cache allocated nothing, so allocations are not counted");
    for (int32_t frame = 0; frame < STEADY_FRAMES; frame++) engine.step(state);
    printf("= allocations, %-20s %zu in the first %d frames, %zu in the next %d\n", name, early,
           WARM_FRAMES, allocations - early, STEADY_FRAMES);
    engine.finish(state);
}

/* getrusage would also count the program that started this one. */
static void report_peak(const char *what, double must) {
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            report_at_most(what, strtod(line + 6, NULL) * 1024 / 1e6, "MB", must, 0);
    fclose(status);
}

/* A frame goes between the save and the restore, so that there is something to undo. */
static double save_and_restore(crowd_world *it) {
    ps_error error;
    const double start = cpu_seconds();
    ps_snapshot *snapshot = ps_world_save(it->world, &error);
    const double saved = cpu_seconds();
    engine.step(it);
    const double stepped = cpu_seconds();
    if (!snapshot || !ps_world_restore(it->world, snapshot, &error)) give_up(error.cause);
    ps_snapshot_destroy(snapshot);
    return saved - start + cpu_seconds() - stepped;
}

static void time_snapshots(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.bodies = 1000;
    crowd_world *it = engine.start(&plan);
    double least = INFINITY;
    for (int32_t batch = 0; batch < SNAPSHOT_BATCHES; batch++) {
        engine.step(it);
        const uint64_t hash = ps_world_hash(it->world);
        double seconds = 0;
        for (int32_t i = 0; i < SNAPSHOTS; i++) seconds += save_and_restore(it);
        if (ps_world_hash(it->world) != hash) give_up("a restore changed the world");
        least = fmin(least, seconds / SNAPSHOTS);
    }
    report_at_most("snapshot and restore of 1,000 instances", least * 1e6, "us", 100, 0);
    engine.finish(it);
}

int main(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    count_allocations("the crowd:", plan);
    report_peak("peak memory of the crowd", 64);
    plan.blocks = 200;
    count_allocations("with 200 blocks:", plan);
    plan.blocks = 0;
    plan.option = (ps_setting){"slide_angle", 50};
    count_allocations("with slide_angle:", plan);
    plan.option = (ps_setting){NULL, 0};
    plan.instances = true;
    count_allocations("among walls:", plan);
    report_peak("peak memory with an option, or among walls", 64);
    plan.instances = false;
    plan.many_sizes = true;
    count_allocations("with 500 sizes:", plan);
    report_peak("peak memory with 500 sizes", 64);
    time_snapshots();
    return 0;
}
