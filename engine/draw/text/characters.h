/* What drawing text needs to know of Unicode: accents, spaces, and where a line may break. */
#ifndef PSI_DRAW_TEXT_CHARACTERS_H
#define PSI_DRAW_TEXT_CHARACTERS_H

#include "base/utf8.h"

enum { PSI_MAX_MARKS = 2, PSI_SOFT_HYPHEN = 0xad };

/* A letter with its accents, composed as far as Unicode has codes for that. */
typedef struct {
    uint32_t code;
    uint32_t marks[PSI_MAX_MARKS]; /* those that are left over */
    size_t mark_count;
} psi_character;

/* Reads one and moves past it. CR LF is read as LF. The text must not be at its end. */
psi_character psi_next_character(const char **text);

/* Takes the last accent off a letter. False when it has none. */
bool psi_decompose(uint32_t code, uint32_t *letter, uint32_t *mark);

/* It has no width, as a byte-order mark or a soft hyphen. */
bool psi_is_invisible(uint32_t code);
bool psi_is_space(uint32_t code);
bool psi_is_breaking_space(uint32_t code);

/* Whether a line may end between two characters that have no breaking space between them. */
bool psi_may_break(uint32_t before, uint32_t after);

#endif
