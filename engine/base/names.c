#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static int32_t *bucket_for(const psi_names *names, const char *name) {
    for (uint64_t at = psi_mix_text(0, name);; at++) {
        int32_t *bucket = &names->buckets[at & (names->bucket_count - 1)];
        if (!*bucket || strcmp(names->list.items[*bucket - 1], name) == 0) return bucket;
    }
}

int32_t psi_names_find(const psi_names *names, const char *name) {
    return name && names->bucket_count ? *bucket_for(names, name) - 1 : -1;
}

static void fill_buckets(psi_names *names) {
    for (size_t i = 0; i < names->list.count; i++)
        *bucket_for(names, names->list.items[i]) = (int32_t)i + 1;
}

static bool rehash(psi_names *names, size_t count, ps_error *error) {
    int32_t *buckets = psi_alloc(count, sizeof *buckets, error);
    if (!buckets) return false;
    free(names->buckets);
    names->buckets = buckets;
    names->bucket_count = count;
    fill_buckets(names);
    return true;
}

int32_t psi_names_add(psi_names *names, const char *name, ps_error *error) {
    if (names->list.count * 2 >= names->bucket_count &&
        !rehash(names, names->bucket_count ? names->bucket_count * 4 : 16, error))
        return -1;
    int32_t *bucket = bucket_for(names, name);
    if (*bucket) return *bucket - 1;
    char *copy = psi_copy_text(name, error);
    if (!copy || !PSI_PUSH(names->list, copy, error)) {
        free(copy);
        return -1;
    }
    *bucket = (int32_t)names->list.count;
    return *bucket - 1;
}

bool psi_names_rename(psi_names *names, int32_t number, const char *name, ps_error *error) {
    char *copy = psi_copy_text(name, error);
    if (!copy) return false;
    free(names->list.items[number]);
    names->list.items[number] = copy;
    memset(names->buckets, 0, names->bucket_count * sizeof *names->buckets);
    fill_buckets(names);
    return true;
}

void psi_names_free(psi_names *names) {
    for (size_t i = 0; i < names->list.count; i++) free(names->list.items[i]);
    free(names->list.items);
    free(names->buckets);
    *names = (psi_names){0};
}

static int32_t lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }

bool psi_same_word(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++) b++;
    return *a == *b;
}

enum { LONGEST_GUESS = 48 };

/* Insertions, deletions, changes and swaps of neighbours. */
static int32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    int32_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            cost[i][j] = (int32_t)(i + j);
            if (!i || !j) continue;
            cost[i][j] = psi_min(psi_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1]))
                cost[i][j] = psi_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void psi_suggest(psi_suggestion *guess, const char *name) {
    const size_t wanted = strlen(guess->wanted), length = strlen(name);
    if (wanted > LONGEST_GUESS || length > LONGEST_GUESS) return;
    const size_t distance = (size_t)edit_distance(guess->wanted, wanted, name, length);
    if (distance > 1 + wanted / 3 || (guess->best && distance >= guess->distance)) return;
    guess->best = name;
    guess->distance = distance;
}

void psi_set_unknown(const psi_suggestion *guess, const char *what, ps_error *error) {
    if (guess->best)
        psi_set_error(error, PS_ERROR_INPUT, "unknown %s '%.200s'; did you mean '%s'?", what,
                      guess->wanted, guess->best);
    else
        psi_set_error(error, PS_ERROR_INPUT, "unknown %s '%.200s'", what, guess->wanted);
}

int32_t psi_names_need(const psi_names *names, const char *name, const char *what,
                       ps_error *error) {
    const int32_t number = psi_names_find(names, name);
    if (number >= 0) return number;
    psi_suggestion guess = {.wanted = name ? name : ""};
    for (size_t i = 0; i < names->list.count; i++) psi_suggest(&guess, names->list.items[i]);
    psi_set_unknown(&guess, what, error);
    return -1;
}

int32_t psi_find_word(const char *const *words, const char *word) {
    for (int32_t i = 0; words[i]; i++)
        if (psi_same_word(words[i], word)) return i;
    return -1;
}

int32_t psi_choose(const char *const *words, const char *word, const char *what, ps_error *error) {
    const int32_t place = psi_find_word(words, word);
    if (place >= 0 || !error) return place;
    psi_suggestion guess = {.wanted = word};
    for (int32_t i = 0; words[i]; i++) psi_suggest(&guess, words[i]);
    psi_set_unknown(&guess, what, error);
    return -1;
}
