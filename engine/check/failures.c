#include "check/failures.h"

#include <stdlib.h>

void psi_send_outcome(const psi_outcome *outcome) {
    char note[PSI_CAUSE_SIZE + 16];
    snprintf(note, sizeof note, "%d%s", (int)outcome->rank, outcome->cause);
    if (*outcome->cause) psi_send_note(PSI_NOTE_CAUSE, note);
    if (*outcome->paths) psi_send_note(PSI_NOTE_PATHS, outcome->paths);
    for (size_t i = 0; i < outcome->pictures.count; i++)
        psi_send_note(PSI_NOTE_PICTURE, outcome->pictures.items[i]);
}

static psi_failure failure_of(const psi_result *result, size_t job) {
    const char *note = psi_note_on(result, PSI_NOTE_CAUSE);
    if (note && *note >= '0' && *note < '0' + PSI_RANKS)
        return (psi_failure){job, (psi_rank)(*note - '0'), .cause = note + 1};
    return (psi_failure){job, PSI_OTHER_FAILURE,
                         .cause = *result->trouble ? "a crash or a hang"
                                  : result->verdict == PSI_BAD_INPUT
                                      ? "bad input"
                                      : "an expectation or a check fails"};
}

static int by_cause(const void *a, const void *b) {
    return strcmp(((const psi_failure *)a)->cause, ((const psi_failure *)b)->cause);
}

static int for_the_reader(const void *a, const void *b) {
    const psi_failure *left = a, *right = b;
    if (left->rank != right->rank) return left->rank < right->rank ? -1 : 1;
    if (left->alike != right->alike) return left->alike > right->alike ? -1 : 1;
    const int order = by_cause(a, b);
    return order ? order : (left->job > right->job) - (left->job < right->job);
}

/* How many from `first` on have its cause, and if `ranked` its rank too. */
static size_t run_length(const psi_failures *failures, size_t first, bool ranked) {
    const psi_failure *items = failures->items;
    size_t end = first;
    while (end < failures->count && by_cause(&items[first], &items[end]) == 0 &&
           (!ranked || items[first].rank == items[end].rank))
        end++;
    return end - first;
}

bool psi_sort_failures(psi_failures *failures, const psi_result *results, size_t count,
                       ps_error *error) {
    for (size_t i = 0; i < count; i++)
        if (results[i].verdict && !PSI_PUSH(*failures, failure_of(&results[i], i), error))
            return false;
    if (!failures->count) return true;
    qsort(failures->items, failures->count, sizeof(psi_failure), by_cause);
    for (size_t i = 0; i < failures->count;)
        for (size_t alike = run_length(failures, i, false), end = i + alike; i < end; i++)
            failures->items[i].alike = alike;
    qsort(failures->items, failures->count, sizeof(psi_failure), for_the_reader);
    for (size_t i = 0; i < failures->count; i += failures->items[i].group_size)
        failures->items[i].group_size = run_length(failures, i, true);
    return true;
}
