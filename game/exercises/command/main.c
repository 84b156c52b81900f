/* `exercises mark N` marks an answer. Every other command is pixelstep's, and runs the answers in
 * the scenes that marking writes. */
#include "report.h"

#include "../exercises.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SECONDS = 2, FILE_SIZE = 4096 };

static const char *refused; /* the engine's mover, if an answer has used one */

/* For the signal handler, which cannot call printf. */
static char running[TEXT_SIZE];
static const char *volatile probe_file;
static volatile int32_t probe_line;

void refuse(const char *function) { refused = function; }

void note_probe(const char *file, int32_t line) {
    probe_line = line;
    probe_file = file;
}

static void run_answer(ps_world *world, ps_instance *self, int32_t exercise, const void *context) {
    static ps_event_fn *const answers[EXERCISES] = {exercise_1, exercise_2, exercise_3, exercise_4,
                                                    exercise_5, exercise_6, exercise_7, exercise_8,
                                                    exercise_9, exercise_10};
    (void)context;
    refused = NULL;
    answers[exercise - 1](world, self);
    if (!refused) return;
    char message[TEXT_SIZE];
    snprintf(message, sizeof message, "your code calls %s, but the mover is yours to write",
             refused);
    ps_fail(world, message);
}

/* This finds the engine's mover by whatever way it was reached. */
static void hear(void *context, const ps_probe *probe) {
    (void)context;
    if (probe->stage != PS_STAGE_OWN && !refused) refuse("the engine's mover");
}

static void say(const char *text) {
    if (write(STDOUT_FILENO, text, strlen(text)) < 0) _exit(2);
}

static void say_last_probe(void) {
    if (!probe_file) return;
    char digits[12] = "", *first = digits + sizeof digits - 1;
    for (int32_t left = probe_line; left > 0; left /= 10) *--first = (char)('0' + left % 10);
    const char *slash = strrchr(probe_file, '/');
    say("Its last probe was on line ");
    say(first);
    say(" of ");
    say(slash ? slash + 1 : probe_file);
    say(".\n");
}

static void give_up(int signal_number) {
    say(running);
    say(signal_number == SIGALRM
            ? "never ends.\nLook for a loop whose condition never changes, or that has no way out "
              "when a\nstep is refused.\n"
            : "crashes.\nLook for a null pointer, a division by 0, or a function that calls "
              "itself.\nA debugger will show where.\n");
    say_last_probe();
    _exit(1);
}

/* On a stack of its own, since endless recursion leaves none. */
static void catch_signals(void) {
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_handler = give_up, .sa_flags = SA_ONSTACK};
    const int signals[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}

static void run_guarded(ps_world *world, ps_instance *self, int32_t exercise, const void *context) {
    snprintf(running, sizeof running,
             "Exercise %d does not pass yet.\nWith x=%d y=%d vx=%g vy=%g, your code ", exercise,
             self->x, self->y, self->vx, self->vy);
    ps_world_watch(world, self->id, hear, NULL);
    probe_file = NULL;
    alarm(MOST_SECONDS);
    run_answer(world, self, exercise, context);
    alarm(0);
    ps_world_watch(world, 0, NULL, NULL);
}

/* Breaks lines between words, to fit a terminal. */
static void print_wrapped(const char *start, const char *text) {
    size_t column = strlen(start);
    fputs(start, stdout);
    while (*text) {
        const size_t length = strcspn(text, " ");
        if (column + length >= 80) column = (size_t)printf("\n") - 1;
        column += (size_t)printf("%s%.*s", column ? " " : "", (int)length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static int32_t print_failure(const verdict *result, const test_case *it, const path *right) {
    path taken;
    run_case(it, (mover){run_guarded, NULL}, &taken);
    const int32_t frame = first_difference(&taken, right);
    printf("Exercise %d does not pass yet.", it->exercise);
    if (!taken.failed) printf(" It is right in %d of %d cases.", result->passed, result->cases);
    printf("\n\nThe case: %s\n", it->name);
    if (!frame) {
        print_wrapped("It", "passes when it is run again, so your code keeps something from one "
                            "case to the next. Look for a static or global variable.");
        return 1;
    }
    char text[TEXT_SIZE];
    const int32_t told = taken.failed ? taken.frames + 1 : frame;
    describe_difference(&taken, right, told, text);
    print_wrapped("", text);
    if (!taken.failed) print_paths(it, &taken, right, frame);
    if (result->mistake)
        print_wrapped(result->certain ? "\nThe mistake:" : "\nOne mistake may be this:",
                      result->mistake->text);
    return told;
}

static int mark_exercise(const char *program, int32_t exercise) {
    catch_signals();
    setvbuf(stdout, NULL, _IOLBF, 0);
    const verdict result = mark(exercise, (mover){run_guarded, NULL});
    const bool passed = result.failed_case < 0;
    test_case it;
    path right;
    make_case(exercise, passed ? 0 : result.failed_case, &it);
    find_right_path(&it, &right);
    if (passed) printf("Exercise %d passes all %d cases.\n", exercise, result.cases);
    const int32_t frame = passed ? 1 : print_failure(&result, &it, &right);

    char scene[FILE_SIZE];
    const char *slash = strrchr(program, '/');
    snprintf(scene, sizeof scene, "%.*s%d.scene", slash ? (int)(slash + 1 - program) : 0, program,
             exercise);
    if (!write_scene(scene, &it, &right)) {
        perror(scene);
        return 2;
    }
    printf("\nTo see the probes that your code made, from the project's folder:\n"
           "  build/exercises explain build/%d.scene --frame %d\n"
           "  build/exercises play build/%d.scene --inspect\n",
           exercise, frame, exercise);
    return !passed;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "mark") == 0) {
        char *end = NULL;
        const long exercise = argc == 3 ? strtol(argv[2], &end, 10) : 0;
        if (exercise >= 1 && exercise <= EXERCISES && !*end)
            return mark_exercise(argv[0], (int32_t)exercise);
        fprintf(stderr, "usage: exercises mark N, where N is from 1 to %d\n", EXERCISES);
        return 2;
    }
    mover answers = {run_answer, NULL};
    const ps_game game = {
        .name = "Write the mover",
        .types = (const ps_type *const[]){&box_type, &ledge_type, &lift_type, NULL},
        .view_w = ROOM_W,
        .view_h = ROOM_H,
        .user_data = &answers,
    };
    return ps_main(argc, argv, &game);
}
