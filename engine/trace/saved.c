#include "trace/saved.h"
#include "base/number.h"

#include <stdio.h>

/* Longer text, and whatever a full list has no room for, is given as a hash. */
enum { LONGEST_TEXT = 40, HASH_SIZE = 24 };

typedef struct {
    char *text;
    size_t used, room;
    uint64_t rest;
} list;

/* Part of the format, so it must never change: FNV-1a. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    hash = hash ? hash : 0xcbf29ce484222325U;
    for (; *text; text++) hash = (hash ^ (uint8_t)*text) * 0x100000001b3U;
    return hash;
}

/* `value` is NULL for one that was erased. */
static void add(list *changes, const char *name, const ps_saved_value *value) {
    char word[LONGEST_TEXT + 3] = "gone", change[400];
    if (value && !value->text)
        psi_format_number(value->number, word);
    else if (value && strlen(value->text) <= LONGEST_TEXT)
        snprintf(word, sizeof word, "\"%s\"", value->text);
    else if (value)
        snprintf(word, sizeof word, "#%016llx", (unsigned long long)hash_text(0, value->text));
    const size_t length =
        (size_t)snprintf(change, sizeof change, "%s%s:%s", changes->used ? "," : "", name, word);
    if (changes->rest || changes->used + length > changes->room) {
        changes->rest = hash_text(changes->rest, change);
        return;
    }
    memcpy(changes->text + changes->used, change, length + 1);
    changes->used += length;
}

const char *psi_trace_saved_frame(psi_trace_saved *trace, psi_saved *now) {
    if (trace->before == now) return trace->changes;
    list changes = {trace->changes, .room = sizeof trace->changes - HASH_SIZE};
    for (const ps_saved_value *it = psi_saved_list(now); it->name; it++) {
        const ps_saved_value *old = psi_saved_find(trace->before, it->name);
        if (!old || psi_saved_value_hash(old) != psi_saved_value_hash(it))
            add(&changes, it->name, it);
    }
    for (const ps_saved_value *it = psi_saved_list(trace->before); it->name; it++)
        if (!psi_saved_find(now, it->name)) add(&changes, it->name, NULL);
    if (changes.rest)
        snprintf(changes.text + changes.used, HASH_SIZE, ",#%016llx",
                 (unsigned long long)changes.rest);
    psi_saved_assign(&trace->before, now);
    return trace->changes;
}
