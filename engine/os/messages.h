/* Printing `file:line: cause`, leaving out what a message does not have. */
#ifndef PSI_OS_MESSAGES_H
#define PSI_OS_MESSAGES_H

#include "base/support.h"

#include <stdio.h>

void psi_print_message(FILE *stream, const char *file, int32_t line, const char *message);
void psi_print_error(FILE *stream, const ps_error *error);
void psi_say(FILE *stream, const char *file, int32_t line, const char *format, ...)
    PSI_PRINTF(4, 5);

/* Replaces control characters, with which users' text could move the cursor or pass for another
 * message, and bytes that are not UTF-8. The functions above do it themselves. */
void psi_make_plain(char *text);

#endif
