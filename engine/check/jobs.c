#include "check/jobs.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRACE_SECONDS = 5,   /* a job ends itself at its timeout; this is for one that cannot */
    VERDICT_STATUS = 100 /* added to a verdict, so that a game that calls exit(0) does not pass */
};

/* A note goes down the same pipe as what is printed: these bytes, its topic, its text and a NUL. */
static const char MARK[] = "\0pixelstep note:";
enum { MARK_SIZE = sizeof MARK - 1 };

typedef struct {
    size_t job;
    double started;
    size_t marked; /* how many bytes of the mark have just been read */
    bool in_note;
    psi_job_note note;
} task;

typedef struct {
    const psi_jobs *jobs;
    psi_run_position position; /* in a job's own process */
    size_t busy;
    psi_process processes[PSI_MAX_PROCESSES];
    task tasks[PSI_MAX_PROCESSES]; /* beside the processes */
} pool;

static int32_t run(void *context, size_t job) {
    pool *it = context;
    it->position.stage = "while it was read";
    return VERDICT_STATUS + (int32_t)it->jobs->work(it->jobs->context, job, &it->position);
}

static void describe(void *context, char report[PSI_CRASH_REPORT_SIZE]) {
    psi_describe_position(&((const pool *)context)->position, report);
}

static void judge(psi_result *result, psi_ending end, const psi_jobs *jobs) {
    const int32_t verdict = end.status - VERDICT_STATUS;
    result->done = true;
    result->verdict = PSI_FAILED;
    if (end.how == PSI_TIMED_OUT)
        snprintf(result->trouble, sizeof result->trouble,
                 "it hung or is too slow: the %s of %g s ran out%s", jobs->timeout_name,
                 jobs->timeout, end.report);
    else if (end.how == PSI_CRASHED)
        snprintf(result->trouble, sizeof result->trouble, "it crashed%s: %s", end.report,
                 end.cause);
    else if (verdict < PSI_PASSED || verdict > PSI_BAD_INPUT)
        snprintf(result->trouble, sizeof result->trouble,
                 "it crashed%s: the program exited with status %d", end.report, end.status);
    else
        result->verdict = (psi_verdict)verdict;
}

void psi_send_note(char topic, const char *text) {
    fflush(stderr);
    fwrite(MARK, 1, MARK_SIZE, stdout);
    putchar(topic);
    fwrite(text, 1, strlen(text) + 1, stdout);
    fflush(stdout);
}

const char *psi_next_note(const psi_result *result, char topic, size_t *index) {
    while (*index < result->notes.count) {
        const psi_job_note *note = &result->notes.items[(*index)++];
        if (note->topic == topic) return note->text.bytes.items;
    }
    return NULL;
}

const char *psi_note_on(const psi_result *result, char topic) {
    return psi_next_note(result, topic, &(size_t){0});
}

void psi_result_free(psi_result *result) {
    for (size_t i = 0; i < result->notes.count; i++) free(result->notes.items[i].text.bytes.items);
    free(result->notes.items);
    free(result->output.items);
}

static void keep_output(psi_result *result, const char *bytes, size_t size) {
    if (!size) return;
    result->cut = result->cut || result->output.count >= PSI_MAX_JOB_OUTPUT ||
                  !PSI_RESERVE(result->output, result->output.count + size, NULL);
    if (result->cut) return;
    memcpy(result->output.items + result->output.count, bytes, size);
    result->output.count += size;
}

/* Takes some of the bytes, and says how many. */
static size_t take_bytes(task *it, psi_result *result, const char *bytes, size_t size) {
    const char *nul = memchr(bytes, '\0', size);
    const size_t length = nul ? (size_t)(nul - bytes) : size;
    if (it->in_note) {
        psi_text_append(&it->note.text, bytes, length);
        if (!nul) return length;
        if (it->note.text.failed || !PSI_PUSH(result->notes, it->note, NULL))
            free(it->note.text.bytes.items);
        it->note = (psi_job_note){0};
        it->in_note = false;
        return length + 1;
    }
    if (it->marked == MARK_SIZE) {
        it->note.topic = *bytes;
        it->in_note = true;
        it->marked = 0;
        return 1;
    }
    if (*bytes == MARK[it->marked]) {
        it->marked++;
        return 1;
    }
    keep_output(result, MARK, it->marked);
    it->marked = 0;
    keep_output(result, bytes, length);
    return length;
}

/* False at the end of the output. */
static bool take_output(const psi_process *process, task *it, psi_result *result) {
    char bytes[16384];
    size_t got = sizeof bytes;
    if (!psi_process_read(process, bytes, &got)) return false;
    for (size_t at = 0; at < got;) at += take_bytes(it, result, bytes + at, got - at);
    return true;
}

/* Waits a little, collects what was printed, and finishes the jobs that are over. */
static void poll_jobs(pool *it) {
    psi_process_wait(it->processes, it->busy);
    size_t kept = 0;
    for (size_t i = 0; i < it->busy; i++) {
        psi_result *result = &it->jobs->results[it->tasks[i].job];
        const bool open =
            !it->processes[i].readable || take_output(&it->processes[i], &it->tasks[i], result);
        result->seconds = psi_seconds() - it->tasks[i].started;
        if (!open || result->seconds >= it->jobs->timeout + GRACE_SECONDS) {
            free(it->tasks[i].note.text.bytes.items);
            judge(result, psi_process_finish(&it->processes[i], open), it->jobs);
            continue;
        }
        it->processes[kept] = it->processes[i];
        it->tasks[kept++] = it->tasks[i];
    }
    it->busy = kept;
}

typedef struct filler {
    struct filler *next;
} filler;

/* Loading leaves gaps all over the heap, and a forked job that allocated in them would copy a page
 * for each. With the gaps filled, its blocks lie together at the heap's end, which is taken to be
 * where the first and largest filler goes. */
static filler *fill_heap_gaps(void) {
    enum { LARGEST = 1 << 16, BUDGET = 1 << 21 };
    filler *list = NULL;
    uintptr_t end = 0;
    for (size_t size = LARGEST, used = 0; size >= sizeof *list && used < BUDGET;) {
        filler *block = malloc(size);
        if (!block) break;
        block->next = list;
        list = block;
        used += size;
        if ((uintptr_t)block < end) continue;
        end = (uintptr_t)block;
        size /= 2;
    }
    return list;
}

static void free_fillers(filler *list) {
    for (filler *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static bool run_all(const psi_jobs *jobs, ps_error *error) {
    pool it = {.jobs = jobs};
    const psi_work work = {run, describe, &it, jobs->timeout};
    psi_resume_job(&work);
    const size_t at_once = (size_t)psi_clamp(jobs->at_once, 1, PSI_MAX_PROCESSES);
    for (size_t started = 0, reported = 0; reported < jobs->count;) {
        for (; it.busy < at_once && started < jobs->count; it.busy++, started++) {
            it.tasks[it.busy] = (task){started, .started = psi_seconds()};
            /* When the system will give no more processes, fewer at a time will do. */
            if (!psi_process_start(&it.processes[it.busy], &work, started, error)) break;
        }
        if (!it.busy) return false;
        jobs->waiting(jobs->context, started - it.busy, reported);
        poll_jobs(&it);
        while (reported < started && jobs->results[reported].done)
            jobs->finished(jobs->context, reported++);
    }
    return true;
}

bool psi_run_jobs(const psi_jobs *jobs, ps_error *error) {
    filler *fillers = fill_heap_gaps();
    const bool ok = run_all(jobs, error);
    free_fillers(fillers);
    return ok;
}
