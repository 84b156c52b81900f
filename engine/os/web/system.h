/* The system under the course's page, which has a pack and no other file. */
#ifndef PSI_OS_WEB_SYSTEM_H
#define PSI_OS_WEB_SYSTEM_H

#include "os/system.h"

/* What psi_open_program reads. */
void psi_web_set_program(void *bytes, size_t size);

#endif
