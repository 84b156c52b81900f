/* `test --report`: a page of a suite's failures. */
#ifndef PSI_REPORT_SUITE_H
#define PSI_REPORT_SUITE_H

#include "check/failures.h"

/* Of films and pictures. The failures past it have only their messages. */
enum { PSI_MAX_REPORT_BYTES = 64 << 20 };

/* Call it in the job of a scene that has failed. It draws what the page will show of it. */
void psi_send_evidence(const psi_scene *scene, const psi_outcome *outcome);

/* `results` has one for each of `scenes`. */
bool psi_write_report(const char *folder, const psi_paths *scenes, const psi_result *results,
                      const psi_failures *failures, ps_error *error);

#endif
