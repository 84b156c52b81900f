/* What every benchmark shares: a clock, timing in turns, reports, and rows chosen by name. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    const char *name;
    void (*run)(void);
} bench_row;

/* A benchmark's whole `main`: runs the rows that the arguments name, or with none all of them. */
int run_rows(int argc, char **argv, const bench_row *rows, size_t count);

/* Work that is the same each time, and takes at most a few milliseconds. For a simulation, whose
 * frames differ, see race.h. */
typedef struct {
    const char *name;
    void (*run)(void *context);
    void *context;
    double items; /* that one run does */

    double item_ns; /* the result */
} task;

/* Runs the tasks in turns for about a second, and prints what each cost in its best turn. */
void time_tasks(const char *title, task *tasks, size_t count);

/* The CPU time of this thread. */
double cpu_seconds(void);

/* Each prints a result beside its targets. A target of 0 is left out. */
void report_at_least(const char *what, double ratio, double must, double aim);
void report_at_most(const char *what, double value, const char *unit, double must, double aim);

/* Ends the benchmark with a failure. Only wrong results do that, never slow ones. */
_Noreturn void give_up(const char *why);

/* Zeroed memory, or it gives up. */
void *need_memory(size_t count, size_t size);

#endif
