/* `explain --html`: an account inside the page that page/ holds. All text goes in a hidden list,
 * escaped, so no name can become markup or script. */
#include "explain/page.h"
#include "explain/page/page_text.h"
#include "os/markup.h"
#include "scene/hints.h"

#include <string.h>

bool psi_page_frame(psi_page *page, const psi_explained *it) {
    psi_text *json = &page->account.json;
    if (!psi_account_frame(&page->account, it, page->error)) {
        if (page->error->status == PS_ERROR_LIMIT)
            psi_add_to_cause(page->error, "; ask for fewer frames, or leave out --html");
        return false;
    }
    fputs(page->frames++ ? ",\n" : "\n", page->file.stream);
    fwrite(json->bytes.items, 1, json->bytes.count, page->file.stream);
    json->bytes.count = 0;
    return true;
}

bool psi_page_open(psi_page *page, const char *path, const psi_scene *scene, ps_error *error) {
    /* The folders on a teacher's machine are no part of what a class is handed. */
    const char *title = scene->lesson.title;
    if (!title || !*title) title = psi_file_name(scene->path);
    *page = (psi_page){.error = error};
    if (!psi_output_open(&page->file, path, error)) return false;
    fputs(PSI_PAGE_BEFORE_TITLE, page->file.stream);
    psi_write_escaped(page->file.stream, title, strlen(title));
    fputs(PSI_PAGE_BEFORE_FRAMES, page->file.stream);
    return true;
}

bool psi_page_close(psi_page *page, bool whole) {
    FILE *stream = page->file.stream;
    fputs(PSI_PAGE_BEFORE_TEXTS, stream);
    for (size_t i = 0; whole && i < page->account.texts.list.count; i++) {
        fputs("<li>", stream);
        psi_write_escaped(stream, page->account.texts.list.items[i],
                          strlen(page->account.texts.list.items[i]));
        fputs("</li>\n", stream);
    }
    fputs(PSI_PAGE_END, stream);
    psi_account_free(&page->account);
    if (!whole) psi_output_abandon(&page->file);
    return whole && psi_output_commit(&page->file, page->error);
}
