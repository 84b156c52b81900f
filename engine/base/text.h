/* A string that grows. It remembers running out of memory, so one check at the end is enough. */
#ifndef PSI_BASE_TEXT_H
#define PSI_BASE_TEXT_H

#include "base/support.h"

typedef struct {
    PSI_ARRAY(char) bytes;
    bool failed;
} psi_text;

void psi_text_add(psi_text *text, const char *format, ...) PSI_PRINTF(2, 3);
void psi_text_append(psi_text *text, const char *bytes, size_t size);
/* The string, which the caller frees; or NULL. */
char *psi_text_finish(psi_text *text, ps_error *error);

#endif
