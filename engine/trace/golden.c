#include "trace/golden.h"

#include <errno.h>

#include <stdlib.h>

void psi_golden_init(psi_golden *golden, const psi_scene *scene, FILE *messages) {
    *golden = (psi_golden){.scene = scene, .messages = messages};
    psi_swap_extension(scene->path, ".golden", golden->path);
    psi_swap_extension(scene->path, ".diff.png", golden->picture);
}

void psi_golden_free(psi_golden *golden) {
    psi_comparer_free(&golden->comparer);
    free(golden->text);
}

/* A broken link counts, so that it is an error and not a test that checks nothing. */
static bool exists(const psi_golden *golden) {
    return psi_name_is_taken(golden->path) || errno != ENOENT;
}

bool psi_golden_open(psi_golden *golden, ps_error *error) {
    if (!exists(golden)) return true;
    golden->text = psi_read_text(golden->path, error);
    return golden->text &&
           psi_comparer_begin(&golden->comparer, golden->scene, golden->text, golden->path, error);
}

static void report(const psi_golden *golden, const char *preface,
                   const psi_difference *difference) {
    psi_say(golden->messages, golden->path, difference->line, "%sframe %lld: %s", preface,
            (long long)difference->frame, difference->message);
}

/* True when there are none, or they are allowed. */
static bool report_lost_fields(const psi_golden *golden, bool strict) {
    enum { MOST_NAMED = 8 };
    const psi_names *lost = &golden->comparer.lost_fields;
    for (size_t i = 0; i < lost->list.count && i < MOST_NAMED; i++)
        psi_say(golden->messages, golden->path, 0,
                "%s%s is no longer a field, so it is not compared%s",
                strict ? "" : "warning: ", lost->list.items[i],
                strict ? "; --update accepts the change" : "");
    return !strict || !lost->list.count;
}

bool psi_golden_settle(psi_golden *golden, bool strict) {
    const psi_comparer *comparer = &golden->comparer;
    const bool whole = report_lost_fields(golden, strict);
    if (!comparer->first.found) {
        psi_remove_file(golden->picture);
        return whole;
    }
    report(golden, "", &comparer->first);
    if (comparer->parting.found &&
        strcmp(comparer->parting.message, comparer->first.message) != 0 &&
        (comparer->parting.frame > comparer->first.frame ||
         comparer->parting.id != comparer->first.id))
        report(golden, "the paths part at ", &comparer->parting);
    ps_error error;
    golden->pictured = psi_save_difference(comparer, golden->picture, &error);
    if (!golden->pictured)
        psi_say(golden->messages, golden->picture, 0, "no picture: %s", error.cause);
    return false;
}

typedef struct {
    const char *path;
    const psi_tracer *tracer;
    ps_error *error;
    bool ok;
} writing;

static void write_trace(void *context) {
    writing *it = context;
    it->ok = psi_write_file(it->path, it->tracer->text.items, it->tracer->text.count, it->error);
}

bool psi_golden_record(const psi_golden *golden, const psi_tracer *tracer, ps_error *error) {
    const bool is_new = !exists(golden);
    char *old = is_new ? NULL : psi_read_text(golden->path, NULL);
    const bool same = old && strcmp(old, tracer->text.items) == 0;
    free(old);
    psi_remove_file(golden->picture);
    if (same) return true;
    /* An interruption waits, so that it leaves no draft behind. */
    writing it = {golden->path, tracer, error, false};
    psi_without_interruption(write_trace, &it);
    if (it.ok)
        psi_print_message(golden->messages, golden->path, 0, is_new ? "recorded" : "updated");
    return it.ok;
}
