#include "audit/parts.h"

#include <SDL.h>

enum { STACK_BYTES = 8 << 20 }; /* a game's events may need as much as on the main thread */

typedef struct {
    void (*work)(psi_worker *worker, void *context, size_t number);
    void *context;
    size_t count;
    SDL_atomic_t next;
} queue;

typedef struct {
    queue *queue;
    psi_worker *worker;
    SDL_Thread *thread;
} share;

static int SDLCALL take_work(void *context) {
    const share *it = context;
    for (size_t number; (number = (size_t)SDL_AtomicAdd(&it->queue->next, 1)) < it->queue->count;)
        it->queue->work(it->worker, it->queue->context, number);
    return 0;
}

void psi_share_work(psi_worker *workers, size_t count,
                    void (*work)(psi_worker *worker, void *context, size_t number), void *context) {
    queue all = {work, context, count, {0}};
    share shares[PSI_MAX_WORKERS] = {{&all, workers, NULL}};
    /* The others do the share of a thread that cannot be started. */
    for (size_t i = 1; i < (size_t)workers->audit->jobs && i < count; i++) {
        shares[i] = (share){&all, &workers[i], NULL};
        shares[i].thread =
            SDL_CreateThreadWithStackSize(take_work, "audit", STACK_BYTES, &shares[i]);
    }
    take_work(&shares[0]);
    for (size_t i = 1; i < PSI_MAX_WORKERS; i++) SDL_WaitThread(shares[i].thread, NULL);
}

bool psi_worker_goes_on(const psi_worker *worker) {
    const psi_audit *audit = worker->audit;
    if (worker->shows) audit->show(audit->context, audit);
    return psi_seconds() < audit->deadline;
}
