/* The words in the names that people give to layers and objects. */
#ifndef PSI_LEVEL_WORDS_H
#define PSI_LEVEL_WORDS_H

#include "base/support.h"

typedef struct {
    int32_t listed, others;
} psi_word_count;

/* How many of a name's words are in a NULL-ended list, in any case. "SpawnPoint2" and
 * "spawn_point" both have two words. Only the start of a very long name is read. */
psi_word_count psi_count_words(const char *name, const char *const *list);

static inline bool psi_has_listed_word(const char *name, const char *const *list) {
    return psi_count_words(name, list).listed > 0;
}

#endif
