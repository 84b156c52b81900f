#include "harness.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_TURNS = 5 };
#define TURN_SECONDS 0.005
#define ROW_SECONDS 1.0

void give_up(const char *why) {
    fprintf(stderr, "benchmark failed: %s\n", why);
    exit(1);
}

void *need_memory(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) give_up("out of memory");
    return memory;
}

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int run_rows(int argc, char **argv, const bench_row *rows, size_t count) {
    for (size_t i = 0; argc < 2 && i < count; i++) rows[i].run();
    for (int arg = 1; arg < argc; arg++) {
        size_t i = 0;
        while (i < count && strcmp(argv[arg], rows[i].name) != 0) i++;
        if (i < count) {
            rows[i].run();
            continue;
        }
        fprintf(stderr, "there is no row '%s'; the rows are:", argv[arg]);
        for (i = 0; i < count; i++) fprintf(stderr, " %s", rows[i].name);
        fputc('\n', stderr);
        return 2;
    }
    return 0;
}

/* The clock is read ever more seldom, so that it is a small part of a short task. */
static double ns_in_a_turn(const task *it) {
    const double start = cpu_seconds();
    double seconds = 0;
    int64_t runs = 0;
    while (seconds < TURN_SECONDS) {
        for (const int64_t goal = 2 * runs + 1; runs < goal; runs++) it->run(it->context);
        seconds = cpu_seconds() - start;
    }
    return seconds / (double)runs / it->items * 1e9;
}

void time_tasks(const char *title, task *tasks, size_t count) {
    const double end = cpu_seconds() + ROW_SECONDS;
    for (size_t i = 0; i < count; i++) tasks[i].item_ns = INFINITY;
    for (int32_t turn = 0; turn < FEWEST_TURNS || cpu_seconds() < end; turn++)
        for (size_t i = 0; i < count; i++)
            tasks[i].item_ns = fmin(tasks[i].item_ns, ns_in_a_turn(&tasks[i]));
    printf("\n%s\n", title);
    for (size_t i = 0; i < count; i++)
        printf("  %-34s %12.1f ns each\n", tasks[i].name, tasks[i].item_ns);
}

static void report(const char *what, double value, const char *unit, double must, double aim,
                   double better) {
    printf("= %-56s %8.2f %-2s", what, value, unit);
    if (must != 0) printf("  must %g: %s", must, (value - must) * better >= 0 ? "met" : "MISSED");
    if (aim != 0) printf(", aim %g: %s", aim, (value - aim) * better >= 0 ? "met" : "not met");
    putchar('\n');
    fflush(stdout);
}

void report_at_least(const char *what, double ratio, double must, double aim) {
    report(what, ratio, "x", must, aim, 1);
}

void report_at_most(const char *what, double value, const char *unit, double must, double aim) {
    report(what, value, unit, must, aim, -1);
}
