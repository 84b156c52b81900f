/* Frames as JSON, for the page of `explain` and for the course's. The JSON has only numbers. Each
 * text is kept once, and goes by its number. */
#ifndef PSI_EXPLAIN_ACCOUNT_H
#define PSI_EXPLAIN_ACCOUNT_H

#include "explain/contacts.h"

enum { PSI_MAX_PAGE_FRAMES = 3600, PSI_MAX_PAGE_PROBES = 250000, PSI_MAX_PAGE_PIXELS = 1 << 26 };

typedef struct {
    psi_text json;
    psi_names texts;
    bool without_pictures;
    int64_t probes, pixels;
    /* What has been told already, and so is no news: */
    bool stopped_across, stopped_vertically;
    int32_t slope_left;  /* steps across, until the next stair starts a new slope */
    uint32_t blocks_did; /* a bit for each psi_encounter_kind */
} psi_account;

/* Adds a comma and the text's number. NULL is empty. */
void psi_account_text(psi_account *account, const char *text);
/* The probe log must have its mask, and its world must still be at the end of that frame. */
bool psi_account_frame(psi_account *account, const psi_explained *explained, ps_error *error);
void psi_account_free(psi_account *account);

#endif
