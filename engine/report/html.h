/* Writing HTML in which users' text stays text. */
#ifndef PSI_REPORT_HTML_H
#define PSI_REPORT_HTML_H

#include "base/text.h"
#include "draw/canvas.h"

/* Adds markup. The format has only %s, %d, %lld and %zu, and each %s is escaped, which is good
 * inside an element or a quoted attribute. */
void psi_html(psi_text *html, const char *format, ...) PSI_PRINTF(2, 3);
/* Adds an <img> that holds its own pixels. */
void psi_html_picture(psi_text *html, const psi_image *image, const char *class_name,
                      const char *description);

/* A page that loads nothing else. It has the style of page/shell.css, and then its own. */
typedef struct {
    const char *title;          /* text; it is the heading too */
    const char *style, *script; /* ours, never a user's; either may be NULL */
    psi_text body;
} psi_html_page;

/* Writes FOLDER/index.html, making the folder if need be. It frees the body either way. */
bool psi_save_page(psi_html_page *page, const char *folder, ps_error *error);

#endif
