#include "report/suite.h"
#include "level/images.h"
#include "os/markup.h"
#include "report/film.h"
#include "report/html.h"
#include "report/page/texts.h"

#include <stdlib.h>

enum { MOST_PICTURES = 8, MOST_OUTPUT = 16 << 10 };

static void add_file(psi_text *html, const char *path, const char *description) {
    psi_image image = {0};
    ps_error error;
    if (psi_load_image(path, &image, &error)) psi_html_picture(html, &image, "still", description);
    free(image.rgba);
}

void psi_send_evidence(const psi_scene *scene, const psi_outcome *outcome) {
    psi_text html = {0};
    ps_error error;
    for (size_t i = 0; i < outcome->pictures.count && i < MOST_PICTURES; i++) {
        psi_html(&html, "<figure>");
        add_file(&html, outcome->pictures.items[i],
                 "The old picture, the new, and where they differ");
        psi_html(&html, "<figcaption class=\"dim\">%s</figcaption></figure>\n",
                 psi_file_name(outcome->pictures.items[i]));
    }
    if (outcome->has_moment && !psi_add_film(&html, scene, outcome, &error))
        psi_html(&html, "<p class=\"dim\">The run cannot be shown: %s</p>\n", error.cause);
    if (*outcome->paths && outcome->rank == PSI_PATHS_CHANGED) {
        psi_html(&html, "<details><summary>The paths of everything that moved</summary>");
        add_file(&html, outcome->paths, "Old paths in red, and new ones in blue");
        psi_html(&html, "</details>\n");
    }
    char *text = psi_text_finish(&html, NULL);
    if (text) psi_send_note(PSI_NOTE_HTML, text);
    free(text);
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* A bar with a part for each rank of failure, and one for the scenes that passed. */
static void add_tally(psi_text *html, const psi_failures *failures, size_t scenes) {
    static const char *const parts[PSI_RANKS + 1][2] = {{"changed", "with changed paths"},
                                                        {"failed", "failed"},
                                                        {"kept", "with no path changed"},
                                                        {"passed", "passed"}};
    size_t counts[PSI_RANKS + 1] = {[PSI_RANKS] = scenes - failures->count};
    for (size_t i = 0; i < failures->count; i++) counts[failures->items[i].rank]++;
    psi_html(html, "<div class=\"tally\">");
    for (size_t i = 0; i < PSI_COUNT(parts); i++)
        if (counts[i])
            psi_html(html, "<i class=\"%s\" style=\"flex: %zu\" title=\"%zu %s\"></i>", parts[i][0],
                     counts[i], counts[i], parts[i][1]);
    psi_html(html, "</div>\n");
}

static bool is_first_of_cause(const psi_failures *failures, size_t index) {
    for (size_t i = 0; i < index; i += failures->items[i].group_size)
        if (strcmp(failures->items[i].cause, failures->items[index].cause) == 0) return false;
    return true;
}

/* A cause's first group is the one whose paths changed, if it has one. */
static void add_causes(psi_text *html, const psi_failures *failures) {
    psi_html(html, "<h2>Causes</h2>\n<ul id=\"causes\" class=\"panel\">\n");
    for (size_t i = 0; i < failures->count; i += failures->items[i].group_size) {
        const psi_failure *it = &failures->items[i];
        if (!is_first_of_cause(failures, i)) continue;
        psi_html(html, "<li><a href=\"#failure-%zu\">%s</a> <span class=\"dim\">%zu scene%s", i,
                 it->cause, it->alike, plural(it->alike));
        if (it->rank == PSI_PATHS_CHANGED)
            psi_html(html, ", <b>%zu with changed paths</b>", it->group_size);
        if (it->rank == PSI_PATHS_KEPT) psi_html(html, ", and no path changed");
        psi_html(html, "</span></li>\n");
    }
    psi_html(html, "</ul>\n");
}

static void add_messages(psi_text *html, const psi_result *result) {
    const bool cut = result->output.count > MOST_OUTPUT;
    /* Ours are the last, after whatever the game has printed. */
    const size_t skipped = cut ? result->output.count - MOST_OUTPUT : 0;
    psi_html(html, "<pre>%s", cut ? "...\n" : "");
    if (result->output.count)
        psi_add_escaped(html, result->output.items + skipped, result->output.count - skipped);
    psi_html(html, "%s</pre>\n", result->trouble);
}

static void add_failures(psi_text *html, const psi_paths *scenes, const psi_result *results,
                         const psi_failures *failures) {
    static const char *const ranks[PSI_RANKS] = {"Paths changed", "Other failures",
                                                 "No path changed"};
    size_t sent = 0, shown = 0;
    for (size_t i = 0; i < failures->count; i++) {
        const psi_failure *it = &failures->items[i];
        const char *evidence = psi_note_on(&results[it->job], PSI_NOTE_HTML);
        if (!i || it->rank != it[-1].rank) psi_html(html, "<h2>%s</h2>\n", ranks[it->rank]);
        if (it->group_size) psi_html(html, "<h3>%s</h3>\n", it->cause);
        psi_html(html,
                 "<details id=\"failure-%zu\" class=\"failure panel\"%s><summary>%s</summary>\n", i,
                 it->rank != PSI_PATHS_KEPT || !i ? " open" : "", scenes->items[it->job]);
        add_messages(html, &results[it->job]);
        if (evidence) sent += strlen(evidence);
        if (evidence && shown < PSI_MAX_REPORT_BYTES) {
            psi_text_append(html, evidence, strlen(evidence));
            shown += strlen(evidence);
        }
        psi_html(html, "</details>\n");
    }
    if (sent >= PSI_MAX_REPORT_BYTES)
        psi_html(html, "<p>The page is full, so some runs are not shown. <code>--filter</code> "
                       "picks fewer scenes.</p>\n");
}

bool psi_write_report(const char *folder, const psi_paths *scenes, const psi_result *results,
                      const psi_failures *failures, ps_error *error) {
    char title[80];
    snprintf(title, sizeof title, "%zu passed, %zu failed", scenes->count - failures->count,
             failures->count);
    psi_html_page page = {title, PSI_SUITE_CSS, .script = PSI_FILM_JS};
    add_tally(&page.body, failures, scenes->count);
    if (failures->count) {
        add_causes(&page.body, failures);
        psi_html(&page.body, "<noscript><p>The runs need JavaScript.</p></noscript>\n");
        add_failures(&page.body, scenes, results, failures);
    }
    if (failures->count < scenes->count) {
        psi_html(&page.body,
                 "<h2>Passed</h2>\n<details class=\"panel\"><summary>%zu scene%s</summary><pre>",
                 scenes->count - failures->count, plural(scenes->count - failures->count));
        for (size_t i = 0; i < scenes->count; i++)
            if (!results[i].verdict) psi_html(&page.body, "%s\n", scenes->items[i]);
        psi_html(&page.body, "</pre></details>\n");
    }
    return psi_save_page(&page, folder, error);
}
