/* Reading UTF-8, and telling it from other bytes, in any locale. */
#ifndef PSI_BASE_UTF8_H
#define PSI_BASE_UTF8_H

#include "base/support.h"

/* The bytes in the character at `text`, or 0 when they are not one. */
size_t psi_character_size(const char *text, size_t left);
bool psi_is_utf8(const char *text, size_t size);

enum { PSI_REPLACEMENT = 0xfffd };

/* Reads one code point and moves past it. A byte that starts none is read as PSI_REPLACEMENT. */
uint32_t psi_next_code(const char **text);

/* Writes a code point and a NUL, and returns `text`. */
const char *psi_encode(uint32_t code, char text[5]);

/* Removes the part of a character that cutting a string at some byte has left at its end. */
void psi_drop_cut_character(char *text);

/* Makes a message UTF-8. What is left of a character that "%.60s" or a full buffer has cut becomes
 * one '?', and so does any other byte that starts no character. */
void psi_mend_utf8(char *text);

#endif
