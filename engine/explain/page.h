/* The page of `explain`. */
#ifndef PSI_EXPLAIN_PAGE_H
#define PSI_EXPLAIN_PAGE_H

#include "explain/account.h"

typedef struct {
    psi_output file;
    psi_account account;
    int64_t frames;
    ps_error *error;
} psi_page;

/* A page is opened, given each frame, and closed. Its file appears only if it is closed `whole`. */
bool psi_page_open(psi_page *page, const char *path, const psi_scene *scene, ps_error *error);
bool psi_page_frame(psi_page *page, const psi_explained *explained);
bool psi_page_close(psi_page *page, bool whole);

#endif
