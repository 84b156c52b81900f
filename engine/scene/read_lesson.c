/* The statements that make a scene a lesson. */
#include "base/number.h"
#include "base/utf8.h"
#include "scene/reader.h"

#include <math.h>
#include <stdlib.h>

/* Prose stays as it is written, unless it is all in one pair of quotes. */
static char *take_prose(psi_reader *in) {
    const char *first = psi_take(in, "the text");
    if (!first) return NULL;
    const bool one_word = !psi_peek(in);
    in->words.next--;
    char *text = (char *)psi_take_rest(in);
    if (!text) return NULL;
    if (one_word && *text == '"') memcpy(text, first, strlen(first) + 1);
    if (psi_is_utf8(text, strlen(text))) return text;
    psi_set_error(in->error, PS_ERROR_INPUT, "the text cannot be read");
    return NULL;
}

/* Other braces, such as {1.5} and {a, b}, are only text. */
static bool is_reference(const char *text) {
    const char *dot = strrchr(text, '.');
    return dot && dot > text && dot[1] && !strchr("0123456789", dot[1]) && !strchr(dot, ' ');
}

static bool check_references(psi_reader *in, char *text) {
    for (char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        char *close = open + 1 + strcspn(open + 1, "{}");
        if (*close != '}') continue;
        *close = '\0';
        const bool ok = !is_reference(open + 1) || psi_read_field(in, open + 1, &(psi_operand){0});
        *close = '}';
        if (!ok) return false;
    }
    return true;
}

bool psi_read_title(psi_reader *in) { return (in->scene->lesson.title = take_prose(in)) != NULL; }

bool psi_read_try(psi_reader *in) { return (in->scene->lesson.task = take_prose(in)) != NULL; }

bool psi_read_say(psi_reader *in) {
    const char *text = take_prose(in);
    return text && PSI_PUSH(in->scene->lesson.paragraphs, text, in->error);
}

bool psi_read_label(psi_reader *in) {
    psi_label_text label = {0};
    if (!psi_take_int(in, "x", -PS_MAX_COORD, PS_MAX_COORD, &label.x) ||
        !psi_take_int(in, "y", -PS_MAX_COORD, PS_MAX_COORD, &label.y))
        return false;
    char *text = take_prose(in);
    label.text = text;
    return text && check_references(in, text) &&
           PSI_PUSH(in->scene->lesson.labels, label, in->error);
}

bool psi_read_fix(psi_reader *in) {
    psi_operand fix = {0};
    return psi_read_setting(in, &fix) && PSI_PUSH(in->scene->lesson.fixes, fix, in->error);
}

bool psi_read_watch(psi_reader *in) {
    psi_operand watched = {0};
    if (!psi_read_name(in, psi_take(in, "a name"), &watched)) return false;
    in->scene->lesson.watched = watched.name;
    return true;
}

static bool take_slider_field(psi_reader *in, psi_slider *slider) {
    char *word = (char *)psi_take(in, "NAME.field");
    if (slider->count == PSI_MAX_SLIDER_FIELDS)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT, "a slider is limited to %d fields",
                        PSI_MAX_SLIDER_FIELDS);
    psi_operand *field = &slider->fields[slider->count++];
    if (!word || !psi_read_field(in, word, field)) return false;
    return field->variable->type == PSI_INT || field->variable->type == PSI_NUMBER ||
           PSI_FAIL(in->error, PS_ERROR_INPUT, "a slider sets numbers, and '%.100s' is not one",
                    word);
}

static bool check_slider(psi_reader *in, const psi_slider *slider) {
    if (slider->low >= slider->high || slider->step <= 0 ||
        slider->step > slider->high - slider->low)
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "a slider goes from LOW up to HIGH, by a STEP that fits between them");
    const double values[] = {slider->low, slider->high,
                             fmin(slider->low + slider->step, slider->high)};
    for (size_t i = 0; i < slider->count; i++)
        for (size_t j = 0; j < PSI_COUNT(values); j++)
            if (!psi_check_value(in->assets, slider->fields[i].variable,
                                 (psi_value){.number = values[j]}, in->error))
                return false;
    return true;
}

bool psi_read_slider(psi_reader *in) {
    psi_slider slider = {0};
    do {
        if (!take_slider_field(in, &slider)) return false;
    } while (psi_peek(in) && is_reference(psi_peek(in)));
    return psi_take_number(in, "the lowest value", PS_MAX_COORD, &slider.low) &&
           psi_take_number(in, "the highest value", PS_MAX_COORD, &slider.high) &&
           psi_take_number(in, "the step", PS_MAX_COORD, &slider.step) &&
           check_slider(in, &slider) &&
           (!psi_peek(in) || (slider.caption = take_prose(in)) != NULL) &&
           PSI_PUSH(in->scene->lesson.sliders, slider, in->error);
}

bool psi_read_term(psi_reader *in) {
    const char *word = psi_take(in, "the word");
    if (!word) return false;
    if (!*word || !psi_is_utf8(word, strlen(word)))
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "the word is empty, or cannot be read");
    char *kept = psi_copy_text(word, in->error);
    if (!psi_own(in, kept)) return false;
    const psi_term term = {kept, take_prose(in)};
    return term.meaning && PSI_PUSH(in->scene->lesson.terms, term, in->error);
}

bool psi_read_ask(psi_reader *in) {
    const psi_question question = {take_prose(in), .statement = psi_statement_index(in)};
    return question.text && PSI_PUSH(in->scene->lesson.questions, question, in->error);
}

static psi_question *last_question(const psi_reader *in) {
    const psi_lesson *lesson = &in->scene->lesson;
    return lesson->questions.count ? &lesson->questions.items[lesson->questions.count - 1] : NULL;
}

bool psi_read_answer(psi_reader *in) {
    psi_question *question = last_question(in);
    if (!question)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "an answer comes after its question's 'ask'");
    const psi_answer answer = {take_prose(in), .right = psi_has_keyword(in->statement, "right")};
    return answer.text && PSI_PUSH(question->answers, answer, in->error);
}

bool psi_read_because(psi_reader *in) {
    const psi_question *question = last_question(in);
    const size_t count = question ? question->answers.count : 0;
    if (!count || question->answers.items[count - 1].reason)
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "'because' comes once, after the 'right' or 'wrong' that it explains");
    return (question->answers.items[count - 1].reason = take_prose(in)) != NULL;
}

bool psi_check_questions(psi_reader *in) {
    const psi_lesson *lesson = &in->scene->lesson;
    for (size_t i = 0; i < lesson->questions.count; i++) {
        const psi_question *question = &lesson->questions.items[i];
        bool answered = false;
        for (size_t j = 0; j < question->answers.count; j++)
            answered |= question->answers.items[j].right;
        if (answered) continue;
        const psi_statement *ask = &in->scene->source.statements.items[question->statement];
        psi_set_error(in->error, PS_ERROR_INPUT, "this question has no 'right' answer after it");
        return psi_fail_at(in->error, ask->file, ask->line);
    }
    return true;
}

void psi_free_lesson(psi_lesson *lesson) {
    for (size_t i = 0; i < lesson->questions.count; i++)
        free(lesson->questions.items[i].answers.items);
    free(lesson->paragraphs.items);
    free(lesson->labels.items);
    free(lesson->fixes.items);
    free(lesson->sliders.items);
    free(lesson->questions.items);
    free(lesson->terms.items);
}
