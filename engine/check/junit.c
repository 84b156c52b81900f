#include "check/junit.h"
#include "check/failures.h"
#include "os/markup.h"

static void write_attribute(FILE *stream, const char *name, const char *value, size_t size) {
    fprintf(stream, " %s=\"", name);
    psi_write_escaped(stream, value, size);
    fputc('"', stream);
}

/* Not with %f, which follows the locale. */
static void write_time(FILE *stream, double seconds) {
    const long long milliseconds = (long long)(seconds * 1000);
    fprintf(stream, " time=\"%lld.%03lld\">", milliseconds / 1000, milliseconds % 1000);
}

/* As in "jump.scene:12: ". */
static bool has_line_number(const char *text) {
    for (const char *at = text; (at = strchr(at, ':')) != NULL; at++) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (digits && strncmp(at + 1 + digits, ": ", 2) == 0) return true;
    }
    return false;
}

/* The first line about a file that is not a warning; or "". */
static void find_message(const psi_result *result, bool numbered, char *text, size_t size) {
    const char *line = result->output.items, *end = line ? line + result->output.count : NULL;
    while (!*text && line < end) {
        const char *stop = memchr(line, '\n', (size_t)(end - line));
        snprintf(text, size, "%.*s", (int)((stop ? stop : end) - line), line);
        line = stop ? stop + 1 : end;
        if (!(numbered ? has_line_number(text) : strstr(text, ": ") != NULL) ||
            strstr(text, ": warning: "))
            *text = '\0';
    }
}

/* How it ended, or else its first message. A game may print too, but seldom a line's number. */
static void write_summary(FILE *stream, const psi_result *result) {
    char text[1024];
    snprintf(text, sizeof text, "%s", result->trouble);
    find_message(result, true, text, sizeof text);
    find_message(result, false, text, sizeof text);
    write_attribute(stream, "message", text, strlen(text));
}

/* As Jenkins and GitLab read them. A path that could pass for the end of one is left out. */
static void write_attachments(FILE *stream, const psi_result *result) {
    static const char topics[] = {PSI_NOTE_PATHS, PSI_NOTE_PICTURE};
    bool any = false;
    for (size_t i = 0; i < PSI_COUNT(topics); i++) {
        size_t index = 0;
        for (const char *path; (path = psi_next_note(result, topics[i], &index)) != NULL;) {
            if (strstr(path, "]]") || strpbrk(path, "\r\n")) continue;
            fputs(any ? "[[ATTACHMENT|" : "<system-out>\n[[ATTACHMENT|", stream);
            psi_write_escaped(stream, path, strlen(path));
            fputs("]]\n", stream);
            any = true;
        }
    }
    if (any) fputs("</system-out>", stream);
}

static void write_case(FILE *stream, const char *path, const psi_result *result) {
    static const char *const elements[] = {"system-err", "failure", "error"};
    const char *slash = psi_file_name(path) > path ? psi_file_name(path) - 1 : NULL;
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", slash ? path : ".", slash ? (size_t)(slash - path) : 1);
    write_attribute(stream, "name", path, strlen(path));
    write_time(stream, result->seconds);
    if (result->verdict || result->output.count) {
        fprintf(stream, "<%s", elements[result->verdict]);
        if (result->verdict) write_summary(stream, result);
        fputc('>', stream);
        if (result->output.count)
            psi_write_escaped(stream, result->output.items, result->output.count);
        psi_write_escaped(stream, result->trouble, strlen(result->trouble));
        fprintf(stream, "</%s>", elements[result->verdict]);
    }
    write_attachments(stream, result);
    fputs("</testcase>\n", stream);
}

bool psi_write_junit(const char *path, const psi_paths *scenes, const psi_result *results,
                     ps_error *error) {
    size_t counts[PSI_BAD_INPUT + 1] = {0};
    double seconds = 0;
    for (size_t i = 0; i < scenes->count; i++) {
        counts[results[i].verdict]++;
        seconds += results[i].seconds;
    }
    psi_output output;
    if (!psi_output_open(&output, path, error)) return false;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>", output.stream);
    for (int32_t inner = 0; inner < 2; inner++) {
        fprintf(output.stream, "\n%s name=\"scenes\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                inner ? "  <testsuite" : "<testsuites", scenes->count, counts[PSI_FAILED],
                counts[PSI_BAD_INPUT]);
        write_time(output.stream, seconds);
    }
    fputc('\n', output.stream);
    for (size_t i = 0; i < scenes->count; i++)
        write_case(output.stream, scenes->items[i], &results[i]);
    fputs("  </testsuite>\n</testsuites>\n", output.stream);
    return psi_output_commit(&output, error);
}
