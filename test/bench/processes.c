/* The program as a whole process: `run` on the crowd, and `test` on a thousand scenes.
 * Its arguments are the program and a folder to work in. */
#include "race.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SCENES = 1000, SCENE_FRAMES = 600, SCENE_BODIES = 10, TRACE_BODIES = 1000 };

typedef struct {
    double cpu, wall, megabytes;
} bill;

static const bill unmeasured = {INFINITY, INFINITY, 0};

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Runs a command with its output in output.txt, and keeps its best times. */
static void run(const char *const *command, bill *best) {
    fflush(stdout);
    const double start = wall_seconds();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("output.txt", O_WRONLY | O_CREAT | O_TRUNC, 0644), STDOUT_FILENO);
        execv(command[0], (char *const *)command);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status) give_up("the program failed");
    best->wall = fmin(best->wall, wall_seconds() - start);
    best->cpu = fmin(best->cpu, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    best->megabytes = fmax(best->megabytes, (double)usage.ru_maxrss * 1024 / 1e6);
}

static FILE *need_file(const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    if (!stream) give_up("cannot open a file in the working folder");
    return stream;
}

static void write_scene(const char *path, const crowd *plan, int32_t frames, bool checks) {
    FILE *stream = need_file(path, "w");
    crowd_write_scene(plan, frames, stream);
    for (int32_t i = 0; checks && i < plan->bodies; i++)
        fprintf(stream,
                "during 0..%d expect b%d.embedded == false\nby %d expect b%d.grounded == true\n",
                frames, i, frames, i);
    if (fclose(stream) != 0) give_up("cannot write a scene");
}

static uint64_t digest_output(void) {
    FILE *stream = need_file("output.txt", "r");
    char line[512];
    uint64_t digest = 0;
    while (fgets(line, sizeof line, stream)) {
        char *field = strstr(line, ",b");
        if (!field || !(field = strchr(field + 1, ','))) continue;
        const int32_t x = (int32_t)strtol(field + 1, &field, 10);
        digest = digest_place(digest, x, (int32_t)strtol(field + 1, NULL, 10));
    }
    fclose(stream);
    return digest;
}

/* The row loop's set-up is not counted, but the program's is. */
static uint64_t run_row_loop(const crowd *plan, double *best) {
    void *state = tight_loop.start(plan);
    const double start = cpu_seconds();
    for (int32_t frame = 0; frame < CROWD_FRAMES; frame++) tight_loop.step(state);
    *best = fmin(*best, cpu_seconds() - start);
    return tight_loop.finish(state);
}

static void time_run(const char *program) {
    const crowd plan = standard_crowd(PS_CLASSIC);
    write_scene("crowd.scene", &plan, CROWD_FRAMES, false);
    bill whole = unmeasured;
    double loop = INFINITY;
    for (int32_t round = 0; round < 2 * ROUNDS; round++) {
        run((const char *[]){program, "run", "crowd.scene", NULL}, &whole);
        if (run_row_loop(&plan, &loop) != digest_output())
            give_up("the program and the row loop end in different places");
    }
    printf("`run` on the crowd takes %.3f s, and the tight row loop %.3f s\n", whole.cpu, loop);
    report_at_least("`run` as a whole process against the tight row loop", loop / whole.cpu, 3, 8);
    report_at_most("peak memory of that process", whole.megabytes, "MB", 64, 0);
}

static void time_trace(const char *program) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.bodies = TRACE_BODIES;
    write_scene("trace.scene", &plan, SCENE_FRAMES, false);
    bill whole = unmeasured;
    for (int32_t round = 0; round < ROUNDS; round++)
        run((const char *[]){program, "run", "trace.scene", "--trace", NULL}, &whole);
    report_at_most("a row of `run --trace`", whole.cpu / TRACE_BODIES / SCENE_FRAMES * 1e9, "ns", 0,
                   0);
}

static void time_test(const char *program) {
    mkdir("scenes", 0755);
    for (int32_t i = 0; i < SCENES; i++) {
        const crowd plan = {.width = 512 + i % 32 * TILE, .bodies = SCENE_BODIES};
        char path[64];
        snprintf(path, sizeof path, "scenes/%04d.scene", i);
        write_scene(path, &plan, SCENE_FRAMES, true);
    }
    bill alone = unmeasured, together = unmeasured;
    for (int32_t round = 0; round < ROUNDS; round++) {
        run((const char *[]){program, "test", "scenes", "--jobs", "1", NULL}, &alone);
        run((const char *[]){program, "test", "scenes", NULL}, &together);
    }
    report_at_most("`test` on 1,000 scenes, CPU time with one job", alone.cpu, "s", 0, 0);
    report_at_most("the same by the clock, on all cores", together.wall, "s", 2, 0);
}

int main(int argc, char **argv) {
    char *program = argc == 3 ? realpath(argv[1], NULL) : NULL;
    if (!program) give_up("give the program and a folder to work in");
    mkdir(argv[2], 0755);
    if (chdir(argv[2]) != 0) give_up("cannot enter the working folder");
    time_run(program);
    time_trace(program);
    time_test(program);
    free(program);
    return 0;
}
