/* Writing users' text into XML and HTML so that it stays text. */
#ifndef PSI_OS_MARKUP_H
#define PSI_OS_MARKUP_H

#include "base/text.h"

#include <stdio.h>

/* Good inside an element or a quoted attribute. What XML cannot hold becomes U+FFFD. */
void psi_write_escaped(FILE *stream, const char *text, size_t size);
void psi_add_escaped(psi_text *markup, const char *text, size_t size);

#endif
