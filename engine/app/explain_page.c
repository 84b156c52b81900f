#include "app/explain.h"
void psi_page_begin(FILE *stream, const char *scene_path, const char *name) {
    (void)stream, (void)scene_path, (void)name;
}
bool psi_page_frame(FILE *stream, const psi_explained *explained, ps_error *error) {
    (void)stream, (void)explained;
    return PSI_FAIL(error, PS_ERROR_USAGE, "there is no page yet");
}
void psi_page_end(FILE *stream) { (void)stream; }
