#include "scene/saved.h"
#include "base/number.h"
#include "base/utf8.h"
#include "scene/reader.h"

#include <stdlib.h>

static bool is_escape(const char *text) {
    static const char digits[] = "0123456789ABCDEF";
    return text[0] == '%' && text[1] && strchr(digits, text[1]) && text[2] &&
           strchr(digits, text[2]);
}

/* The bytes at the start of `word` that can stand in quotes as they are. */
static size_t plain_length(const char *word, const char *end) {
    const char *at = word;
    while ((uint8_t)*at >= ' ' && *at != 127 && *at != '"' && !is_escape(at) &&
           psi_character_size(at, (size_t)(end - at)))
        at += psi_character_size(at, (size_t)(end - at));
    return (size_t)(at - word);
}

static void add_quoted(psi_text *text, const char *word) {
    psi_text_add(text, "\"");
    for (const char *end = word + strlen(word); word < end;) {
        const size_t length = plain_length(word, end);
        if (length)
            psi_text_add(text, "%.*s", (int)length, word);
        else if (*word == '"')
            psi_text_add(text, "\"\"");
        else
            psi_text_add(text, "%%%02X", (uint8_t)*word);
        word += length ? length : 1;
    }
    psi_text_add(text, "\"");
}

static char *unescape(char *word) {
    char *out = word;
    for (const char *at = word; *at; at++) {
        const long byte = is_escape(at) ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        *out++ = (char)(byte ? byte : *at);
        at += byte ? 2 : 0;
    }
    *out = '\0';
    return word;
}

void psi_add_saved_line(psi_text *text, const ps_saved_value *value) {
    static const char bare[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:/-";
    char number[PSI_NUMBER_SIZE];
    psi_text_add(text, "saved ");
    if (value->name[strspn(value->name, bare)])
        add_quoted(text, value->name);
    else
        psi_text_add(text, "%s", value->name);
    psi_text_add(text, " %s", value->text ? "" : psi_format_number(value->number, number));
    if (value->text) add_quoted(text, value->text);
}

bool psi_next_is_quoted(const psi_words *words) {
    return words->next < words->list.count && *words->starts.items[words->next] == '"';
}

/* Its text is the words' own. */
static bool take_value(psi_words *words, psi_value *value, ps_error *error) {
    if (words->next == words->list.count)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a number, or text in double quotes, is missing");
    const bool quoted = psi_next_is_quoted(words);
    char *word = words->list.items[words->next++];
    *value = (psi_value){!quoted && psi_same_word(word, "true"), quoted ? unescape(word) : NULL};
    if (quoted || psi_same_word(word, "true") || psi_same_word(word, "false") ||
        psi_parse_number(word, &value->number, error))
        return true;
    psi_add_to_cause(error, "; text goes in double quotes");
    return false;
}

bool psi_take_saved_line(psi_words *words, psi_saved **table, ps_error *error) {
    if (words->next == words->list.count)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a name is missing; write: saved NAME VALUE");
    const char *name = unescape(words->list.items[words->next++]);
    words->next += words->next < words->list.count && !psi_next_is_quoted(words) &&
                   strcmp(words->list.items[words->next], "=") == 0;
    psi_value value;
    return take_value(words, &value, error) &&
           psi_saved_set(table, (ps_saved_value){name, value.number, value.text}, error);
}

bool psi_read_saved(psi_reader *in) {
    return psi_take_saved_line(&in->words, &in->scene->saved, in->error);
}

static bool keep(psi_reader *in, const char **text) {
    char *copy = psi_copy_text(*text, in->error);
    *text = copy;
    return psi_own(in, copy);
}

bool psi_take_saved_name(psi_reader *in, psi_operand *operand) {
    char *word = (char *)psi_take(in, "a saved value's name");
    *operand = (psi_operand){PSI_SAVED, .name = -1, .saved = word ? unescape(word) : NULL};
    return word && keep(in, &operand->saved);
}

bool psi_take_saved_value(psi_reader *in, psi_value *value) {
    return take_value(&in->words, value, in->error) && (!value->text || keep(in, &value->text));
}

bool psi_scene_add_saved(psi_scene *scene, psi_saved *table) {
    for (const ps_saved_value *it = psi_saved_list(table); it->name; it++) {
        psi_text text = {0};
        psi_add_saved_line(&text, it);
        char *line = psi_text_finish(&text, &scene->error);
        if (!line || !psi_source_append(&scene->source, "saved", line, &scene->error)) return false;
    }
    return psi_saved_set_all(&scene->saved, psi_saved_list(table), &scene->error);
}

bool psi_evaluate_saved(const ps_world *world, const psi_operand *operand, psi_value *value) {
    const ps_saved_value *found = psi_saved_find(world->saved, operand->saved);
    if (found) *value = (psi_value){found->number, found->text};
    return found && !found->text == !operand->value.text;
}

void psi_describe_saved(const ps_world *world, const char *name, char *text, size_t size) {
    enum { SHOWN = 200 };
    char number[PSI_NUMBER_SIZE];
    const ps_saved_value *value = psi_saved_find(world->saved, name);
    if (!value)
        snprintf(text, size, "nothing is saved as %.200s", name);
    else if (value->text)
        snprintf(text, size, "saved %.200s is \"%.*s%s\"", name, SHOWN, value->text,
                 strlen(value->text) > SHOWN ? "..." : "");
    else
        snprintf(text, size, "saved %.200s is %s", name, psi_format_number(value->number, number));
}
