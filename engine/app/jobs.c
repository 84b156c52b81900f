#include "app/jobs.h"
#include "app/commands.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_AT_ONCE = 256,
    MAX_OUTPUT = 1 << 20,
    VERDICT_STATUS = 100 /* added to a verdict, so that a game that calls exit(0) does not pass */
};

typedef struct {
    pid_t process;
    int pipe;
    size_t job;
    double started;
} worker;

static _Noreturn void work(const psi_jobs *jobs, size_t job, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    /* Should the parent be killed, a hung job still ends. */
    alarm((unsigned)jobs->timeout + 5);
    const psi_verdict verdict = jobs->work(jobs->context, job);
    fflush(NULL);
    _exit(VERDICT_STATUS + (int)verdict);
}

static bool start(const psi_jobs *jobs, size_t job, worker *it, ps_error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return PSI_FAIL(error, PS_ERROR_FILE, "cannot start a job: %s", strerror(errno));
    fflush(NULL);
    *it = (worker){fork(), ends[0], job, psi_seconds()};
    if (it->process == 0) work(jobs, job, ends[1]);
    if (it->process < 0) {
        psi_set_error(error, PS_ERROR_FILE, "cannot start a job: %s", strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    return it->process > 0;
}

static void finish(const psi_jobs *jobs, const worker *it, bool hung) {
    psi_result *result = &jobs->results[it->job];
    int status = 0;
    if (hung) kill(it->process, SIGKILL);
    close(it->pipe);
    while (waitpid(it->process, &status, 0) < 0 && errno == EINTR) continue;
    result->done = true;
    result->seconds = psi_seconds() - it->started;
    result->verdict = PSI_FAILED;
    const int verdict = WEXITSTATUS(status) - VERDICT_STATUS;
    if (hung)
        snprintf(result->trouble, sizeof result->trouble,
                 "it hung, and was stopped at the --timeout of %g s", jobs->timeout);
    else if (WIFSIGNALED(status))
        snprintf(result->trouble, sizeof result->trouble, "it crashed: %s",
                 strsignal(WTERMSIG(status)));
    else if (verdict < PSI_PASSED || verdict > PSI_BAD_INPUT)
        snprintf(result->trouble, sizeof result->trouble,
                 "it crashed: the program exited with status %d", WEXITSTATUS(status));
    else
        result->verdict = (psi_verdict)verdict;
}

/* False at the end of the output. What does not fit is dropped. */
static bool take_output(const worker *it, psi_result *result) {
    char bytes[16384];
    const ssize_t got = read(it->pipe, bytes, sizeof bytes);
    if (got <= 0) return got < 0 && errno == EINTR;
    if (result->output.count < MAX_OUTPUT &&
        PSI_RESERVE(result->output, result->output.count + (size_t)got, NULL)) {
        memcpy(result->output.items + result->output.count, bytes, (size_t)got);
        result->output.count += (size_t)got;
    }
    return true;
}

/* Waits a little for news, and gives the number of workers still busy. */
static size_t tend(const psi_jobs *jobs, worker *workers, size_t busy) {
    struct pollfd watched[MAX_AT_ONCE];
    for (size_t i = 0; i < busy; i++) watched[i] = (struct pollfd){workers[i].pipe, POLLIN, 0};
    poll(watched, busy, 50);
    size_t kept = 0;
    for (size_t i = 0; i < busy; i++) {
        const bool open =
            !watched[i].revents || take_output(&workers[i], &jobs->results[workers[i].job]);
        if (open && psi_seconds() - workers[i].started < jobs->timeout)
            workers[kept++] = workers[i];
        else
            finish(jobs, &workers[i], open);
    }
    return kept;
}

bool psi_run_jobs(const psi_jobs *jobs, ps_error *error) {
    worker workers[MAX_AT_ONCE];
    const size_t at_once = (size_t)psi_clamp(jobs->at_once, 1, MAX_AT_ONCE);
    size_t busy = 0, started = 0, reported = 0;
    while (reported < jobs->count) {
        /* When the system will give no more processes, fewer at a time will do. */
        for (;
             busy < at_once && started < jobs->count && start(jobs, started, &workers[busy], error);
             busy++)
            started++;
        if (!busy) return false;
        busy = tend(jobs, workers, busy);
        while (reported < started && jobs->results[reported].done)
            jobs->finished(jobs->context, reported++);
    }
    return true;
}
