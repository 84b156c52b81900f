#include "scene/hints.h"
#include "base/names.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

void psi_add_to_cause(ps_error *error, const char *format, ...) {
    const size_t used = strlen(error->cause);
    va_list values;
    va_start(values, format);
    vsnprintf(error->cause + used, sizeof error->cause - used, format, values);
    va_end(values);
    psi_mend_utf8(error->cause);
}

void psi_hint_choices(ps_error *error, const char *const *choices, size_t count) {
    enum { MOST = 16 };
    if (count > MOST || error->status != PS_ERROR_INPUT || strstr(error->cause, "did you mean"))
        return;
    for (size_t i = 0; i < count; i++)
        psi_add_to_cause(error, "%s%.50s", i ? ", " : "; it is one of: ", choices[i]);
}

void psi_hint_statement(ps_error *error, const char *word) {
    static const char *const timed[] = {"expect",  "hold",    "release", "press", "set",
                                        "destroy", "mouse",   "tilt",    "plug",  "unplug",
                                        "window",  "picture", NULL};
    const int32_t verb = psi_find_word(timed, word);
    if (verb >= 0)
        psi_set_error(error, PS_ERROR_INPUT, "'%s' needs a frame: write at N %s ...", word,
                      timed[verb]);
    else if (*word == ';' || strncmp(word, "//", 2) == 0 || strncmp(word, "/*", 2) == 0)
        psi_set_error(error, PS_ERROR_INPUT, "unknown statement '%.60s'; a comment starts with #",
                      word);
    else if (strcmp(word, "pixelstep") == 0)
        psi_add_to_cause(error, "; this looks like a golden trace, not a scene");
    else if (*word && !word[strspn(word, "./\\-")])
        psi_add_to_cause(error, "; rows of tiles go between 'tiles SIZE' and 'end'");
}

bool psi_hint_lookalike(ps_error *error, const char *line) {
    static const char *const lookalikes[][2] = {
        {"\u201c", "a curly quote: type \""},  {"\u201d", "a curly quote: type \""},
        {"\u2018", "a curly quote: type \""},  {"\u2212", "a typeset minus: type -"},
        {"\u2013", "a dash: type -"},          {"\u2014", "a dash: type -"},
        {"\u2026", "an ellipsis: type .."},    {"\u2264", "a typeset sign: type <="},
        {"\u2265", "a typeset sign: type >="}, {"\u2260", "a typeset sign: type !="},
        {" '", "a single quote: type \""},     {"='", "a single quote: type \""},
    };
    const size_t length = strcspn(line, "#");
    if (!psi_is_utf8(line, length)) {
        psi_add_to_cause(error, "; the line is not UTF-8, so save the file as UTF-8");
        return true;
    }
    for (size_t i = 0; i < PSI_COUNT(lookalikes); i++) {
        const char *found = strstr(line, lookalikes[i][0]);
        if (!found || found >= line + length) continue;
        psi_add_to_cause(error, "; the line has %s", lookalikes[i][1]);
        return true;
    }
    return false;
}
